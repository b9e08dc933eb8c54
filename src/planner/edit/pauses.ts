/** What holds a workflow up: its waits and its approvals. */

import { describeDuration, MINUTE } from "../../common/duration.js";
import { asText } from "../../common/json.js";
import { Scan } from "../../language/scan.js";
import type { Token } from "../../language/tokens.js";
import { readerOf } from "../../language/values/index.js";
import { type Node, nodesOf, rewrite } from "../tree.js";
import { core, DROPPING, EDIT_WORDS, type Editor, isSame, isWrite, takeOrder } from "./editing.js";

const PAUSE = "wait|delay|pause";

export function isApproval(node: Node): boolean {
  return node.kind === "opaque" && node.written.action === "approval";
}

const APPROVING =
  "(approve~|approval|approver|confirm~|confirmation|sign-off, sign~ off, check~ with, ok|okay it|them|each)";
const AROUND_APPROVING = `${EDIT_WORDS}, ask~|have|let|get|need~|want|like|should|must|require~|first|also|too|each|every|one|step|go~|ahead`;

/** "Without asking" takes an approval away, "have @Lee approve instead" hands it on, and "I want to approve each" adds one. */
export const changeApprovals: Editor = (editing) => {
  const { chore, scan, lexicon, adds } = editing;
  const approvals = nodesOf(chore.steps, "opaque").filter(isApproval);
  const drop = (): void => rewrite(chore.steps, (node) => (isApproval(node) ? [] : [node]));
  const unasked = `(do not, stop, no need to, without) ask~ [me|<person>] [first] [for approval] &($, <comma>|<stop>|anymore),
    ${DROPPING} [the] approval|sign-off [step|needed|required]`;
  if (approvals.length > 0 && scan.take(unasked)) {
    scan.take("just (do, go ahead)");
    return drop();
  }
  const trial = new Scan(scan.tokens, scan.taken);
  if (trial.takeAll(APPROVING).length === 0) return;
  const [approval, another] = approvals;
  const own = [approval?.written.approvers ?? []].flat().map(asText);
  const isOwn = (token: Token): boolean => own.some((each) => isSame(each, token.value));
  const isDenied = trial.take("[do|does] not need|have, no need|longer, nobody, no one") !== undefined;
  trial.take("(instead of, rather than, not) <person>|<name>|me");
  const people = trial.takeAll(isDenied ? "<person>|<name>" : "<person>").flatMap(({ tokens }) => tokens);
  const isSelf = trial.find("i|me|my|myself") !== undefined;
  const [order] = takeOrder({ ...editing, scan: trial }, "before [it|they|you|anything] [is|are|get~]");
  trial.takeAll(AROUND_APPROVING);
  if (another || trial.unread().length > 0 || trial.find("not|never|no|if|when|unless")) return;
  const who = people.map(({ value }) => value);
  if (isDenied) {
    if (!approval || own.length > 1 || people.some((each) => each.kind === "person" && !isOwn(each))) return;
    drop();
  } else if (who.length === 0 && !isSelf) return;
  else if (!approval) {
    const body = core(chore.steps);
    const at = order ? body.indexOf(order) : body.findIndex((node) => isWrite(node, lexicon));
    if (at < 0) return;
    body.splice(at, 0, { kind: "ask", who, spans: [] });
  } else if (adds) return;
  else if (who.length > 0) approval.written.approvers = who;
  else delete approval.written.approvers;
  scan.use(trial.used());
};

export const changeWait: Editor = (editing) => {
  const { chore, scan, text, lexicon } = editing;
  const [wait, another] = nodesOf(chore.steps, "wait");
  const length = scan.take(
    [
      `${PAUSE}|hold [it|them] [back|off|on] [for|by|of|to, should be] _ [first]`,
      `[a] _ ${PAUSE}`,
      ...(wait && !another && chore.when.kind === "written" && chore.when.trigger.type !== "cron"
        ? ["(make it|that, after) _ &($, instead|<stop>|<comma>)"]
        : []),
    ],
    readerOf("minutes", text),
  );
  if (length) {
    const next = describeDuration(Number(length.values[0]) * MINUTE);
    const [order] = takeOrder(editing, "before [you|the]");
    const body = core(chore.steps);
    const at = order ? body.indexOf(order) : body.findIndex((node) => isWrite(node, lexicon));
    if (wait && !another && (!order || body[at - 1] === wait)) wait.length = next;
    else if (at >= 0 && (order || !wait)) body.splice(at, 0, { kind: "wait", length: next, spans: [] });
    else scan.release(length.tokens);
    return;
  }
  const [dropping, hurrying] = [
    `(${DROPPING}, do not, no need to, stop) [the] wait~|delay~|pause`,
    "right|straight away, immediately, at once",
  ];
  if (!wait || !(scan.find(dropping) ?? scan.find(hurrying))) return;
  scan.take(dropping);
  if (scan.take(hurrying)) takeOrder(editing, "");
  rewrite(chore.steps, (node) => (node.kind === "wait" ? [] : [node]));
};
