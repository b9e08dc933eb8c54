/** What is to be watched at an address, where the words leave that open. */

import { asText } from "../../common/json.js";
import { says } from "../../language/patterns.js";
import { plainText } from "../../language/tokens.js";
import { readSchedule } from "../../language/when/index.js";
import { type Chore, nodesOf } from "../tree.js";
import { ask, type Checking } from "./asking.js";

const OF_PAGE =
  "change~|edit~|modify~|differ~|different|page|text|wording|stock|<quote>, new job|opening|role|position|vacancy|listing|event";
const NEWS = {
  field: "feed or page",
  text: "Should I send each new post from that site's feed, or tell you whenever the page itself changes?",
  choices: ["Each new post", "Any change to the page"],
};

/** "Anything new" on a site may be its posts, and a watch on the page would send only the lines that changed. */
export function settleNews(chore: Chore, checking: Checking): void {
  const { lexicon, request } = checking;
  const [watch, another] = chore.steps;
  if (watch?.kind !== "recipe" || watch.name !== "page-watch" || another || chore.when.kind !== "schedule") return;
  const tokens = lexicon.read(request.text);
  if (!says(tokens, "new|publish~") || says(tokens, OF_PAGE)) return;
  const isFeed = ask(checking, NEWS, (answer) => {
    const said = lexicon.read(answer);
    return says(said, "change|page") ? false : says(said, "post|feed|article|new") || undefined;
  });
  if (!isFeed) return;
  const { params, spans, steps } = watch;
  if (readSchedule(chore.when.text, request).kind === "none")
    Object.assign(chore, { when: { kind: "event", source: "feed.entry", params, spans }, steps });
  else chore.steps = [{ kind: "read", source: "feed.new_entries", params, spans }, ...steps];
}

/** With no field, a watch reads the price, which JSON has only where the words speak of one. */
export function settleWatchedField({ steps }: Chore, checking: Checking): void {
  for (const { name, params } of nodesOf(steps, "recipe")) {
    const isJson = says(checking.lexicon.read(asText(params.url)), "<json>");
    if (name !== "value-watch" || !isJson || params.field || params.money) continue;
    const question = { field: "watched field", text: "Which field of the JSON should I watch?", choices: [] };
    params.field = ask(checking, question, (answer) => plainText(answer).replace(/^["“`]|["”`]$/g, "")) ?? null;
  }
}
