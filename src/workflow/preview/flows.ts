import { asText, isEmpty, type Json, type JsonObject } from "../../common/json.js";
import { callsAt, handlesItems, type WrittenCall } from "../analysis/calls.js";
import { outlineOf, type StepNode } from "../analysis/outline.js";
import { type Catalog, type CatalogAction, type CatalogEvent, reachesOthers } from "../catalog/index.js";
import { grantOf, taskOf } from "../format/agent-task.js";
import type { Definition } from "../format/definition.js";
import { isLiteral, pathsIn, refOf } from "../values/values.js";
import { describeValue, shownParams } from "./describe.js";
import { withFixedValues } from "./fixed-values.js";
import { asMention } from "./mentions.js";
import { nounOf, partOf } from "./names.js";
import { actionAt, eventOf, isIndex, listAt, originOf, type Scope, scopeAround, scopeAt } from "./origin.js";

/** Something private that reaches somebody other than the owner. */
export interface Flow {
  /** "your mail" */
  source: string;
  /** "everyone in #ops" */
  audience: string;
  /** The step that shows it, or `completion` for the digest. */
  stepId: string;
  /** How much of it: "the sender", "a summary". */
  parts: string[];
}

/** What a definition cannot tell. Names are as they are written in it. */
export interface Surroundings {
  privateChannels?: readonly string[];
  /** The owner's Slack id and mail address. */
  owner?: readonly string[];
}

/** A piece of a private source. `read` is the call or event that fetched it. */
interface Piece {
  source: string;
  part: string;
  read?: { integration: string; params: JsonObject };
}

type Tracing = Scope & { known: Surroundings; traced: Map<string, Piece[]> };

const WHOLE = "the details";
/** Results that tell less than what they were made from. */
const DIGESTS = new Map([
  ["summary", "a summary"],
  ["total", "a total"],
  ["comparison", "the totals"],
]);
const COUNT = "a count";
/** What a write gives back about itself, which tells nothing of what went in. */
const RECEIPTS = ["id", "url", "identifier", "number", "ts", "channel", "folder", "status"];

function distinct(pieces: Piece[]): Piece[] {
  return [...new Map(pieces.map((piece) => [JSON.stringify(piece), piece])).values()];
}

function fixed(params: JsonObject = {}, { definition, catalog }: Scope): JsonObject {
  return withFixedValues(params, outlineOf(definition), catalog) as JsonObject;
}

function channelName(written: string): string {
  return /^[#<@]|^https:/.test(asMention(written)) ? asMention(written) : `#${written}`;
}

function readBy(reader: CatalogAction | CatalogEvent, params: JsonObject, part: string, { known }: Tracing): Piece[] {
  const channel = asText(params.channel);
  const isPrivateChannel = known.privateChannels?.includes(channel);
  const source = isPrivateChannel ? `the messages in ${channelName(channel)}` : reader.integration.private;
  return source ? [{ source, part, read: { integration: reader.integration.name, params } }] : [];
}

function piecesIn(value: Json | undefined, tracing: Tracing): Piece[] {
  return distinct(pathsIn(value).flatMap((path) => piecesAt(path, tracing)));
}

/** An agent may pass on whatever it was given, and whatever its tools can read. */
function agentPieces(call: WrittenCall, tracing: Tracing): Piece[] {
  const task = taskOf(call);
  const reads = agentActions(call, tracing.catalog).filter(({ risk }) => risk === "read");
  const channels = task?.sources.channels?.filter((channel) => tracing.known.privateChannels?.includes(channel)) ?? [];
  const sources = [
    ...reads.flatMap(({ integration }) => integration.private ?? []),
    ...channels.map((channel) => `the messages in ${channelName(channel)}`),
  ];
  return sources.map((source) => ({ source, part: WHOLE }));
}

function agentActions(call: WrittenCall, catalog: Catalog): CatalogAction[] {
  return taskOf(call)?.tools.flatMap((name) => grantOf(name, catalog).actions) ?? [];
}

/** Everything private that went into a step. */
function piecesInto(step: StepNode, outer: Tracing): Piece[] {
  const kept = outer.traced.get(step.id);
  if (kept) return kept;
  outer.traced.set(step.id, []);
  const tracing = { ...outer, ...scopeAt(step, outer) };
  const pieces = distinct([
    ...piecesIn(listAt(step), { ...outer, ...scopeAround(step, outer) }),
    ...(step.kind === "rules" || step.kind === "gate" ? piecesAt("item", tracing) : []),
    ...callsAt(step).flatMap((call) => [...piecesIn(call.params, tracing), ...agentPieces(call, tracing)]),
    ...[...step.body, ...step.otherwise].flatMap((inner) => piecesAt(inner.id, tracing)),
  ]);
  outer.traced.set(step.id, pieces);
  return pieces;
}

function piecesAt(path: string, tracing: Tracing): Piece[] {
  const origin = originOf(path, tracing);
  const { keys } = origin;
  const field = partOf(keys.slice(keys.findLastIndex(isIndex) + 1), nounOf(origin, tracing), tracing);
  const part = keys.at(-1) === "count" ? COUNT : field ? `the ${field}` : WHOLE;
  if (origin.from === "written") {
    const key = `${origin.scope.holder?.id} ${JSON.stringify(origin.value)}`;
    if (!tracing.traced.has(key)) {
      tracing.traced.set(key, []);
      tracing.traced.set(key, piecesIn(origin.value, { ...tracing, ...origin.scope }));
    }
    return tracing.traced.get(key) ?? [];
  }
  if (origin.from === "trigger") {
    const [event, { trigger }] = [eventOf(tracing), tracing.definition];
    return event && trigger.type === "event" ? readBy(event, trigger.params ?? {}, part, tracing) : [];
  }
  if (origin.from !== "step") return [];
  const { step } = origin;
  const action = actionAt(step, tracing);
  if (step.kind !== "action" || !action) return piecesInto(step, tracing);
  if (action.risk !== "read" && RECEIPTS.includes(keys[0] ?? "")) return [];
  const digest = DIGESTS.get(action.gives ?? "");
  const own = readBy(action, fixed(step.params, tracing), digest ?? part, tracing);
  if (own.length > 0 && action.risk === "read") return own;
  const made = digest ?? WHOLE;
  return [...own, ...piecesInto(step, tracing).map((piece) => ({ ...piece, part: part === COUNT ? COUNT : made }))];
}

function isOwner(written: Json | undefined, { known }: Tracing): boolean {
  const name = asText(written)
    .replace(/^<?@([^|>]+)[^,]*$/, "$1")
    .toLowerCase();
  return name === "me" || Boolean(known.owner?.some((own) => own.toLowerCase() === name));
}

/** Writing back to the place that something came from shows it to nobody new. */
function staysPut({ read }: Piece, action: CatalogAction, params: JsonObject): boolean {
  const [input = ""] = action.destinations ?? [];
  if (read?.integration !== action.integration.name || read.params[input] === undefined) return false;
  const written = params[input];
  const isItems = written === undefined || [`item.${input}`, `trigger.payload.${input}`].includes(refOf(written) ?? "");
  return isItems || written === read.params[input];
}

type Showing = { audience: string; pieces: Piece[] };

function callShowings(call: WrittenCall, tracing: Tracing): Showing[] {
  const params = fixed(call.params, tracing);
  const action = tracing.catalog.actions.get(call.action);
  if (taskOf(call)) {
    const pieces = [...piecesIn(params, tracing), ...agentPieces(call, tracing)];
    return agentActions(call, tracing.catalog)
      .filter(reachesOthers)
      .map(({ integration }) => ({ audience: `anyone the agent writes to through ${integration.title}`, pieces }));
  }
  if (!action || !reachesOthers(action)) return [];
  const { destinations = [] } = action;
  const places = destinations.flatMap((input) => (isEmpty(params[input]) ? [] : [params[input] ?? null]));
  if (places.length > 0 && places.flat().every((place) => isOwner(place, tracing))) return [];
  const isContent = (input: string): boolean =>
    !input.endsWith("_id") && (Boolean(action.destinationsWithin) || !destinations.includes(input));
  const written = Object.entries(params).flatMap(([input, value]) => (isContent(input) ? [value] : []));
  const takesItem =
    handlesItems(call) &&
    Object.keys(action.fromItem ?? {}).some((input) => isContent(input) && isEmpty(params[input]));
  const { passesOn, integration } = action;
  const pieces = [
    ...(passesOn && integration.private ? [{ source: integration.private, part: passesOn }] : []),
    ...piecesIn(written, tracing),
    ...(takesItem ? piecesAt("item", tracing) : []),
  ];
  const [place] = places;
  const where = place !== undefined && isLiteral(place) ? describeValue(place) : "it";
  const audience =
    action.seenBy?.(shownParams(params, tracing)) ?? `anyone who can open ${where} in ${integration.title}`;
  return [{ audience, pieces: pieces.filter((piece) => !staysPut(piece, action, params)) }];
}

function questionShowings(node: StepNode, tracing: Tracing): Showing[] {
  if (node.kind !== "gate" && node.kind !== "approval") return [];
  const pieces = node.kind === "gate" ? piecesAt("item", tracing) : piecesIn(node.params.message, tracing);
  const people = [...(node.approvers ?? []), ...(node.escalate?.to ?? [])].filter((name) => !isOwner(name, tracing));
  const audiences = [...(node.channel ? [`everyone in ${channelName(node.channel)}`] : []), ...people.map(asMention)];
  return audiences.map((audience) => ({ audience, pieces }));
}

function digestShowings(tracing: Tracing): Showing[] {
  const { channel, show_titles, notify } = tracing.definition.completion ?? {};
  if (!show_titles || notify === "console" || (!channel && notify !== "sns")) return [];
  const pieces = outlineOf(tracing.definition)
    .all.filter(({ kind }) => kind === "classify" || kind === "gate")
    .flatMap((node) => piecesAt("item", { ...tracing, ...scopeAt(node, tracing) }))
    .map((piece) => ({ ...piece, part: "the titles" }));
  const audience = notify === "sns" ? "every subscriber of the SNS topic" : `everyone in ${channelName(channel ?? "")}`;
  return [{ audience, pieces }];
}

function flowsIn(stepId: string, showings: Showing[]): Flow[] {
  return showings.flatMap(({ audience, pieces }) =>
    [...new Set(pieces.map(({ source }) => source))].map((source) => {
      const parts = pieces.filter((piece) => piece.source === source).map(({ part }) => part);
      return { source, audience, stepId, parts: [...new Set(parts)] };
    }),
  );
}

/** Which private sources reach which audiences, from the definition alone. A test that reads one shows nothing of it. */
export function flowsOf(definition: Definition, catalog: Catalog, known: Surroundings = {}): Flow[] {
  const top: Tracing = { definition, catalog, known, traced: new Map() };
  const inSteps = outlineOf(definition).all.flatMap((node) => {
    const tracing = { ...top, ...scopeAt(node, top) };
    const calls = callsAt(node).flatMap((call) => callShowings(call, tracing));
    return flowsIn(node.id, [...questionShowings(node, tracing), ...calls]);
  });
  return [...inSteps, ...flowsIn("completion", digestShowings(top))];
}
