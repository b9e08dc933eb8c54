import { describeDuration } from "../../../common/duration.js";
import { listOf } from "../../../common/words.js";
import { withNames } from "../../../planner/index.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import { outlineOf } from "../../../workflow/analysis/outline.js";
import type { Effect } from "../../../workflow/catalog/action.js";
import { type CatalogAction, changesThings, reachesOthers } from "../../../workflow/catalog/index.js";
import { grantOf, taskOf } from "../../../workflow/format/agent-task.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { type Audience, expiryOf } from "../../../workflow/format/steps.js";
import { type Preview, previewOf, upcomingRuns } from "../../../workflow/preview/index.js";
import type { Context } from "../../context.js";
import { type Block, bullets } from "../../messages/card.js";
import { needsOf } from "../readiness/needs.js";
import { describeTime } from "./preview.js";
import { aboutCategories, aboutTheRest } from "./sorting-answers.js";

/** What an answer is drawn from. */
interface Facts {
  context: Context;
  definition: Definition;
  preview: Preview;
  /** The question, in lower case. */
  words: string;
  isOn: boolean;
}

/** What people ask whether it does: how they ask, the effects that count, and the verb. */
const ASKED: [RegExp, Effect[], string][] = [
  [/\b(?:delet|remov|trash|eras)/, ["deletes"], "delete anything"],
  [/\barchiv/, ["archives"], "archive anything"],
  [/\bforward/, ["forwards"], "forward anything"],
  [/\bpost/, ["posts"], "post anything"],
  [
    /\b(?:send|sent\b|repl[yi])|\b(?:it|you|this) e?mail\b/,
    ["sends", "forwards", "posts"],
    "send anything to other people",
  ],
  [/\blabel/, ["labels"], "label anything"],
];

function said(...lines: string[]): Block {
  return { lines: lines.filter(Boolean) };
}

function listed(heading: string, lines: string[]): Block[] {
  return bullets(heading, lines.map(withNames));
}

/** Everything that it may write with, an agent's tools included. */
function writesOf({ definition, context: { catalog } }: Facts): CatalogAction[] {
  const actions = callsOf(definition).flatMap((call) => {
    const tools = taskOf(call)?.tools;
    return tools ? tools.flatMap((tool) => grantOf(tool, catalog).actions) : (catalog.actions.get(call.action) ?? []);
  });
  return [...new Set(actions)].filter(changesThings);
}

function doneBy(actions: CatalogAction[]): string {
  return listOf([...new Set(actions.map(({ done, name }) => done ?? name))]);
}

function actionBlocks({ preview }: Facts): Block[] {
  return [...listed("Does without asking", preview.automatic), ...listed("Asks first", preview.asks)];
}

function reportLine({ preview }: Facts): string {
  return preview.reports ? `Its report: ${withNames(preview.reports)}` : "";
}

function askingSteps({ definition }: Facts): Audience[] {
  return outlineOf(definition).all.flatMap((node) =>
    (node.kind === "gate" && node.ask !== false) || node.kind === "approval" ? [node] : [],
  );
}

function aboutChanges(facts: Facts): Block[] {
  const writes = writesOf(facts);
  const isReported = Boolean(facts.definition.completion?.channel);
  if (writes.length === 0) return [said("No. It changes nothing: it only reads and reports.", reportLine(facts))];
  const verdicts = ASKED.filter(([asked]) => asked.test(facts.words)).map(([, counted, verb]) => {
    const doing = writes.filter(({ effects }) => effects?.some((effect) => counted.includes(effect)));
    if (doing.length > 0) return `Yes, things can be ${doneBy(doing)}.`;
    if (writes.some(({ serverInput }) => serverInput))
      return `It uses an outside tool, so I can't promise that it won't ${verb}.`;
    const unknown = writes.filter(({ effects }) => !effects);
    if (unknown.length > 0) return `Things can be ${doneBy(unknown)}, so I can't promise that it won't ${verb}.`;
    return `No, it doesn't ${verb}${isReported && counted.includes("posts") ? ", apart from its report" : ""}.`;
  });
  return [said(...verdicts, "This is all that it does:"), ...actionBlocks(facts), said(reportLine(facts))];
}

function aboutAudience(facts: Facts): Block[] {
  const { completion } = facts.definition;
  const isShared =
    writesOf(facts).some(reachesOthers) ||
    askingSteps(facts).some(({ approvers, channel }) => approvers?.length || channel);
  if (isShared)
    return [
      said(...facts.preview.shares.map(withNames), "It reaches only the people and places named here:"),
      ...actionBlocks(facts),
      said(reportLine(facts)),
    ];
  const isReported = completion?.channel || completion?.notify === "sns";
  return [
    isReported
      ? said("Others see only its report.", reportLine(facts))
      : said("Only you. It sends nothing to anyone else."),
  ];
}

function aboutAccess({ context, definition, preview }: Facts): Block[] {
  const services = needsOf(context, definition).flatMap(({ of: { integration } }) =>
    integration.builtIn ? [] : [integration.title],
  );
  const uses = services.length > 0 ? `It uses ${listOf([...new Set(services)])}.` : "It uses none of your accounts.";
  const watches = definition.trigger.type === "event" ? [`${preview.when}.`] : [];
  return [said(uses), ...listed("Reads and prepares", [...watches, ...preview.reads])];
}

function aboutTiming({ context, definition, preview, isOn }: Facts): Block[] {
  const now = context.now();
  const next = upcomingRuns(definition, now, 3)
    .map((at) => describeTime(at, definition, now))
    .join("; ");
  const ending = isOn
    ? next && `Next: ${next}.`
    : `It is not on${next ? `. If you turn it on now: ${next}.` : " yet."}`;
  return [said(`${withNames(preview.when)}.`, ending)];
}

function aboutConsent(facts: Facts): Block[] {
  const { asks, automatic } = facts.preview;
  const verdict =
    asks.length === 0
      ? "No. Once it is on, it runs without asking."
      : automatic.length === 0
        ? "Yes, it asks first."
        : "For some things.";
  return [said(verdict), ...actionBlocks(facts)];
}

function aboutSilence(facts: Facts): Block[] {
  if (facts.preview.asks.length === 0) return [said("It asks no questions, so nothing waits for an answer.")];
  const waits = askingSteps(facts).map(expiryOf);
  const lengths = [...new Set(waits.length > 0 ? waits : [expiryOf({})])].map((ms) => describeDuration(ms));
  return [
    said(
      `What it asked about is not done. I send a reminder, and the question closes after ${listOf(lengths, "or")}. Later runs go on as usual.`,
    ),
  ];
}

function aboutPast({ definition: { trigger }, preview }: Facts): Block[] {
  const watches = trigger.type === "event" || trigger.type === "webhook";
  const opening = watches
    ? "It starts only on what arrives after you turn it on."
    : preview.reads.length > 0
      ? "It takes only what is described here:"
      : "No. It reads nothing.";
  return [said(opening), ...listed("Reads and prepares", preview.reads)];
}

function aboutUndoing(facts: Facts): Block[] {
  const writes = writesOf(facts);
  // Only what was done to a sorted item is kept for undoing.
  const onItems = callsOf(facts.definition).flatMap(({ node, action }) => (node.kind === "action" ? [] : [action]));
  const isUndoable = ({ undo, name }: CatalogAction): boolean => undo !== undefined && onItems.includes(name);
  const kinds = (wanted: boolean): string =>
    listOf(
      writes.filter((action) => isUndoable(action) === wanted).map(({ done, name }) => done ?? name),
      "or",
    );
  return [
    said(
      writes.length === 0 ? "It changes nothing, so there is nothing to undo." : "",
      kinds(true) && `Say “undo the last run” to take back what was ${kinds(true)}.`,
      kinds(false) && `I can't take back what was ${kinds(false)}.`,
      "You can turn it off at any time.",
    ),
  ];
}

function aboutModel({ context, definition }: Facts): Block[] {
  const needs = needsOf(context, definition);
  const state = context.model
    ? "This server has one, and what those steps read is sent to it."
    : "This server has none.";
  if (needs.some(({ of }) => of.needsModel)) return [said(`Yes, it needs a model. ${state}`)];
  const benefits =
    outlineOf(definition).all.some(({ kind }) => kind === "classify") ||
    needs.some(({ of }) => of.integration.usesModel);
  return [
    said(
      benefits
        ? `It works without a model, and uses one to sort or write if there is one. ${state}`
        : "No, it uses no model.",
    ),
  ];
}

/** Undefined where the definition has nothing on the topic. */
const ANSWERS = {
  changes: aboutChanges,
  audience: aboutAudience,
  access: aboutAccess,
  timing: aboutTiming,
  consent: aboutConsent,
  silence: aboutSilence,
  past: aboutPast,
  undo: aboutUndoing,
  model: aboutModel,
  category: (facts) => aboutCategories(facts, facts.words),
  rest: ({ definition }) => aboutTheRest(definition),
} satisfies Record<string, (facts: Facts) => Block[] | undefined>;

export type Topic = keyof typeof ANSWERS;

/** What a definition says on a topic. */
export function answerBlocks(topic: Topic, asked: Omit<Facts, "preview">): Block[] | undefined {
  const blocks = ANSWERS[topic]({ ...asked, preview: previewOf(asked.definition, asked.context.catalog) });
  return blocks?.filter(({ lines }) => lines.length > 0);
}
