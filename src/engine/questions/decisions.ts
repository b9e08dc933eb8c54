import { homeOfRules } from "../../learning/home.js";
import { learn, type Teaching } from "../../learning/learn.js";
import { learnLikeness } from "../../learning/likeness/teach.js";
import { matchRule, objectionTo } from "../../learning/match.js";
import { expiredGates, type Gate, gatesForRule, noteLesson, settleGate } from "../../store/questions/gates.js";
import { lockRules, type Rule } from "../../store/rules/rules.js";
import type { Store, Tx } from "../../store/store.js";
import type { Remarks } from "../../workflow/asking/question.js";

const EXPIRY_BATCH = 200;

/** Stores an answer with the rule that it teaches. False when someone else got there first. */
export async function decide(tx: Tx, gate: Gate, teaching: Teaching, remarks: Remarks = {}): Promise<boolean> {
  const { option, userId } = teaching;
  await lockRules(tx, gate.workspaceId);
  const won = await settleGate(tx, gate, {
    status: "decided",
    option: option.id,
    chosenBy: "person",
    decidedBy: userId,
    remarks: remarks.edits || remarks.reason ? tx.vault.seal(remarks) : null,
    lesson: teaching.remember === false && gate.ruleKey ? { kind: "once" } : null,
  });
  if (!won) return false;
  if (!teaching.acrossOrigins) await teach(tx, gate, teaching);
  if (teaching.remember !== false) await learnLikeness(tx, gate, option, userId);
  return true;
}

/** Learns from an answer, and lets the rule settle every other open question that it covers. */
export async function teach(tx: Tx, gate: Gate, teaching: Teaching): Promise<Rule | undefined> {
  const { lesson, rule } = await learn(tx, gate, teaching);
  if (lesson) await noteLesson(tx, gate, lesson);
  if (rule && gate.ruleKey) await settleCovered(tx, gate.workspaceId, gate.ruleKey, rule, teaching.userId);
  return rule;
}

/** Answers a workspace's open questions about the list or sender that a rule was just learned for. */
export async function settleCovered(
  tx: Tx,
  workspaceId: string,
  ruleKey: string,
  rule: Rule,
  decidedBy: string,
): Promise<number> {
  let settled = 0;
  for (const other of await gatesForRule(tx, workspaceId, ruleKey)) {
    const { item, options, aboutMail } = other.question;
    if (!item || objectionTo(rule, item, options)) continue;
    if ((await matchRule(tx, await homeOfRules(tx, other, rule.bucket, aboutMail), item, options))?.id !== rule.id)
      continue;
    const answer = { option: rule.option, decidedBy, ruleId: rule.id };
    if (await settleGate(tx, other, { status: "decided", chosenBy: "rule", ...answer })) settled += 1;
  }
  return settled;
}

/** Expiry is an outcome of its own: it acts on nothing and teaches nothing. Returns how many it closed. */
export function expireGates(store: Store): Promise<number> {
  return store.tx(async (tx) => {
    const gates = await expiredGates(tx, EXPIRY_BATCH);
    for (const gate of gates) await settleGate(tx, gate, { status: "expired" });
    return gates.length;
  });
}
