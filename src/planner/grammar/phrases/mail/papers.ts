/** Ways to speak of mail and its papers that look like further conditions or orders. */

import { find, says } from "../../../../language/patterns.js";
import type { Token } from "../../../../language/tokens.js";
import { allNodes, type Chore, nodesOf } from "../../../tree.js";
import { type Phrase, type PhraseReader, spanOver } from "../phrase.js";

const DATES = {
  "when (it|they|payment|that $be due, i|we (have|need) to pay [it] [by], to pay [it] [by], it (must, has|needs to) be paid [by])":
    "due date",
  "when it|they expire~": "expiry date",
  "when it|they renew~": "renewal date",
};

/** `words` are read in the place of `said`, if that gives a step with one of these verbs. */
function reworded(said: Token[], words: string, verbs: string[]): Phrase {
  const spans = [spanOver(said)];
  return {
    spans,
    standIn: { at: spanOver(said).start, words },
    complete(chores): boolean {
      const steps = chores
        .flatMap((chore) => allNodes(chore.steps))
        .filter((node) => (node.kind === "do" || node.kind === "derive") && verbs.includes(node.verb));
      for (const step of steps) step.spans.push(...spans);
      return steps.length > 0;
    },
  };
}

/** In "the amount and when it's due", a date is asked for. */
export const readDateAsked: PhraseReader = (tokens) => {
  for (const [said, name] of Object.entries(DATES)) {
    const match =
      find(`?(and|<comma>) (${said}) &($, <stop>|for|of|on|in|into|to|whenever)`, tokens) ??
      find(`?<comma> (${said}) &(<comma>|and the|how|who)`, tokens);
    const words = match?.tokens.filter((token) => !says([token], "and|<comma>"));
    if (!words) continue;
    const phrase = reworded(words, name, ["ai.extract"]);
    const isPicked = ({ steps }: Chore): boolean =>
      nodesOf(steps, "derive").some(({ params }) => [params.fields].flat().includes(name));
    return { ...phrase, complete: (chores, read) => chores.some(isPicked) && phrase.complete(chores, read) };
  }
  return undefined;
};

/** In "when Lee sends a spreadsheet, file it in the Reports folder", it is the file that is put away, and not the mail. */
export const readFiling: PhraseReader = (tokens, { lexicon }) => {
  const file = find(
    "send~|email~|mail~|attach~ [me|us] a|an spreadsheet|pdf|photo|picture|scan|file|csv|attachment",
    tokens,
  );
  const order = file && find("file|put|move|drop|keep it &(in|into|to|under ... folder|drive)", tokens);
  const saving = lexicon.verbs.find(({ inputs }) => inputs?.types);
  if (!file || !order || !saving || order.start < file.end) return undefined;
  const phrase = reworded(order.tokens, order.tokens[0]?.word === "put" ? "save" : "save it", [saving.name]);
  const cases = Object.entries(saving.inputs?.types?.cases ?? {});
  const [, types] = cases.find(([said]) => says(file.tokens, said)) ?? [];
  return {
    ...phrase,
    complete(chores, read): boolean {
      for (const { verb, params } of chores.flatMap(({ steps }) => nodesOf(steps, "do")))
        if (verb === saving.name && types) params.types ??= types;
      return phrase.complete(chores, read);
    },
  };
};
