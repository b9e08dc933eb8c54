import { find, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import type { Token } from "../../language/tokens.js";
import { isCapitalized } from "../../language/words.js";
import type { Chore, Do } from "../tree.js";
import { takeInputs } from "./inputs.js";
import { deliver } from "./orders/delivery.js";
import { takeRecipients } from "./orders/recipients.js";
import type { Words } from "./words.js";

/** A recipe that people spread over several sentences, such as a rotation. Only names, numbers and conditions can go unread. */
export function wholeRecipe(tokens: Token[], { lexicon, text }: Words): Chore | undefined {
  const verb = lexicon.verbs.find(({ recipe }) => recipe?.whole && says(tokens, recipe.whole));
  if (!verb || says(tokens, "<quote>|when|whenever, remind me")) return undefined;
  // The owner gets their place in a list later, and must not cut it in two.
  const owner = find("?<person> <comma>|and|then me|myself &([<comma>] [and] [then] <person>)", tokens)?.tokens;
  const scan = new Scan(tokens.filter((token) => !owner?.includes(token)));
  const { chosen } = verb.recipe ?? {};
  const isForChosen = chosen && scan.take(chosen.said);
  const params = takeInputs(scan, verb.inputs, text);
  const there = scan.take("[in|to|on] <channel>")?.tokens.at(-1);
  const recipients = there
    ? [{ who: "channel" as const, name: there.value }]
    : takeRecipients(scan, undefined, text, false);
  const order: Do = { kind: "do", verb: verb.name, params: {}, spans: [] };
  const steps =
    isForChosen && recipients.length === 0
      ? []
      : deliver(order, recipients, { lexicon, kind: undefined, byMail: false, passesOn: false });
  if (isForChosen) steps.push({ ...order, verb: "slack.send_dm", params: { person: { $ref: chosen.path } } });
  const matters = (token: Token, at: number): boolean =>
    scan.isFree(token) &&
    (says([token], "<number>|<channel>|<person>|<address>|not|unless|except|skip|if|until|till|start~|$weekday|morning|afternoon|evening") ||
      (isCapitalized(token) && at > 0 && tokens[at - 1]?.kind !== "stop"));
  const spans = tokens.filter((token, at) => !matters(token, at));
  return {
    when: { kind: "schedule", text, spans: [] },
    steps: [{ kind: "recipe", name: verb.name, params, steps, spans }],
    settings: {},
    spans: [],
    notes: [],
  };
}
