import { randomUUID } from "node:crypto";
import { type LocalInbox, listLocal, noticeOf, takeUnseen } from "../../store/messages/outbox.js";
import { type User, updateUser } from "../../store/people/users.js";
import { countPending, listGates } from "../../store/questions/gates.js";
import type { Tx } from "../../store/store.js";
import type { Notice } from "../../workflow/runs/notices.js";
import type { Context } from "../context.js";
import { type Button, buttonsOf, type Card } from "../messages/card.js";
import { renderNotice } from "../messages/notices.js";
import type { Caller } from "../people/access.js";
import { zoneMeant } from "../people/zone-names.js";
import { followingQuestionCard } from "../questions/cards/questions.js";
import { assertShortEnough } from "../workflows/talk/planning.js";
import { VIEWS } from "./commands.js";
import { hear } from "./hear.js";
import { asChoices, beginTurn, saveTurn } from "./memory.js";
import type { Turn } from "./turn.js";
import { yesNoIn } from "./yes-no.js";

export interface ChatRequest {
  conversationId?: string | undefined;
  /** Without one, the turn only collects what has arrived. */
  message?: string;
  timezone?: string | undefined;
}

export interface ChatResponse {
  conversationId: string;
  cards: Card[];
  choices: Button[];
  planned: Turn["planned"];
}

const MAX_ARRIVALS = 20;

export function inboxOf({ settings }: Context, user: User): LocalInbox {
  if (!settings.hasSlack) return { ownerId: user.id, targets: ["local", "owner", "slack"] };
  return { ownerId: user.id, targets: user.slackId ? ["local"] : ["local", "owner"] };
}

/** A digest cannot be edited here, so it is shown when it arrives, and again after the last answer. */
async function takeNews(tx: Tx, inbox: LocalInbox): Promise<{ notice: Notice; isNew: boolean }[]> {
  const news = [];
  for (const message of await takeUnseen(tx, inbox, MAX_ARRIVALS)) {
    const notice = noticeOf(tx.vault, message);
    const isNew = message.seenRevision === 0;
    const interim = notice.kind === "digest" && !isNew && (await countPending(tx, notice.runId)) > 0;
    if (!interim) news.push({ notice, isNew });
  }
  return news;
}

function asks({ kind }: Notice): boolean {
  return kind === "questions" || kind === "waiting";
}

/** Whether a yes typed under this card could be meant for it. */
function awaitsAnswer(card: Card): boolean {
  const buttons = buttonsOf(card);
  return yesNoIn(buttons) !== undefined || buttons.some(({ press }) => press.do === "decide" || press.version);
}

/** Adds the cards and digests that Slack would have carried. Questions come last, one at a time. */
async function addArrivals(turn: Turn): Promise<void> {
  const { context, caller } = turn;
  const news = await context.store.tx((tx) => takeNews(tx, inboxOf(context, caller.user)));
  const notices = news.map(({ notice }) => notice);
  turn.replies.push(...notices.filter((notice) => !asks(notice)).map((notice) => ({ notice })));

  const alreadyAsking = (await turn.cards()).flatMap(buttonsOf).some(({ press }) => press.do === "decide");
  if (alreadyAsking || (turn.runIds.length === 0 && !notices.some(asks))) return;
  const { total } = await context.store.tx((tx) => listGates(tx, caller.user, { status: "pending", limit: 1 }));
  if (total === 0) return;
  if (news.some(({ notice, isNew }) => isNew && asks(notice))) await VIEWS.pending(turn);
  else turn.show(await context.store.tx((tx) => followingQuestionCard(tx, context.catalog, caller.user)));
}

/** A terminal may be on a server far away, so its zone is the person's only while nothing else has told it. */
async function adoptTimezone({ context, caller, memory }: Turn, timezone: string): Promise<void> {
  memory.timezone = timezone;
  if (caller.user.slackId || caller.user.zoneSetBy || caller.user.timezone === timezone) return;
  caller.user = await context.store.tx((tx) => updateUser(tx, caller.user, { timezone }));
}

/** The conversation that Slack has, for a terminal or a program. */
export async function chatLocally(context: Context, caller: Caller, request: ChatRequest): Promise<ChatResponse> {
  const { conversationId = randomUUID(), message } = request;
  assertShortEnough(message ?? "");
  const timezone = request.timezone === undefined ? undefined : zoneMeant(request.timezone, caller.user.timezone);
  const turn = await beginTurn(context, caller, {
    conversationId: `local:${conversationId}`,
    replyTo: { target: "local" },
  });
  if (timezone) await adoptTimezone(turn, timezone);

  if (message !== undefined) await hear(turn, message);
  for (const runId of turn.runIds) await context.follow(runId);
  const own = (await turn.cards()).length;
  await addArrivals(turn);
  const isSlow = message !== undefined && turn.runIds.length > 0 && turn.replies.length === 0;
  if (isSlow) turn.say("I'm still working on that. The answer will arrive here.");

  const cards = await turn.cards();
  const choices = asChoices(cards.toReversed().flatMap(buttonsOf));
  const asking = cards.filter((card, index) => index < own || awaitsAnswer(card));
  const answers = asChoices(asking.toReversed().flatMap(buttonsOf));
  if (cards.length > 0) await context.store.tx((tx) => saveTurn(tx, turn, choices, answers));
  return { conversationId, cards, choices, planned: turn.planned };
}

/** The newest cards that had no Slack to go to, as they stand now. Reading them marks nothing as seen. */
export async function localMessages(
  context: Context,
  user: User,
  limit: number,
): Promise<{ id: string; createdAt: number; notice: Notice; card: Card }[]> {
  const messages = await context.store.tx((tx) => listLocal(tx, inboxOf(context, user), limit));
  const rendered = await Promise.all(
    messages.map(async (message) => {
      const notice = noticeOf(context.store.vault, message);
      const card = await renderNotice(context, user, notice);
      return card ? [{ id: message.id, createdAt: message.createdAt, notice, card }] : [];
    }),
  );
  return rendered.flat();
}
