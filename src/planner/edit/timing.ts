/** When a workflow runs, and what starts it. */

import { asText, type JsonObject } from "../../common/json.js";
import { says } from "../../language/patterns.js";
import { isWithin } from "../../language/tokens.js";
import { answerSchedule, isSameTiming, readSchedule, reviseSchedule } from "../../language/when/index.js";
import type { Timing } from "../../schedule/timing.js";
import { describeZone } from "../../schedule/zone-names.js";
import { asksByOwnClock, atHourOfAsking } from "../../workflow/asking/own-clock.js";
import type { Comparison } from "../../workflow/format/steps.js";
import { eventOrigin, type Origin, withOrigins } from "../check/sources.js";
import { without } from "../grammar/message/talk.js";
import type { Lexicon, Source } from "../lexicon.js";
import { allOf, anyOf, type Chore, type Node, nodesOf, type Test, type When } from "../tree.js";
import { COMPLAINT, type Editing, type Editor, unbound } from "./editing.js";

/** The edit with all that is already read, and all that is quoted, blanked out. */
function unreadText({ scan, text }: Editing): string {
  const read = scan.tokens.filter((token) => !scan.isFree(token) || token.kind === "quote");
  // "Again at 2pm" is a further time, as the schedule reader takes "also" to be.
  return without(text, read).replace(/\bagain(?= (at|on)\b)/i, "also ");
}

/** What a chore does with its items, free of where they came from. */
function actionsIn(nodes: Node[], lexicon: Lexicon): Node[] {
  return nodes.flatMap((node): Node[] => {
    if (node.kind === "judge") {
      const categories = node.categories.filter(
        ({ name, steps }) => steps.length > 0 || !/^(ambiguous|something else)$/.test(name),
      );
      return [
        {
          kind: "judge",
          spans: [],
          categories: categories.map((each) => ({ ...each, steps: actionsIn(each.steps, lexicon) })),
          ...(node.offers?.some((offer) => typeof offer === "string") && {
            offers: node.offers.filter((offer) => typeof offer === "string" && offer !== "skip"),
          }),
        },
      ];
    }
    if (node.kind === "where" || node.kind === "each")
      return node.written?.id === "cut_short" ? [] : actionsIn(node.steps, lexicon);
    if (node.kind === "opaque" && node.written.action === "approval")
      return [{ kind: "ask", who: [node.written.approvers ?? []].flat().map(asText), spans: [] }];
    const verb = node.kind === "do" ? lexicon.verb(node.verb) : undefined;
    if (node.kind === "do" && verb?.derives)
      return verb.rank === 3 ? [{ kind: "derive", verb: verb.name, params: {}, spans: [] }] : [];
    return node.kind === "do" && verb ? [unbound(node, verb.carries, true)] : node.kind === "wait" ? [node] : [];
  });
}

/** The tests that a chore has on its items, for when these are found at another path. */
function testsOf({ when, steps }: Chore, origin: Origin | undefined, path: string): Test | undefined {
  const filters = [
    when.kind === "written" ? when.trigger.filter : undefined,
    ...nodesOf(steps, "opaque").map(({ written }) => written.where),
    ...nodesOf(steps, "each").flatMap((each) =>
      nodesOf(each.steps, "where").map(({ test }) => "written" in test && test.written),
    ),
  ];
  const written = filters.flatMap((filter) => {
    const moved = JSON.stringify(filter || null).replace(/"(?:trigger\.payload|item)\./g, `"${path}.`);
    return filter && !/\.(added|changed|columns)"/.test(moved) ? [{ written: JSON.parse(moved) as Comparison }] : [];
  });
  const { from, label } = origin?.params ?? {};
  const senders = asText(from)
    .split(/, */)
    .filter(Boolean)
    .map((value): Test => ({ field: "sender", op: "is", value }));
  const labelled: Test | undefined =
    label === "starred"
      ? { field: "starred", op: "is", value: true }
      : label
        ? { field: "label", op: "is", value: label }
        : undefined;
  return allOf(...written, anyOf(...senders), labelled);
}

/** Starts the same work from another source. Its tests come along when the items are of the same kind. */
export function rebase({ chore, lexicon }: Editing, when: When, source: Source, params: JsonObject = {}): void {
  const origin = withOrigins(chore, lexicon).find((each) => each.origin)?.origin ?? eventOrigin(chore, lexicon);
  const isAlike = origin?.source.of?.integration === source.of?.integration;
  const kept = Object.entries(isAlike ? (origin?.params ?? {}) : {}).filter(
    ([name]) => name === "query" || source.inputs?.[name],
  );
  const own = { ...Object.fromEntries(kept), ...params };
  const test = isAlike
    ? testsOf(chore, origin, source.role === "event" && !source.entries ? "trigger.payload" : "item")
    : undefined;
  const work = actionsIn(chore.steps, lexicon);
  const body: Node[] = test ? [{ kind: "where", test, steps: work, otherwise: [], spans: [] }] : work;
  chore.when = when.kind === "event" ? { ...when, params: own } : when;
  chore.steps =
    source.role === "read"
      ? [{ kind: "read", source: source.name, params: own, spans: [] }, ...body]
      : source.entries
        ? [{ kind: "each", steps: body, spans: [] }]
        : body;
  delete chore.settings.mcp_tools;
}

function twinOf({ of }: Source, role: Source["role"], { sources }: Lexicon): Source | undefined {
  const twins = sources.filter((source) => source.role === role && of && source.of?.integration === of.integration);
  return twins.find(({ entries }) => entries) ?? twins.find(({ said }) => !said) ?? twins[0];
}

/** "As they arrive" moves a scheduled chore to its source's event. */
export const unschedule: Editor = (editing) => {
  const { chore, scan, lexicon } = editing;
  const read = withOrigins(chore, lexicon).find(({ origin }) => origin?.source.role === "read")?.origin;
  const source = read && twinOf(read.source, "event", lexicon);
  const match =
    source &&
    scan.take(
      "[not on a schedule] (as|when|whenever [soon as] they|it|mail|email|one (arrive|happen, come [in]), right away, immediately|instantly, in real time)",
    );
  if (source && match) rebase(editing, { kind: "event", source: source.name, params: {}, spans: [] }, source);
};

/** Moves a question by each person's own clock to the hour of `timing`, and gives the timing to run by. */
function askAt(timing: Timing, params: JsonObject, startsEarly: boolean): Timing {
  const [, minute = "", hour, days] = (timing.type === "cron" && /^(\d+) (\d+) (.*)$/.exec(timing.schedule)) || [];
  if (!days) delete params.ask_at;
  else params.ask_at = `today ${hour}:${minute.padStart(2, "0")}`;
  return days && startsEarly && timing.type === "cron" ? { ...timing, schedule: `0 0 ${days}` } : timing;
}

/** "Make it 9", "skip Fridays". A workflow that ran by hand or on an event can be given a schedule. */
export const retime: Editor = (editing) => {
  const { chore, scan, request, questions, notes, lexicon } = editing;
  if (chore.when.kind !== "written") return;
  const { trigger } = chore.when;
  const written = trigger.type === "cron" || trigger.type === "schedule" ? trigger : undefined;
  const local = nodesOf(chore.steps, "do").find(({ params }) => asksByOwnClock(params))?.params;
  const early = written && local && atHourOfAsking(written, local);
  const current = early ?? written;
  const event = eventOrigin(chore, lexicon);
  const twin = event && twinOf(event.source, "read", lexicon);
  if (
    event &&
    (!twin ||
      !scan.find("every|each|daily|weekly|hourly|monthly|weekdays|mondays|tuesdays|wednesdays|thursdays|fridays|once"))
  )
    return;
  const denial = event ? scan.find("not when|whenever|as|every|each ... &($, <stop>|<comma>|but)") : undefined;
  const denied = denial
    ? scan.tokens.slice(
        denial.start,
        denial.start +
          1 +
          Math.max(
            scan.tokens
              .slice(denial.start + 1)
              .findIndex(({ kind, word }) => kind === "stop" || kind === "comma" || word === "but"),
            0,
          ),
      )
    : [];
  scan.use(denied);
  // In "raise the threshold to 2000" the number is no year.
  if (scan.find("threshold|limit|minimum|maximum|amount ... <number>") && !scan.find("<clock>|$weekday|every")) return;
  const text = unreadText(editing);
  const context = { now: request.now, timezone: current ? (current.timezone ?? "UTC") : request.timezone };
  const answers = [...(request.earlier?.schedule ?? []), request.answers?.schedule ?? []].flat();
  const fresh =
    answers.length > 0
      ? answerSchedule(text, answers.at(-1) ?? "", context, answers.slice(0, -1))
      : readSchedule(text, context);
  const read = current ? reviseSchedule(current as Timing, text, context, answers) : fresh;
  const others = read.kind === "none" ? [] : scan.unread().filter((token) => !isWithin(token, read.spans));
  // In "also post it in #ops on Fridays" the days are those of one step, and a workflow has one schedule for all.
  const isOfStep = editing.adds && !scan.find("and") && says(others, "<channel>|<person>|<address>|<quote>");
  // "Only on weekdays" narrows an event, and asks for no batch at a time of Errand's choosing.
  const narrows = event && scan.find("only|not|except|skip") && !scan.find("<clock>|every|once|instead");
  if (read.kind === "none" || isOfStep || narrows) {
    scan.release(denied);
    return;
  }
  scan.use(scan.tokens.filter((token) => isWithin(token, read.spans)));
  if (read.kind === "unclear") {
    questions.push({ field: "schedule", text: read.question, choices: read.choices });
    return;
  }
  if (current && isSameTiming(current, read.timing)) return;
  notes.push(...read.assumptions);
  if (context.timezone !== request.timezone && read.timing.timezone === context.timezone)
    notes.push(`Times are in ${describeZone(context.timezone)}, as they were.`);
  const kept = {
    ...(current?.missed && { missed: current.missed }),
    ...(trigger.filter && !twin && { filter: trigger.filter }),
  };
  const timing = local ? askAt(read.timing, local, early !== undefined) : read.timing;
  const when: When = { kind: "written", trigger: { ...timing, ...kept }, spans: [] };
  if (twin) rebase(editing, when, twin);
  else chore.when = when;
};

/** "9 is too early" only gives the reason for what follows, so its time is not one to run at. */
export const passComplaints: Editor = ({ scan }) => {
  const match = scan.find(COMPLAINT);
  if (match && scan.unread().some((token) => !match.tokens.includes(token))) scan.use(match.tokens);
};
