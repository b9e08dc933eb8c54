/** Beside a sender or a subject, a noun may pick out some of that mail, or only say what it is. */

import { asText } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { isAt, says } from "../../language/patterns.js";
import { type Chore, type Judge, nodesOf, partsOf, rewrite, type Where } from "../tree.js";
import { ask, type Checking, eitherOf } from "./asking.js";

const ALL = "All of it";
const TOPIC =
  "about|regarding|concerning|that|which|who|where|if|when|unless|except|only|ask~|request~|complain~|want~|look~|sound~|mention~|say~|related";

/** The words for the mail that an address or a subject has already singled out. */
function singledOut({ test, steps }: Where): string | undefined {
  const tested = (name: string): string =>
    asText(partsOf(test).flatMap((part) => ("field" in part && part.field === name ? [part.value] : []))[0]);
  if (steps.length !== 1) return undefined;
  if (/\w\.\w/.test(tested("sender"))) return `from ${tested("sender")}`;
  return tested("subject") ? `with ${quote(tested("subject"), 40)} in the subject` : undefined;
}

/** Asked once here, it saves a question about each mail. Words that name a topic are plainly meant to pick. */
export function settleSenderNouns(chore: Chore, checking: Checking): void {
  const { lexicon, request } = checking;
  const tokens = lexicon.read(request.text);
  for (const where of chore.byModel ? [] : nodesOf(chore.steps, "where")) {
    const [judge] = where.steps as Judge[];
    const picked = judge?.kind === "judge" && !judge.written && !judge.offers ? singledOut(where) : undefined;
    const [category, another] = (picked && judge?.categories) || [];
    if (!category?.description || category.test || another) continue;
    const own = lexicon.read(category.description);
    const at = tokens.findIndex(({ value }) => value === own[0]?.value);
    if (says(own, TOPIC) || isAt(tokens, at - 1, "about|regarding|only|just|is|are")) continue;
    const some = `Only ${quote(category.name, 40)}`;
    const question = {
      field: `all ${picked}`,
      text: `Is this for all mail ${picked}, or only for what counts as ${quote(category.name, 60)}?`,
      choices: [ALL, some],
    };
    const isAll = ask(checking, question, eitherOf(checking, "only|just|some", "all|every|everything|any|anything"));
    if (isAll) rewrite(where.steps, (node) => (node === judge ? category.steps : [node]));
  }
}
