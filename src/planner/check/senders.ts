/** Beside a sender, a noun may pick out some of that mail, or only say what the sender sends. */

import { asText } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { isAt, says } from "../../language/patterns.js";
import { type Chore, type Judge, nodesOf, partsOf, rewrite } from "../tree.js";
import { ask, type Checking } from "./asking.js";

const ALL = "All of it";
const TOPIC =
  "about|regarding|concerning|that|which|who|where|if|when|unless|except|only|ask~|request~|complain~|want~|look~|sound~|mention~|say~|related";

function senderOf({ test, steps }: { test: Parameters<typeof partsOf>[0]; steps: Chore["steps"] }): string | undefined {
  const [sender] = partsOf(test).flatMap((part) => ("field" in part && part.field === "sender" ? part : []));
  return steps.length === 1 && /\w\.\w/.test(asText(sender?.value)) ? asText(sender?.value) : undefined;
}

/** Asked once here, it saves a question about each mail. Words that name a topic are plainly meant to pick. */
export function settleSenderNouns(chore: Chore, checking: Checking): void {
  const { lexicon, request } = checking;
  const tokens = lexicon.read(request.text);
  for (const where of chore.byModel ? [] : nodesOf(chore.steps, "where")) {
    const [judge] = where.steps as Judge[];
    const sender = judge?.kind === "judge" && !judge.written && !judge.offers ? senderOf(where) : undefined;
    const [category, another] = (sender && judge?.categories) || [];
    if (!category?.description || category.test || another) continue;
    const own = lexicon.read(category.description);
    const at = tokens.findIndex(({ value }) => value === own[0]?.value);
    if (says(own, TOPIC) || isAt(tokens, at - 1, "about|regarding|only|just|is|are")) continue;
    const some = `Only ${quote(category.name, 40)}`;
    const question = {
      field: `all from ${sender}`,
      text: `Is this for all mail from ${sender}, or only for what counts as ${quote(category.name, 60)}?`,
      choices: [ALL, some],
    };
    const isAll = ask(checking, question, (answer) => {
      const said = lexicon.read(answer);
      return says(said, "only|just|some") ? false : says(said, "all|every|everything|any|anything") || undefined;
    });
    if (isAll) rewrite(where.steps, (node) => (node === judge ? category.steps : [node]));
  }
}
