import { says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import type { Token } from "../../language/tokens.js";
import { isCapitalized } from "../../language/words.js";
import type { Chore } from "../tree.js";
import { takeInputs } from "./inputs.js";
import { deliver } from "./orders/delivery.js";
import { takeRecipients } from "./orders/recipients.js";
import type { Words } from "./words.js";

/** A recipe that people spread over several sentences, such as a rotation. Only names, numbers and conditions can go unread. */
export function wholeRecipe(tokens: Token[], { lexicon, text }: Words): Chore | undefined {
  const verb = lexicon.verbs.find(({ recipe }) => recipe?.whole && says(tokens, recipe.whole));
  if (!verb || says(tokens, "<quote>|when|whenever, remind me")) return undefined;
  const scan = new Scan(tokens);
  const params = takeInputs(scan, verb.inputs, text);
  const there = scan.take("[in|to|on] <channel>")?.tokens.at(-1);
  const recipients = there
    ? [{ who: "channel" as const, name: there.value }]
    : takeRecipients(scan, undefined, text, false);
  const steps = deliver({ kind: "do", verb: verb.name, params: {}, spans: [] }, recipients, {
    lexicon,
    kind: undefined,
    byMail: false,
    passesOn: false,
  });
  const matters = (token: Token, at: number): boolean =>
    scan.isFree(token) &&
    (says([token], "<number>|<channel>|<person>|<address>|not|unless|except|skip|if|start~") ||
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
