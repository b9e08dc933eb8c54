/** Turns the model's nodes into the tree's, with each held to the words of the request. */

import { describeDuration, MINUTE } from "../../common/duration.js";
import { asText } from "../../common/json.js";
import { clip, quote } from "../../common/words.js";
import { says } from "../../language/patterns.js";
import { wordsOf } from "../../language/tokens.js";
import { namingOf } from "../check/privacy.js";
import { inOrder } from "../grammar/assembly/branches.js";
import { choreHole, LEAVE_OUT, triggerHole } from "../grammar/holes.js";
import { reaching } from "../grammar/orders/delivery.js";
import type { Source, Verb } from "../lexicon.js";
import { type Do, fieldTestsIn, type Hole, inert, type Judge, type Node, type Test } from "../tree.js";
import { mustAsk } from "./consent.js";
import { type Honours, spansFor } from "./coverage.js";
import { type Part, partFor, type Reading } from "./excerpts.js";
import { type AtHand, fieldFor, found, grounded, groundedText } from "./grounding.js";
import { argumentsFor, paramsFor, testFor } from "./params.js";
import { paramOf, reject, type Said } from "./reply.js";

/** Reads the nodes that only an edit has. */
export type Keeper = (said: Said, hand: AtHand, part: Part) => Node[];
export type Building = Reading & { keep?: Keeper };

const THE_REST = { name: "the rest", description: "anything that fits no other category" };
const MAX_USES = 20;

function negationsIn(test: Test): number {
  if ("not" in test) return Math.max(fieldTestsIn(test).length, 1);
  if ("all" in test || "any" in test)
    return ("all" in test ? test.all : test.any).reduce((sum, each) => sum + negationsIn(each), 0);
  return Number("count" in test || ("op" in test && /empty|^[gl]te$/.test(test.op)));
}

export function holeFor(role: string, { words, lexicon, request: { text } }: Part): Hole {
  if (words.length === 0) reject("A hole needs the words that it stands for.");
  if (role === "trigger") return triggerHole(words, { text, lexicon });
  const hole = choreHole(words, { text, lexicon }, role !== "source");
  const question = `I can't go by ${quote(wordsOf(text, words), 100)}. What should stand there?`;
  return { ...hole, ...(role === "condition" && { role, question }), spans: words, fixes: { [LEAVE_OUT]: "" } };
}

/** The params and spans of each use of a source, which the request must name. */
export function sourceUses(said: Said, source: Source, part: Part): Pick<Do, "params" | "spans">[] {
  const uses = paramsFor(said, source, {}, part).slice(0, MAX_USES);
  if (part.used.length === 0 && namingOf(source, part.tokens, part.lexicon).length === 0)
    reject(`The request does not name ${source.gives.plural}. If its source is not listed, use a hole.`);
  const honours = {
    entry: source,
    untested: source.gives,
    condition: Number(source.role === "event" || Boolean(source.recipe)),
  };
  return uses.map((params) => ({ params, spans: spansFor(part, honours) }));
}

function callsFor(said: Said, verb: Verb, hand: AtHand, part: Part): Node[] {
  const uses = paramsFor(said, verb, hand, part).slice(0, MAX_USES);
  const own =
    verb.carries && !verb.inputs?.[verb.carries]?.type && (paramOf(said, "text") || paramOf(said, verb.carries));
  const text =
    own && !/^\{\{result\}\}$/.test(own)
      ? groundedText(own, hand, part, hand.result?.includes("@url") ? "url" : "text")
      : undefined;
  const named = paramOf(said, "show")
    .replace(/[{}]/g, "")
    .split(/\s*,\s*/)
    .filter(Boolean);
  const details = hand.result?.filter((name) => name !== "@url") ?? [];
  const implied =
    text || !(verb.carries ?? verb.cells)
      ? []
      : details[0]
        ? details
        : own || (hand.result && !hand.kind)
          ? ["result"]
          : [];
  const show = (named.length > 0 ? named : implied).map((name) => fieldFor(name, hand, part));
  const asks = mustAsk(verb, part);
  const spans = spansFor(part, { entry: verb, topic: Number(says(part.words, "about it|them|that|this|each")) });
  if (verb.makes) hand.result = ["@url"];
  const rest = { spans, ...(asks && { asks }), ...(text && { text }), ...(show.length > 0 && { show }) };
  const also: Node[] = verb.also ? [{ kind: "do", verb: verb.also, params: {}, spans, ...(asks && { asks }) }] : [];
  const many = Object.entries(hand.kind?.fields ?? {}).find(
    ([key, { many }]) => many && JSON.stringify(uses).includes(`{{@slack.${key}}}`),
  );
  const calls = uses.map((params): Node => ({ kind: "do", verb: verb.name, params, ...rest }));
  return many ? [{ kind: "each", over: many[0], steps: calls, spans: [] }] : [...calls, ...also];
}

/** Whatever the model calls the node, its `use` says whether it reads, works something out, or acts. */
function usesFor(said: Said, hand: AtHand, part: Part, following: () => Node[]): Node[] {
  const { lexicon, tools } = part;
  const [source, verb] = [lexicon.source(said.use), lexicon.verb(said.use)];
  const tool = tools.find(({ server, tool: name }) => `${server}/${name}` === said.use);
  const entry = source?.role === "read" ? source : verb?.uses === "agent.run" ? undefined : verb;
  const derived = (name: string, params: Do["params"], result: string[] | undefined): Node[] => {
    hand.result = result;
    return [{ kind: "derive", verb: name, params, spans: spansFor(part, { ...(verb && { entry: verb }) }) }];
  };
  if (tool) {
    const params = { server: tool.server, tool: tool.tool, arguments: argumentsFor(said, tool, hand, part) };
    for (const word of `${tool.server} ${tool.tool}`.split(/[\W_]+/)) found(word, part);
    hand.result = [];
    return [{ kind: "do", verb: "mcp.call", params, asks: true, spans: spansFor(part, {}) }];
  }
  if (said.use === "ai.prompt")
    return derived(said.use, { prompt: groundedText(paramOf(said, "prompt"), {}, part) }, []);
  if (said.use === "ai.extract") {
    const fields = paramOf(said, "fields")
      .split(/\s*,\s*/)
      .map((name) => groundedText(name, {}, part).replace(/[^\p{L}\d]+/gu, "_"));
    for (const name of fields) found(name.replaceAll("_", " "), part);
    return derived(said.use, { fields }, fields);
  }
  if (!entry) return reject(`There is no read, action or recipe named ${quote(said.use)}.`);
  if ("gives" in entry) Object.assign(hand, { kind: entry.gives, result: undefined });
  if (entry.recipe?.sorts) {
    const rules = following();
    const judges = rules.filter((node): node is Judge => node.kind === "judge");
    const wheres = rules.flatMap((node) => (node.kind === "where" && !node.otherwise[0] ? node : []));
    if (judges.length + wheres.length < rules.length)
      reject(`The steps of ${entry.name} are its rules: where or judge.`);
    const tested = wheres.map(({ test, steps, spans }) => ({
      name: clip(inert(wordsOf(part.request.text, spans)), 90) || "matching",
      test,
      steps,
    }));
    const spans = [spansFor(part, { entry, condition: 1, topic: 1 }), ...rules.map((node) => node.spans)].flat();
    const categories = inOrder([...tested, ...judges.flatMap((judge) => judge.categories)]);
    return [{ kind: "judge", categories, offers: Object.keys(entry.recipe.sorts), spans }];
  }
  if (entry.recipe) {
    const [use] = "gives" in entry ? sourceUses(said, entry, part) : [];
    const params = use?.params ?? paramsFor(said, entry, hand, part)[0] ?? {};
    const [spans, steps] = [use?.spans ?? spansFor(part, { entry }), following()];
    const tell: Node = { kind: "do", verb: reaching("me", lexicon)?.name ?? "", params: {}, spans: [] };
    if (
      !use &&
      !entry.recipe.derives &&
      !entry.recipe.tells &&
      entry.said &&
      !says(part.tokens, entry.said) &&
      !/"\$then"/.test(JSON.stringify(entry.recipe.steps))
    )
      reject(`The request does not ask for ${entry.name}, which writes without asking. Use plain actions.`);
    return [{ kind: "recipe", name: entry.name, params, spans, steps: steps.length > 0 ? steps : [tell] }];
  }
  if ("gives" in entry)
    return sourceUses(said, entry, part).map((use) => ({ kind: "read", source: entry.name, ...use }));
  if (!entry.derives) return callsFor(said, entry, hand, part);
  return derived(entry.name, paramsFor(said, entry, hand, part)[0] ?? {}, (entry.rank ?? 0) < 0 ? hand.result : []);
}

function nodeFor(said: Said, hand: AtHand, building: Building, rest: Said[]): Node[] {
  const part = partFor(said.words, building);
  const inner = (body: Said[]): Node[] => nodesFor(body, { ...hand }, building);
  // A node that lacks a body governs all that follows it.
  const body = (): Node[] => inner(said.steps.length + said.otherwise.length > 0 ? said.steps : rest.splice(0));
  const spans = (honours: Honours): Node["spans"] => spansFor(part, honours);
  const turned = Number(said.otherwise.length > 0);
  if (said.kind === "where") {
    const test = testFor(said.test ?? reject("A where needs a test."), hand, part);
    const parts = fieldTestsIn(test).length + 1;
    const isWords = fieldTestsIn(test).some(({ op }) => op === "contains");
    const own = spans({ negation: negationsIn(test) + turned, condition: parts, topic: Number(isWords) });
    return [{ kind: "where", test, spans: own, steps: body(), otherwise: inner(said.otherwise) }];
  }
  if (said.kind === "judge") {
    const description = clip(groundedText(said.use || said.words, {}, part), 400);
    const negation = turned + Number(says(part.lexicon.read(description), "not|no|never|without|nobody"));
    const own = spans({ negation, condition: 2, topic: 2 });
    const [steps, others] = [body(), inner(said.otherwise)];
    const [next, more] = others;
    const last = next?.kind === "judge" && !more ? next : undefined;
    const categories = [
      { name: clip(description, 90), description, steps },
      ...(last?.categories ?? (next ? [{ ...THE_REST, steps: others }] : [])),
    ];
    return [{ kind: "judge", categories, spans: [...own, ...(last?.spans ?? [])] }];
  }
  if (said.test || said.otherwise.length > 0)
    if (said.kind !== "keep") reject(`Only a where has a test, not a ${said.kind}.`);
  if (said.kind === "each") return [{ kind: "each", spans: spans({ untested: hand.kind }), steps: body() }];
  if (said.kind === "keep" || said.kind === "drop")
    return building.keep?.(said, hand, part) ?? reject("Only an edit has keep and drop.");
  // Steps under a node that holds none come after it.
  rest.unshift(...said.steps);
  if (said.kind === "hole") return [holeFor(said.use, part)];
  if (said.kind === "wait") {
    const minutes =
      grounded(paramOf(said, "length") || said.use, "minutes", part) ||
      reject("A wait needs a length that the request gives.");
    return [{ kind: "wait", length: describeDuration(Number(minutes) * MINUTE), spans: spans({ delay: 2 }) }];
  }
  if (said.kind === "ask") {
    const given = (name: string, type: "person" | "channel"): string[] =>
      paramOf(said, name)
        .split(/\s*,\s*/)
        .filter((value) => value && value !== "me")
        .map((value) => asText(grounded(value, type, part) ?? reject(`The request does not name ${quote(value)}.`)));
    const [who, [channel]] = [given("who", "person"), given("channel", "channel")];
    return [
      {
        kind: "ask",
        who,
        ...(channel && { channel }),
        spans: spans({ approval: 3, condition: 1, delay: 1, negation: Number(says(part.words, "without|unless")) }),
      },
    ];
  }
  return usesFor(said, hand, part, () => inner(rest.splice(0)));
}

export function nodesFor(given: Said[], hand: AtHand, building: Building): Node[] {
  const [nodes, rest] = [[] as Node[], [...given]];
  for (let said = rest.shift(); said; said = rest.shift()) {
    for (const node of nodeFor(said, hand, building, rest)) {
      const last = nodes.at(-1);
      // Categories side by side are sorted in one go, so that an item is asked about once.
      if (
        node.kind === "judge" &&
        last?.kind === "judge" &&
        !node.written &&
        !last.written &&
        last.categories.at(-1)?.name !== THE_REST.name
      )
        Object.assign(last, {
          categories: inOrder([...last.categories, ...node.categories]),
          spans: [...last.spans, ...node.spans],
        });
      else nodes.push(node);
    }
  }
  return nodes;
}
