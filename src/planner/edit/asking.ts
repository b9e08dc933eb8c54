/** Whether a sorter asks about what its rules leave over, in the wordings that only make sense as an edit. */

import { Scan } from "../../language/scan.js";
import { type Judge, nodesOf } from "../tree.js";
import { EDIT_WORDS, type Editor } from "./editing.js";

const REST = "(the rest|others, everything|anything else, [the] other mail|email|ones)";
const ASKING = `ask~ [me] [[any] question, anything] [about ${REST}] [when|if [you are] unsure]`;
const LEAVING = `(leave~|leaving ${REST} alone, ignore~|ignoring|skip~ ${REST})`;
const STOP = "(do not, stop|quit|never, no longer, no need to)";
const QUIET = `${STOP} ${ASKING}, no [more] question`;
const AGAIN = `${STOP} ${LEAVING}, (start|resume, go back to) ${ASKING} [again], ${ASKING} again`;

export const changeAsking: Editor = ({ chore, scan }) => {
  const [judge, another] = nodesOf(chore.steps, "judge");
  if (!judge || another) return;
  const trial = new Scan(scan.tokens, scan.taken);
  const isQuiet = trial.take(QUIET) !== undefined;
  if (!isQuiet && !trial.take(AGAIN)) return;
  trial.takeAll(`${EDIT_WORDS}, again`);
  // With more words it is about some items, and not all that are left.
  if (trial.unread().length > 0 || (isQuiet && !judge.offers)) return;
  if (isQuiet) judge.quiet = true;
  else askAboutRest(judge);
  scan.use(trial.used());
};

export function askAboutRest(judge: Judge): void {
  delete judge.quiet;
  judge.offers ??= ["archive", "draft_reply", "skip"];
}
