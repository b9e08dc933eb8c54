/** An edit by the model: it sees the workflow's nodes by id, and keeps, drops or adds. */

import { asText, type Json, type JsonObject } from "../../common/json.js";
import { clip, quote } from "../../common/words.js";
import { isWithin } from "../../language/tokens.js";
import { readSchedule, reviseSchedule } from "../../language/when/index.js";
import type { Timing } from "../../schedule/timing.js";
import type { Definition } from "../../workflow/format/definition.js";
import { eventOrigin, readOrigin } from "../check/sources.js";
import { lift } from "../compile/lift.js";
import { freshId, redirect } from "../edit/editing.js";
import { allNodes, bodiesOf, type Chore, type Node, nodesOf, rewrite } from "../tree.js";
import { asidesOf, guard, startsOf, timeText } from "./chores.js";
import { spansFor } from "./coverage.js";
import { partFor, type Reading } from "./excerpts.js";
import { groundedText } from "./grounding.js";
import { type Building, type Keeper, nodesFor } from "./nodes.js";
import { paramsFor } from "./params.js";
import { paramOf, type Reply, reject } from "./reply.js";

/** The warning that a read was cut short is Errand's own, and no part of what the person asked for. */
const isOwn = ({ written }: Node): boolean => written?.id === "cut_short";

function idsOf({ steps }: Chore): Map<Node, string> {
  return new Map(allNodes(steps.filter((node) => !isOwn(node))).map((node, at) => [node, `n${at + 1}`]));
}

export function outline(current: Definition): JsonObject {
  const chore = lift(current);
  const ids = idsOf(chore);
  const brief = (value: unknown): string =>
    clip(
      JSON.stringify(value)
        .replace(/\{"\$ref":"([^"]*)"[^{}]*\}/g, "<$1>")
        .replace(/"|trigger\.payload\./g, ""),
      160,
    );
  const shown = (nodes: Node[]): Json[] =>
    nodes
      .filter((node) => ids.has(node))
      .map((node) => {
        const [steps = [], otherwise = []] = node.kind === "judge" ? [bodiesOf(node).flat()] : bodiesOf(node);
        const about =
          node.kind === "where"
            ? node.test
            : node.kind === "judge"
              ? node.categories.map(({ name }) => name)
              : node.kind === "wait"
                ? node.length
                : node.written;
        const is = node.kind === "do" ? `${node.verb} ${brief(node.params)}` : `${node.kind} ${brief(about)}`;
        return {
          id: ids.get(node) ?? "",
          is,
          ...(steps[0] && { steps: shown(steps) }),
          ...(otherwise[0] && { otherwise: shown(otherwise) }),
        };
      });
  const { filter, ...trigger } = current.trigger;
  return {
    when: brief(trigger),
    steps: [...(filter ? [{ id: "filter", is: `only if ${brief(filter)}` }] : []), ...shown(chore.steps)],
  };
}

/** Kept steps still read the list that they were written for, so a new test around them hands them its own. */
function rewire(nodes: Node[], chore: Chore, reading: Reading, outer?: string): void {
  let list = outer;
  for (const node of nodes) {
    const holdsKept = !node.written && allNodes([node]).some(({ written }) => written);
    if (holdsKept && list && (node.kind !== "where" || node.otherwise.some(({ written }) => written)))
      reject(`Kept steps can't go under a new ${node.kind} here. Drop them, and write them anew.`);
    if (holdsKept && list && node.kind === "where") {
      node.id = freshId("matching", chore);
      node.steps = redirect(node.steps, list, node.id);
    }
    // A judge's calls become rules, which have no ids.
    for (const { written } of holdsKept && node.kind === "judge" ? bodiesOf(node).flat() : []) delete written?.id;
    const isList =
      node.kind === "do" ? readOrigin(node, reading.lexicon) || node.verb === "data.merge_lists" : node.written?.filter;
    if (isList) list = asText(node.written?.id);
    const inner = node.kind === "each" ? undefined : (node.kind === "where" && node.id) || list;
    for (const body of bodiesOf(node)) rewire(body, chore, reading, inner);
  }
}

export function edited(reply: Reply, current: Definition, given: Reading): Chore {
  const { lexicon, request, tokens } = given;
  const chore = lift(current);
  const ids = idsOf(chore);
  const [{ when, steps } = reject("An edit is one chore."), another] = reply.chores;
  if (another) reject("An edit is one chore.");
  const [kept, dropped] = [new Set<Node>(), new Set<Node>()];
  const keep: Keeper = (said, hand, part) => {
    const node = [...ids].find(([, id]) => id === said.use)?.[0];
    if (!node && said.use !== "filter") reject(`The workflow has no node ${quote(said.use)}.`);
    if (said.kind === "drop") {
      if (part.words.length === 0) reject(`To drop ${said.use}, quote the words that ask for it.`);
      part.used.push(
        ...part.words.filter(({ value }) =>
          JSON.stringify(node ?? current.trigger)
            .toLowerCase()
            .includes(value.toLowerCase()),
        ),
      );
      chore.spans.push(...spansFor(part, { negation: 2 }));
      if (node) dropped.add(node);
      else if (chore.when.kind === "written") delete chore.when.trigger.filter;
    }
    if (said.kind === "drop" || !node) return [];
    if (kept.has(node)) reject(`${said.use} is kept twice.`);
    kept.add(node);
    const entry = node.kind === "do" ? (lexicon.source(node.verb) ?? lexicon.verb(node.verb)) : undefined;
    if (said.params.length > 0) {
      if (!entry || node.kind !== "do") reject(`${said.use} has no params to change. Drop it, and write it anew.`);
      const text = "carries" in entry && paramOf(said, "text");
      const [params = {}, more] = paramsFor(said, entry, hand, part);
      if (text) params[entry.carries ?? ""] = groundedText(text, hand, part);
      if (more || /\{\{@/.test(JSON.stringify(params))) reject(`Drop ${said.use}, and write it anew.`);
      Object.assign(node.params, params);
      // The audience of a changed step is checked as that of a new one is.
      node.spans = spansFor(part, { entry, negation: 1 });
    }
    if (entry && "gives" in entry) Object.assign(hand, { kind: entry.gives, result: undefined });
    else if (entry?.makes ?? entry?.derives) hand.result = entry.makes ? ["@url"] : [];
    const inner = nodesFor(said.steps, { ...hand }, building);
    if (node.kind === "judge") {
      node.categories.unshift(...nodesOf(inner, "judge").flatMap(({ categories }) => categories));
      chore.spans.push(...nodesOf(inner, "judge").flatMap(({ spans }) => spans));
      if (inner.some(({ kind, written }) => kind !== "judge" && !written))
        reject("A kept judge takes only new judges.");
    } else if ("steps" in node && said.steps.length > 0) node.steps = inner;
    else return [node, ...inner];
    if (node.kind === "where" && said.otherwise[0]) node.otherwise = nodesFor(said.otherwise, { ...hand }, building);
    return [node];
  };
  const building: Building = { ...given, keep, calls: nodesOf(chore.steps, "do") };
  const [start] = when.kind === "keep" || when.use === "keep" ? [] : startsOf(when, building).whens;
  const event = eventOrigin(chore, lexicon);
  if (!start && event && when.params.length > 0) {
    const part = partFor(when.words, building);
    Object.assign(event.params, paramsFor(when, event.source, {}, part)[0]);
    chore.spans.push(...spansFor(part, { entry: event.source, negation: 1 }));
  }
  const old = chore.steps;
  chore.steps = [
    ...nodesFor(
      steps,
      { kind: (start?.kind === "event" ? lexicon.source(start.source) : event?.source)?.gives },
      building,
    ),
  ];
  rewrite(chore.steps, (node) => (dropped.has(node) ? [] : [node]));
  const present = new Set([...allNodes(chore.steps), ...allNodes([...dropped])]);
  const lost = [...ids].filter(([node]) => !present.has(node)).map(([, id]) => id);
  if (lost.length > 0) reject(`Keep or drop each node. These are missing: ${lost.join(", ")}.`);
  chore.spans.push(...asidesOf(reply, building));
  if (start && (event || start.kind === "event") && kept.size > 0)
    reject("With another start, drop each step and write it anew.");
  if (start?.kind === "schedule") {
    start.text = timeText(start, [...chore.spans, ...allNodes(chore.steps).flatMap(({ spans }) => spans)], given);
    const was = "timezone" in current.trigger ? (current.trigger as Timing) : undefined;
    const read = was
      ? reviseSchedule(was, start.text, { ...request, timezone: was.timezone ?? "UTC" })
      : readSchedule(start.text, request);
    if (read.kind !== "found") reject("I can't read a schedule in those words. Keep the start as it is.");
    chore.notes.push(...read.assumptions);
    const trigger = { ...read.timing, ...("missed" in current.trigger && { missed: current.trigger.missed }) };
    chore.when = { kind: "written", trigger, spans: tokens.filter((token) => isWithin(token, read.spans)) };
  } else if (start) chore.when = start;
  guard(chore, building);
  rewire(chore.steps, chore, building, event?.source.entries && `trigger.payload.${event.source.entries}`);
  const reads = JSON.stringify(chore.steps);
  chore.steps.push(
    ...old.filter(
      (node) =>
        isOwn(node) &&
        [...JSON.stringify(node).matchAll(/"(\w+)\.more"/g)].every(([, id]) => reads.includes(`"id":"${id}"`)),
    ),
  );
  return chore;
}
