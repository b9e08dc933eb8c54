import { z } from "zod";
import { count } from "../../../common/words.js";
import { onPress } from "../../conversation/press-handler.js";
import type { Turn } from "../../conversation/turn.js";
import { type Verb, withVerbs } from "../../conversation/verbs.js";
import type { Card } from "../../messages/card.js";
import { newTokenCard, tokensCard } from "../../workspaces/cards/teams.js";
import { LINK_TERMS } from "../console-link.js";
import { addToken, listTokens, openConsole, removeToken, settleDeparted } from "../operations.js";

async function create(turn: Turn, name: string, forAssistant: boolean): Promise<void> {
  const created = await turn.carryOut(addToken, { name, for_assistant: forAssistant });
  turn.show(newTokenCard(created, turn.commandPrefix, turn.context.publicUrl()), { secret: true });
}

async function revoke(turn: Turn, token: string): Promise<void> {
  const { name } = await turn.carryOut(removeToken, { id: token });
  turn.say(`Revoked the token ${name}.`);
}

const TOKEN_VERBS = new Map<string, Verb>(
  Object.entries<Verb>({
    list: {
      async run(turn) {
        const tokens = await turn.carryOut(listTokens, {});
        turn.show(tokensCard(tokens, turn.commandPrefix), { secret: true });
      },
    },
    create: { takes: "NAME", run: (turn, name) => create(turn, name, false) },
    assistant: { takes: "NAME", run: (turn, name) => create(turn, name, true) },
    revoke: { takes: "NAME", run: revoke },
  }),
);

export const tokenCommand = withVerbs("token", TOKEN_VERBS);

/** `next` is the page that it leads to. */
export async function consoleCard(turn: Turn, { label = "Open the console", next = "" } = {}): Promise<Card> {
  const { url } = await turn.carryOut(openConsole, {});
  const link = url + (next && `&next=${encodeURIComponent(next)}`);
  const reach = turn.context.settings.hasPublicUrl
    ? ""
    : " Until an admin sets ERRAND_PUBLIC_URL, it opens only on the computer that Errand runs on.";
  const note = `This link signs you in, so keep it to yourself. It ${LINK_TERMS}.${reach}`;
  return { summary: "Your link to the console", blocks: [{ lines: [[{ link, label }]], note }] };
}

export const PEOPLE_PRESSES = {
  revoke_token: onPress({ token: z.string() }, (turn, { token }) => revoke(turn, token), { private: true }),
  settle_departure: onPress(
    { person: z.string(), choice: z.enum(["take_over", "delete"]) },
    async (turn, { person, choice }) => {
      const { workflows } = await turn.carryOut(settleDeparted, { slack_id: person, choice });
      const settled = count(workflows, "workflow");
      turn.say(
        choice === "delete" ? `Deleted ${settled}.` : `Handed over ${settled}. Nothing runs until it is turned on.`,
      );
    },
  ),
};
