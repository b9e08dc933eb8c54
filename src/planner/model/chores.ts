/** A whole reply as chores: what starts each, and the checks that need all of its nodes. */

import { quote } from "../../common/words.js";
import { isPunctuation, isWithin, type Token } from "../../language/tokens.js";
import { readSchedule } from "../../language/when/index.js";
import { strays } from "../check/privacy.js";
import { allNodes, type Chore, type Node, nodesOf, type When } from "../tree.js";
import { spansFor } from "./coverage.js";
import { partFor, type Reading } from "./excerpts.js";
import { type Building, holeFor, nodesFor, sourceUses } from "./nodes.js";
import { type Reply, reject, type Said } from "./reply.js";

const MAX_CHORES = 20;

/** One `when` for each use, as an event in two channels is two chores. */
export function startsOf(said: Said, building: Building): { whens: When[]; first: Node[] } {
  const part = partFor(said.words, building);
  const source = building.lexicon.source(said.use);
  if (source?.role === "event") {
    const whens = sourceUses(said, source, part).map((use): When => ({ kind: "event", source: source.name, ...use }));
    return { whens, first: [] };
  }
  const timed: When = { kind: "schedule", text: "", spans: part.words };
  if (said.kind === "hole" || said.use === "hole") return { whens: [timed], first: [holeFor("trigger", part)] };
  if (said.use === "schedule" || (said.use === "now" && building.request.answers?.schedule !== undefined))
    return { whens: [timed], first: [] };
  if (said.use !== "now" && said.use !== "request") reject(`There is no event named ${quote(said.use)}.`);
  return {
    whens: [{ kind: said.use, spans: spansFor(part, { condition: Number(said.use === "request") }) }],
    first: [],
  };
}

/** The schedule reader gets all that no other node holds, as an excerpt could leave out an exception. */
export function timeText(own: When, others: Chore["spans"], { tokens, request }: Reading): string {
  const letters = request.text.split("");
  for (const token of tokens)
    if (!isPunctuation(token) && isWithin(token, others) && !isWithin(token, own.spans))
      letters.fill("x", token.start, token.end);
  return letters.join("");
}

export function asidesOf({ asides }: Reply, reading: Reading): Token[] {
  return asides.flatMap((words) => spansFor(partFor(words, reading), {}));
}

export function guard(chore: Chore, { lexicon, request }: Reading): void {
  const [stray] = strays(chore, lexicon, request.text);
  if (stray) reject(`The request does not say to send ${stray.what}.`);
  const last = chore.steps.at(-1);
  if (
    !allNodes(chore.steps).some(({ kind }) => !["read", "where", "each", "derive", "wait", "ask"].includes(kind)) ||
    last?.kind === "derive" ||
    last?.kind === "read"
  )
    reject("A chore must end by doing something, such as telling the person.");
}

export function choresOf(reply: Reply, reading: Reading): Chore[] {
  const { lexicon, request } = reading;
  const chores = reply.chores.flatMap(({ when: said, steps: own }) => {
    const { whens, first } = startsOf(said, reading);
    const kind = whens[0]?.kind === "event" ? lexicon.source(whens[0].source)?.gives : undefined;
    // A test on the `when` is meant for the whole chore.
    const body = [...said.steps, ...own];
    const steps = [
      ...first,
      ...nodesFor(said.test ? [{ ...said, kind: "where", steps: body }] : body, { kind }, reading),
    ];
    const sorts = nodesOf(steps, "judge").some(({ offers }) => offers);
    const template = sorts ? lexicon.templates.find(({ ways }) => ways.some((way) => way.sorts))?.name : undefined;
    const settings: Chore["settings"] = sorts && !kind ? { completion: { notify: "slack" } } : {};
    return whens.map(
      (when): Chore =>
        structuredClone({ when, steps, settings, spans: [], notes: [], byModel: true, ...(template && { template }) }),
    );
  });
  if (chores.length > MAX_CHORES) reject(`A message holds up to ${MAX_CHORES} chores.`);
  const asides = asidesOf(reply, reading);
  const held = [
    ...asides,
    ...chores.flatMap(({ when, steps }) => [when, ...allNodes(steps)].flatMap(({ spans }) => spans)),
  ];
  for (const chore of chores) {
    const { when } = chore;
    chore.spans = asides;
    guard(chore, reading);
    if (when.kind !== "schedule") continue;
    when.text = timeText(when, held, reading);
    const read = readSchedule(when.text, request);
    const words = reading.tokens.filter((token) => isWithin(token, when.spans));
    const used = reading.tokens.filter((token) => read.kind !== "none" && isWithin(token, read.spans));
    when.spans = spansFor({ ...reading, words, used }, {});
  }
  return chores;
}
