import { ActionError } from "../../common/errors.js";
import { canonical, isObject, type JsonObject } from "../../common/json.js";
import { wasReversed } from "../../store/runs/watched.js";
import { readMemo } from "../../store/workflows/memos.js";
import type { WrittenCall } from "../../workflow/analysis/calls.js";
import { ASK_REASONS, type Chooser, reasonToAsk } from "../../workflow/asking/consent.js";
import { type Answer, APPROVAL_OPTIONS, answererOf } from "../../workflow/asking/question.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import type { Item } from "../../workflow/item.js";
import { isFinished, replay, type Site } from "../passes/journal.js";
import { AWAITING_ANSWER, done, failed, type Outcome, type Stopped } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";
import { answerSite, ask, unanswered, wasAsked } from "../questions/ask.js";
import { awaitPeople } from "../questions/canvassing.js";
import { applyGrant, grantOffer } from "../questions/grants.js";
import { settleDoubt } from "../recovery/doubt.js";
import { handOver, settle } from "../recovery/half-done.js";
import { isAskedElsewhere } from "./asking-once.js";
import { type Attempt, questionAbout } from "./attempt.js";
import { parseInput, previewOutput, resolveInput } from "./call-input.js";
import { execute } from "./execute.js";
import { onceKey } from "./invoke.js";
import { itemPointedAt, subjectOf } from "./subject.js";

export interface Use {
  site: Site;
  call: WrittenCall;
  item?: Item;
  chosenBy?: Chooser;
  /** What the person who chose it rewrote. */
  edits?: JsonObject | undefined;
}

const APPROVAL = "approval";

/** Carries one use of an action as far as it can go, which for some includes waiting for people or for a time. */
export async function perform(pass: Pass, scope: Scope, use: Use, onceDone?: () => void): Promise<Outcome> {
  const entry = pass.journal.get(use.site.path);
  const wasFinished = entry !== undefined && isFinished(entry);
  const outcome = await makeCall(pass, scope, use);
  if (pass.run.dryRun) return outcome;
  if (outcome.kind === "done" && !wasFinished) onceDone?.();
  const traits = pass.runtime.catalog.actions.get(use.call.action);
  if (traits?.later) return complete(pass, scope, use, traits, outcome);
  if (outcome.kind !== "done" || !traits?.waitsForPeople) return outcome;
  return awaitPeople(pass, use.site, outcome.output as JsonObject);
}

/** Makes the call that completes the first when its time has come, or else leaves it to be made without the run. */
async function complete(pass: Pass, scope: Scope, use: Use, action: CatalogAction, first: Outcome): Promise<Outcome> {
  const { journal, runtime } = pass;
  const { later } = action;
  const entry = journal.get(use.site.path);
  if (!later || !entry || first.kind === "parked") return first;
  const due = first.kind === "done" && isObject(first.output) ? later.due(first.output) : undefined;
  if (!due) {
    // An attempt that failed may have done its work all the same.
    if (first.kind === "done" && entry.attempts === 1) settle(pass, use.site);
    else handOver(pass, use.site);
    return first;
  }
  const params = later.params(parseInput(action, journal.read(entry.input) as JsonObject));
  const site = { ...use.site, path: `${use.site.path}/later` };
  // The journal's time is corrected after a jump of the clock, so that a length of time stays as long.
  const waiting = journal.get(site.path);
  const at = (due.keepsLength && waiting?.status === "waiting" && waiting.wakeAt) || due.at;
  if ((!waiting || waiting.status === "waiting") && at > runtime.sureNow()) {
    journal.put(site, { status: "waiting", wakeAt: at, input: params });
    return { kind: "parked", wakeAt: at, busy: false };
  }
  // Whatever allowed the first call allowed this one.
  const call = { node: use.call.node, at: use.call.at, action: later.action, params };
  const ending = await makeCall(pass, scope, { site, call, chosenBy: "person" });
  if (ending.kind === "done") settle(pass, use.site);
  else if (ending.kind !== "parked") handOver(pass, use.site);
  return ending.kind === "done" ? first : ending;
}

/** Consent, intent, the call, and what follows a failure. */
async function makeCall(pass: Pass, scope: Scope, use: Use): Promise<Outcome> {
  const { journal, runtime } = pass;
  const { site, call, item } = use;
  const entry = journal.get(site.path);
  if (entry && isFinished(entry)) return replay(journal, entry);
  if (entry?.status === "retrying" && (entry.wakeAt ?? 0) > runtime.now()) {
    return { kind: "parked", wakeAt: entry.wakeAt, busy: true };
  }
  const action = runtime.catalog.actions.get(call.action);
  if (!action) return journal.note(site, failed(`The action ${call.action} is not installed.`));

  let attempt: Attempt;
  try {
    const shownInput = entry
      ? (journal.read(entry.input) as JsonObject)
      : await pass.withRoom(() => ({ ...resolveInput(call, action, scope.roots, item), ...use.edits }));
    if (!entry) {
      // The limit is against runaway work, which a person's own answers are not.
      if (use.chosenBy !== "person") pass.spendOperation();
      journal.put(site, { status: "running", attempts: 0, input: shownInput });
    }
    attempt = {
      site,
      call,
      action,
      item,
      subject: item || action.risk === "read" ? undefined : subjectOf(shownInput, scope.roots),
      hidden: action.hidesItem ? itemPointedAt(shownInput, scope.roots) : undefined,
      shownInput,
      input: parseInput(action, shownInput),
      attempts: entry?.attempts ?? 0,
    };
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    return journal.note(site, failed(error.message));
  }

  const held =
    (await alreadyDone(pass, attempt)) ??
    (entry || use.chosenBy === "person" ? undefined : await takenBack(pass, attempt)) ??
    (await settleDoubt(pass, attempt, entry)) ??
    (await seekConsent(pass, scope, attempt, use));
  if (held) return journal.note(site, held);
  const approval = approvalAt(pass, site);
  const outcome = await execute(pass, withEdits(pass, attempt, approval?.edits));
  // A rules step counts its own items.
  if (outcome.kind === "done" && approval?.chosenBy === "rule" && !item) pass.run.counts.memory += 1;
  return outcome;
}

/** Who approved the call at this site, if it needed that: a person, or a grant, which counts as a rule. */
export function approvalAt(pass: Pass, site: Site): Extract<Answer, { status: "decided" }> | undefined {
  const answer = pass.journal.outputAt(answerSite(site, APPROVAL).path) as Answer | undefined;
  return answer?.status === "decided" ? answer : undefined;
}

/** The journal takes the edited input, so that history, retries and undo all see what ran. */
function withEdits(pass: Pass, attempt: Attempt, edits: JsonObject | undefined): Attempt {
  const shownInput = { ...attempt.shownInput, ...edits };
  if (!edits || canonical(shownInput) === canonical(attempt.shownInput)) return attempt;
  pass.journal.put(attempt.site, { status: "running", input: shownInput });
  return { ...attempt, shownInput, input: parseInput(attempt.action, shownInput) };
}

async function alreadyDone(pass: Pass, attempt: Attempt): Promise<Outcome | undefined> {
  const key = onceKey(attempt);
  const output = key && (await pass.commit((tx) => readMemo(tx, pass.run.workflowId, key)));
  // An old result has lost its title.
  return output
    ? done({ title: attempt.input.title ?? null, ...(output as JsonObject), already_done: true })
    : undefined;
}

async function takenBack({ runtime, run }: Pass, { action, item, hidden }: Attempt): Promise<Outcome | undefined> {
  const [target, withheld] = [hidden ?? item, action.reversal?.withheld];
  if (!target || !withheld) return undefined;
  const isBack = await runtime.store.read((tx) => wasReversed(tx, run.ownerId, target, action.name));
  return isBack ? done(withheld(target)) : undefined;
}

export function unapproved(answer: Answer): Stopped | undefined {
  if (answer.status === "expired") return unanswered(answer);
  return answer.option === "approve"
    ? undefined
    : {
        kind: "stopped",
        cause: "rejected",
        error: `${answererOf(answer)} rejected it${answer.reason ? `: ${answer.reason}` : "."}`,
      };
}

/** Undefined means that the call may go ahead. */
async function seekConsent(
  pass: Pass,
  scope: Scope,
  attempt: Attempt,
  { chosenBy }: Use,
): Promise<Outcome | undefined> {
  const { site, call, action } = attempt;
  // A dry run writes nothing, and shows what a real event would lead to.
  const started = pass.run.dryRun && action.risk !== "read" ? undefined : (scope.roots("trigger") as JsonObject);
  const reason = reasonToAsk(call, action, {
    definition: pass.definition,
    catalog: pass.runtime.catalog,
    chosenBy,
    started,
  });
  const approval = answerSite(site, APPROVAL);
  // Every other reason is one that always asks.
  const grant = reason === "outside_write" && !wasAsked(pass, approval) ? grantOffer(pass, attempt) : undefined;
  if (grant) await applyGrant(pass, approval, grant);
  if (pass.run.dryRun && (reason || action.risk !== "read")) {
    return {
      ...done({ ...previewOutput(action), would_ask: reason !== undefined && !wasAsked(pass, approval) }),
      previewed: true,
    };
  }
  if (!reason) return undefined;
  if (!wasAsked(pass, approval) && chosenBy !== "person" && (await isAskedElsewhere(pass, scope, attempt)))
    return done({ already_asked: true });
  const message = `I'm asking because ${ASK_REASONS[reason]}.`;
  const answer = ask(
    pass,
    approval,
    questionAbout(attempt, { kind: "approval", message, options: APPROVAL_OPTIONS, grant }),
  );
  return answer ? unapproved(answer) : AWAITING_ANSWER;
}
