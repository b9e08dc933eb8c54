import { MINUTE } from "../../common/duration.js";
import type { Json } from "../../common/json.js";
import { describeInstant } from "../../schedule/wording.js";
import { send } from "../../store/messages/outbox.js";
import type { User } from "../../store/people/users.js";
import { reportGap } from "../../triggers/gaps.js";
import { offerEvent } from "../../triggers/pushed.js";
import { tryPassword } from "../connections/talk/passwords.js";
import type { Context } from "../context.js";
import { buttonsOf, type Card, plainCard } from "../messages/card.js";
import type { ChatAssistant, Reaction, Venue } from "../messages/ports.js";
import { namedCard } from "../messages/slack-names.js";
import { callerIn } from "../people/access.js";
import { deactivate } from "../people/departures.js";
import { signIn } from "../people/people.js";
import { homeCard } from "./cards/home.js";
import { withCautions } from "./cautions.js";
import { hearClip } from "./clips.js";
import { runCommand } from "./commands.js";
import { hear } from "./hear.js";
import { asChoices, beginTurn, saveTurn } from "./memory.js";
import { politely } from "./politely.js";
import { handlePress } from "./presses.js";
import type { Turn } from "./turn.js";

async function asOneCard(turn: Turn): Promise<Card> {
  const cards = await turn.cards();
  const card = { summary: cards[0]?.summary ?? "Done.", blocks: cards.flatMap(({ blocks }) => blocks) };
  return withCautions(turn.context, turn.caller.user, card);
}

/** The replies and what the conversation remembers are saved together. */
async function post(turn: Turn): Promise<void> {
  if (!turn.isEventful) return;
  const { context, caller, place } = turn;
  // Slack shows several questions at once, so a typed "archive" could not say which one it answers.
  const offered = asChoices((await turn.cards()).flatMap(buttonsOf).filter(({ press }) => press.do !== "decide"));
  await context.store.tx(async (tx) => {
    for (const { notice, secret } of turn.replies) {
      const live = notice.kind === "draft" ? { subject: notice.workflowId } : {};
      const from = { workspaceId: caller.workspaceId, ownerId: caller.user.id };
      await send(tx, from, { notice, to: secret ? turn.privateAddress : place.replyTo, ...live });
    }
    await saveTurn(tx, turn, offered);
  });
}

export function createChatAssistant(context: Context): ChatAssistant {
  const begin = (user: User, place: Venue, missedAt?: number): Promise<Turn> =>
    beginTurn(context, callerIn(user), place, missedAt);
  return {
    signIn: (profile) => signIn(context, profile),
    async home(user): Promise<Card> {
      const card = await context.store.tx((tx) => homeCard(tx, context.catalog, callerIn(user)));
      return withCautions(context, user, await namedCard(context, card, user));
    },
    deactivate: (slackId) => deactivate(context, slackId),
    observe: (event, offer) => offerEvent(context, "slack", event, offer),
    missed: (gap) => reportGap(context, "slack", gap),
    async excuse(user, place, { at, isHandled }): Promise<void> {
      const missed = `I couldn't hear Slack when you wrote on ${describeInstant(at, user.timezone, context.now())}.`;
      const card = plainCard(
        isHandled
          ? `${missed} I'm answering now, so words like “tomorrow” count from now.`
          : `${missed} You have written since, so I haven't acted on it. Send it again if you still want it.`,
      );
      const notice = { kind: "card", card: card as unknown as Json } as const;
      const key = `late/${place.conversationId}/${Math.floor(at / MINUTE)}/${isHandled}`;
      const from = { workspaceId: user.workspaceId, ownerId: user.id };
      await context.store.tx((tx) => send(tx, from, { key, notice, to: place.replyTo }));
    },
    async converse(user, place, text, missedAt): Promise<void> {
      const turn = await begin(user, place, missedAt);
      await hear(turn, text);
      await post(turn);
    },
    async listen(user, place, download, missedAt): Promise<void> {
      const turn = await begin(user, place, missedAt);
      await hearClip(turn, download);
      await post(turn);
    },
    async command(user, place, text): Promise<Card> {
      const turn = await begin(user, place);
      if (!tryPassword(turn, text)) await politely(turn, () => runCommand(turn, text));
      return asOneCard(turn);
    },
    async press(user, place, press): Promise<Reaction> {
      const turn = await begin(user, place);
      let show: Awaited<ReturnType<typeof handlePress>> = "private";
      await politely(turn, async () => {
        show = await handlePress(turn, press);
      });
      if (turn.form) return { show: "form", form: turn.form };
      if (show === "private" || show === "replace") return { show, card: await asOneCard(turn) };
      await post(turn);
      return undefined;
    },
  };
}
