import { Refusal } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { count, listOf, quote } from "../../common/words.js";
import { decide, teach } from "../../engine/questions/decisions.js";
import { allowAlways } from "../../engine/questions/grants.js";
import { learnUntested } from "../../learning/likeness/teach.js";
import { originOf } from "../../learning/match.js";
import { audit, auditRule } from "../../store/people/audit.js";
import type { User } from "../../store/people/users.js";
import { type Group, openIn } from "../../store/questions/gate-groups.js";
import { findGate, type Gate, noteLesson, settleGate } from "../../store/questions/gates.js";
import { forgetLearners } from "../../store/rules/learners.js";
import { deleteRule, findRule, type Rule } from "../../store/rules/rules.js";
import type { Tx } from "../../store/store.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { MAX_REASON_LENGTH, type OfferedOption } from "../../workflow/asking/question.js";
import { gateFor, mayAnswer } from "../people/access.js";
import { may, Unseen } from "../people/rights.js";
import { allowable } from "../rules/grants.js";
import { describeSettled } from "./cards/gate.js";

export interface Decision {
  /** An option's id or label. */
  option: string;
  /** True is "Always", or for an approval "Always allow this". False is "Just this once". */
  remember?: boolean | undefined;
  /** As `checkEdits` gave them. */
  edits?: JsonObject | undefined;
  reason?: string | undefined;
  acrossOrigins?: boolean | undefined;
}

async function workflowName(tx: Tx, { workflowId }: Gate): Promise<string> {
  return (await getWorkflow(tx, workflowId)).name;
}

async function alreadySettled(tx: Tx, user: User, id: string): Promise<Refusal> {
  const outcome = await describeSettled(tx, await gateFor(tx, user, id), user.id);
  return new Refusal("conflict", `That one is already settled. ${outcome}`);
}

export async function openGateFor(tx: Tx, user: User, id: string): Promise<Gate> {
  const gate = await gateFor(tx, user, id);
  if (gate.status !== "pending") throw await alreadySettled(tx, user, id);
  return gate;
}

export function optionOf({ question: { options } }: Gate, written: string): OfferedOption {
  const option =
    options.find(({ id }) => id === written) ??
    options.find(({ label }) => label.toLowerCase() === written.toLowerCase());
  if (option) return option;
  const ids = options.map(({ id }) => id);
  throw new Refusal("invalid", `${quote(written)} is not an option here. Use ${listOf(ids, "or")}.`);
}

/** Settles a question, and whatever the rule or grant from the answer covers. */
export async function answerGate(tx: Tx, user: User, id: string, decision: Decision): Promise<Gate> {
  const gate = await openGateFor(tx, user, id);
  const option = optionOf(gate, decision.option);
  const { remember, edits, acrossOrigins } = decision;
  const reason = decision.reason?.trim();
  const isApproval = gate.question.kind === "approval";
  const rejects = isApproval && option.id === "reject";
  if (reason && !rejects) throw new Refusal("invalid", "A reason goes only with rejecting an approval.");
  if (reason && reason.length > MAX_REASON_LENGTH) {
    throw new Refusal("invalid", `A reason can have ${count(MAX_REASON_LENGTH, "character")}. Please shorten it.`);
  }
  if (rejects && remember) throw new Refusal("invalid", "A rejection can't be remembered. Change the step instead.");
  const grant = isApproval && remember ? await allowable(tx, user, gate) : undefined;
  const remarks = { ...(edits && { edits }), ...(reason && { reason }) };
  if (!(await decide(tx, gate, { option, userId: user.id, remember, acrossOrigins }, remarks)))
    throw await alreadySettled(tx, user, id);
  await audit(
    tx,
    user,
    gate.workspaceId,
    "decision",
    `answered ${quote(option.id)} in ${await workflowName(tx, gate)}${grant ? ", for always" : ""}`,
  );
  if (grant) await allowAlways(tx, gate, grant);
  return gateFor(tx, user, id);
}

/** One answer for a group that was shown with the question `id`. Gives what it settled there, the teacher first. */
export async function answerGroup(tx: Tx, user: User, id: string, group: Group, decision: Decision): Promise<Gate[]> {
  const [first, ...others] = (await openIn(tx, group)).filter((gate) => mayAnswer(user, gate));
  const acrossOrigins = others.some(
    ({ ruleKey, question }) => ruleKey !== first?.ruleKey || (question.item && !originOf(question.item)),
  );
  const answered = await answerGate(tx, user, first?.id ?? id, { ...decision, acrossOrigins });
  const { option, ownerId, question } = answered;
  if (acrossOrigins && option && question.bucket && ownerId === user.id && decision.remember !== false) {
    const items = others.flatMap((other) => other.question.item ?? []);
    await learnUntested(tx, ownerId, question.bucket, items, option);
  }
  const same = { status: "decided", option, chosenBy: "person", decidedBy: user.id } as const;
  // Those that the answer's rule has just settled stay as they are.
  for (const other of others) await settleGate(tx, other, same);
  if (others.length > 0)
    await audit(
      tx,
      user,
      answered.workspaceId,
      "decision",
      `gave that answer to ${count(others.length, "more question")}`,
    );
  return [answered, ...others];
}

/** The explicit "Always" for an answer that taught nothing by itself. */
export async function rememberAnswer(tx: Tx, user: User, id: string): Promise<Gate> {
  const gate = await gateFor(tx, user, id);
  const option = gate.question.options.find((offered) => offered.id === gate.option);
  if (option && gate.lesson?.kind === "offer") await teach(tx, gate, { option, userId: user.id, remember: true });
  return gateFor(tx, user, id);
}

export async function removableRule(tx: Tx, user: User, id: string): Promise<Rule> {
  const rule = await findRule(tx, id);
  if (!rule) throw new Refusal("not_found", "That rule is already gone.");
  if (!may(user, "manage", rule) && rule.ownerId !== user.id) {
    const message = "Only this rule's owner can remove it.";
    throw may(user, "see", rule)
      ? new Refusal("forbidden", message)
      : new Unseen(message, "That rule is already gone.");
  }
  return rule;
}

export async function forgetRule(tx: Tx, user: User, id: string): Promise<Rule> {
  const rule = await removableRule(tx, user, id);
  await (rule.field === "likeness" ? forgetLearners(tx, rule, rule.noun) : deleteRule(tx, id));
  await auditRule(tx, rule, "removed", user);
  const source = rule.gateId ? await findGate(tx, rule.gateId) : undefined;
  if (source) await noteLesson(tx, source, { kind: "forgotten" });
  return rule;
}
