import { Refusal } from "../../common/errors.js";
import { called, quote, uncapitalize } from "../../common/words.js";
import { readSchedule } from "../../language/when/index.js";
import { allFitting, bestFitting, isPronoun } from "../../planner/manage/names.js";
import { describeInstant } from "../../schedule/wording.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import { describeTrigger } from "../../workflow/preview/index.js";
import { workflowAsSeenBy } from "../people/rights.js";
import { sayAway, sayBack } from "../questions/talk/away.js";
import { activityCard, statusBlocks } from "../runs/cards/activity.js";
import { offerUndo, sayWhy } from "../runs/talk/corrections.js";
import { sayWeeklyNote } from "../weekly/talk.js";
import { versionOf } from "../workflows/drafting/drafts.js";
import { nextRunShown } from "../workflows/state.js";
import { runNow, showWorkflow, tryNow, turnOn } from "../workflows/talk/actions.js";
import { fitsInView } from "../workflows/talk/edits.js";
import { askToDelete, pauseUntil } from "../workflows/talk/pausing.js";
import { sizeUp } from "../workflows/talk/planning.js";
import { helpCard } from "./cards/help.js";
import { showRuns, VIEWS } from "./commands.js";
import { type Blanks, type Intent, readIntents } from "./intents.js";
import { pastPeriod } from "./periods.js";
import { settle, workflowsOf } from "./subject.js";
import type { Turn } from "./turn.js";

/** "Delete mail from Kim" is a chore, however much it is like a workflow's name. Such a name has a colon. */
const ORDER_FOR_MAIL =
  /^(?!.*(?:: |workflow|chore|rule)).*\b(?:delete|trash|bin|snooze|get rid of) (?:\w+ ){0,2}(?:e?mails?|newsletters?) (?:from|older|with|that|about)\b|^(?:please )?(?:delete|trash|bin|snooze|get rid of) (?!the\b)(?:\w+ ){0,3}(?:e?mails?|newsletters)[.!]?$/i;

interface Handler {
  /** When no workflow is named. */
  plain?(turn: Turn, blanks: Blanks): Promise<void>;
  /** With the workflow that is named, or else the one in view. */
  on?(turn: Turn, workflow: Workflow, blanks: Blanks): Promise<void> | void;
  /** These words hardly ever open a chore, so a name that fits nothing is reported. */
  insists?: boolean;
}

async function showActivity(turn: Turn, { when }: Blanks, onlyFailures: boolean): Promise<void> {
  const period = pastPeriod(when, { now: turn.context.now(), timezone: turn.timezone });
  if (!period)
    throw new Refusal(
      "invalid",
      "I can look at today, yesterday, a weekday, this week, last week or “the last 30 days”.",
    );
  turn.show(await turn.context.store.tx((tx) => activityCard(tx, turn.caller, period, onlyFailures)));
}

async function showKind(turn: Turn, { name = "" }: Blanks): Promise<void> {
  const matches = allFitting(name, await workflowsOf(turn));
  const [only, another] = matches;
  if (!only) return turn.say(`None of your workflows matches ${quote(name, 60)}. Say “list” to see them all.`);
  if (!another) turn.focus(only);
  const blocks = await turn.context.store.tx((tx) => statusBlocks(tx, turn.caller, matches));
  turn.show({ summary: `Your ${name}`, blocks });
}

async function sayNextRun(turn: Turn, workflow: Workflow): Promise<void> {
  const { context } = turn;
  const { name, status, resumeAt, issue, liveVersion } = workflowAsSeenBy(turn.caller.user, workflow);
  const time = (at: number): string => describeInstant(at, turn.timezone, context.now());
  const next = await context.store.read((tx) => nextRunShown(tx, workflow));
  if (next !== null) return turn.say(`${called(name)} runs next on ${time(next)}.`);
  if (resumeAt !== null) return turn.say(`${called(name)} is paused until ${time(resumeAt)}.`);
  if (issue) return turn.say(`${called(name)} has stopped. ${issue.message}`);
  if (status !== "active")
    return turn.say(`${called(name)} is ${status === "draft" ? "a draft" : "off"}, so no run is planned.`);
  const { definition } = await context.store.tx((tx) => versionOf(tx, workflow, liveVersion));
  turn.say(
    `${called(name)} has no run planned. It is set to run: ${uncapitalize(describeTrigger(definition, context.catalog))}.`,
  );
}

async function tryOut(turn: Turn, workflow: Workflow): Promise<void> {
  await tryNow(turn, workflow);
  turn.say(`Trying ${called(workflow.name)} as a dry run, which changes nothing.`);
}

/** What each intent in intents.ts does. */
const HANDLERS: Record<Intent, Handler> = {
  help: { plain: async (turn) => turn.show(helpCard(turn.context.catalog, turn.commandPrefix)) },
  away: { plain: (turn, { when }) => sayAway(turn, when) },
  back: { plain: sayBack },
  noteOff: { plain: (turn) => sayWeeklyNote(turn, false) },
  noteOn: { plain: (turn) => sayWeeklyNote(turn, true) },
  pending: { plain: (turn) => VIEWS.pending(turn) },
  rules: { plain: (turn) => VIEWS.rules(turn) },
  why: { plain: sayWhy },
  undo: { plain: offerUndo },
  failures: { plain: (turn, blanks) => showActivity(turn, blanks, true) },
  runs: { plain: (turn, blanks) => showActivity(turn, blanks, false), on: showRuns },
  next: { on: sayNextRun, insists: true },
  list: { plain: (turn) => VIEWS.list(turn) },
  kinds: { plain: showKind },
  show: { on: showWorkflow },
  pause: { on: (turn, workflow, { when }) => pauseUntil(turn, workflow, when), insists: true },
  resume: {
    // A draft is shown first, since turning it on is agreeing to its preview.
    on: (turn, workflow) =>
      workflow.liveVersion === null
        ? showWorkflow(turn, workflow)
        : turnOn(turn, workflow, { version: workflow.liveVersion }),
    insists: true,
  },
  trial: { on: tryOut },
  run: { on: (turn, workflow) => runNow(turn, workflow) },
  remove: { on: askToDelete, insists: true },
};

/** "The PR digest" can be a workflow's name. "Archiving newsletters" and "my lights at 11pm" cannot. */
function looksLikeName(turn: Turn, name: string): boolean {
  const isTimed = readSchedule(name, { now: turn.context.now(), timezone: turn.timezone }).kind !== "none";
  return /^(the|my|our)( \S+){1,3}$/i.test(name) && !isTimed;
}

/** Takes a message that asks about workflows, or starts, stops or deletes one. `picked` is the answer to "which one?". */
export async function tryManaging(turn: Turn, text: string, picked?: Workflow): Promise<boolean> {
  const readings = readIntents(text);
  const workflows = readings.length > 0 ? await workflowsOf(turn) : [];
  const namesPart = readings.some(
    ({ intent, name = "it", when }) => (intent === "remove" || intent === "pause") && !isPronoun(name) && !when,
  );
  // "Remove the approval" and "stop forwarding it" are about one part of the workflow in view.
  if (namesPart && !picked && !turn.memory.request && (await fitsInView(turn, text))) return false;
  for (const { intent, ...blanks } of readings) {
    const { plain, on } = HANDLERS[intent];
    const { name = "it" } = blanks;
    // In "silence for an hour in #help means…", the words after the verb are no length of time.
    if (/<?[#@]\w/.test(blanks.when ?? "")) continue;
    // "What meetings do I have?" is about the calendar, unless it is about workflows.
    if (intent === "kinds" && (await sizeUp(turn, text)).oneOff) continue;
    // A workflow of their own may be called "Weekly summary".
    if ((intent === "noteOff" || intent === "noteOn") && blanks.name && bestFitting(name, workflows).length > 0)
      continue;
    if (plain && (!on || !blanks.name)) return plain(turn, blanks).then(() => true);
    if (ORDER_FOR_MAIL.test(text)) continue;
    const named = isPronoun(name) ? undefined : bestFitting(name, workflows);
    if (named?.length === 0) continue;
    const workflow = picked ?? settle(turn, text, workflows, named);
    if (workflow) {
      turn.focus(workflow);
      await on?.(turn, workflow, blanks);
    }
    return true;
  }
  const { name } = readings.find(({ intent }) => HANDLERS[intent].insists) ?? {};
  if (name && /^(everything|all|them all|all( of)? my (workflows|chores))$/i.test(name) && !turn.memory.request) {
    turn.say("Nothing changed. I take them one at a time, so name one, or use these buttons.");
    return VIEWS.list(turn).then(() => true);
  }
  if (!name || !looksLikeName(turn, name) || turn.memory.request) return false;
  throw new Refusal(
    "not_found",
    `You have no workflow called ${quote(name.replace(/^\S+ /, ""))}. Say “list” to see them.`,
  );
}
