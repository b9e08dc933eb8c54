import { parseDuration } from "../../common/duration.js";
import { sizeOf } from "../../common/size.js";
import { type Origin, originOf, ruleKeyOf } from "../../learning/match.js";
import { describeRule } from "../../learning/wording.js";
import { getUser } from "../../store/people/users.js";
import { takeChangedPaths } from "../../store/questions/canvasses.js";
import { type Gate, openGate, remarksOf, takeUnreadAnswers } from "../../store/questions/gates.js";
import { findRule } from "../../store/rules/rules.js";
import { finishEntry, wakeItems } from "../../store/runs/journal.js";
import type { Tx } from "../../store/store.js";
import { guard } from "../../store/vault.js";
import { lookupFor, packRoute } from "../../workflow/asking/audience.js";
import type { Answer, Question } from "../../workflow/asking/question.js";
import type { Match } from "../../workflow/catalog/action.js";
import { type Audience, expiryOf } from "../../workflow/format/steps.js";
import type { Site } from "../passes/journal.js";
import { type Stopped, UNANSWERED } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { checkerOf, watchItem } from "./recheck.js";

/** Lets an item with no list or sender be shown with those that it is like. */
const NO_ORIGIN: Origin = { field: "likeness", value: "" };

/** Where the answer to one of a step's questions is journalled. */
export function answerSite(site: Site, name: string): Site {
  return { ...site, path: `${site.path}/${name}`, kind: "answer" };
}

/** Slack ids and addresses, however they were written. */
function approverName(written: string): string {
  const name = written.replace(/^<?@|^<mailto:|(\|.*)?>$|,/g, "");
  return name.includes("@") ? name.toLowerCase() : name;
}

/** What a name stood for when the workflow was turned on. Without Slack, it stands for itself. */
function resolved({ runtime, bindings }: Pass, input: "person" | "channel", written: string): Match {
  const match = bindings.matches[lookupFor(runtime.catalog, input, written)?.key ?? ""];
  return match ?? { id: input === "person" ? approverName(written) : written, label: written };
}

function routeOf(pass: Pass, { channel, escalate }: Audience): string {
  return packRoute({
    channel: channel && resolved(pass, "channel", channel).id,
    escalation: escalate && {
      afterMs: parseDuration(escalate.after) ?? 0,
      to: escalate.to.map((name) => resolved(pass, "person", name)),
    },
  });
}

/** A question that closed itself is no fault: its item has been dealt with, and is not asked about again. */
export function unanswered({ closedBecause }: Answer & { status: "expired" }): Stopped {
  return closedBecause ? { kind: "stopped", cause: "already_handled", error: closedBecause } : UNANSWERED;
}

export function wasAsked(pass: Pass, site: Site): boolean {
  return pass.journal.get(site.path) !== undefined;
}

/** Opens a gate the first time, and gives its answer once there is one. */
export function ask(pass: Pass, site: Site, compose: () => Question, audience: Audience = {}): Answer | undefined {
  if (wasAsked(pass, site)) return pass.journal.outputAt(site.path) as Answer | undefined;
  const question = compose();
  const bytes = sizeOf(question);
  pass.allowance.spend(bytes);
  pass.journal.unsavedBytes += bytes;
  const origin = (question.item && originOf(question.item)) ?? (question.alike ? NO_ORIGIN : undefined);
  // Whether a write went through matters even after its item has gone.
  const watched =
    question.kind !== "unknown_outcome" && checkerOf(pass.runtime.catalog, question.item) ? question.item : undefined;
  const gate = {
    path: site.path,
    question,
    approvers: [...new Set(audience.approvers?.map((name) => resolved(pass, "person", name).id))].sort(),
    route: routeOf(pass, audience),
    watchedItem: watched?.id ?? null,
    ruleKey: origin && question.bucket !== undefined ? ruleKeyOf(question.bucket, origin) : null,
    expiresAt: pass.runtime.now() + expiryOf(audience),
  };
  pass.journal.put(site, { status: "waiting" });
  if (watched) pass.stage((tx) => watchItem(tx, pass.run, pass.definition, question, watched));
  pass.stage((tx) => openGate(tx, pass.run, gate));
  return undefined;
}

function enclosingPaths(path: string): string[] {
  const names = path.split("/");
  return names.slice(1).map((_name, index) => names.slice(0, index + 1).join("/"));
}

async function answerOf(tx: Tx, gate: Omit<Gate, "question" | "approvers">): Promise<Answer> {
  const { id: gateId, option, chosenBy, decidedBy, ruleId } = gate;
  if (gate.closedBecause) return { status: "expired", gateId, closedBecause: gate.closedBecause };
  if (!option || !chosenBy || !decidedBy) return { status: "expired", gateId };
  const rule = chosenBy === "rule" && ruleId ? await findRule(tx, ruleId) : undefined;
  const by = rule ? describeRule(rule) : (await getUser(tx, decidedBy)).name;
  const byOwner = decidedBy === gate.ownerId;
  return { status: "decided", gateId, option, chosenBy, by, byOwner, ruleId, ...remarksOf(tx, gate) };
}

/** Copies new answers into the journal, and wakes the items that waited for them. Only the lease holder may. */
export async function deliverAnswers(tx: Tx, runId: string): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const gate of await takeUnreadAnswers(tx, runId)) {
    const answer = await answerOf(tx, gate);
    await finishEntry(tx, runId, gate.path, guard(tx.vault, answer));
    await wakeItems(tx, runId, enclosingPaths(gate.path));
    answers.push(answer);
  }
  for (const path of await takeChangedPaths(tx, runId)) await wakeItems(tx, runId, enclosingPaths(path));
  return answers;
}
