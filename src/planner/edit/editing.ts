import { asText, type Json } from "../../common/json.js";
import { readJson, writeJson } from "../../common/long-numbers.js";
import { openersOf } from "../../language/notation.js";
import { isAt } from "../../language/patterns.js";
import type { Scan } from "../../language/scan.js";
import { type Token, withNames } from "../../language/tokens.js";
import type { Checking } from "../check/asking.js";
import { eventOrigin, type Origin, withOrigins } from "../check/sources.js";
import { siteOf } from "../compile/name.js";
import type { Lexicon } from "../lexicon.js";
import { bodiesOf, type Chore, type Do, type Node, nodesOf } from "../tree.js";

/** One edit, while its words are being taken up. */
export interface Editing extends Checking {
  chore: Chore;
  scan: Scan;
  text: string;
  /** "Also" or "too" was said. */
  adds: boolean;
  /** "Instead" or "rather" was said. */
  replaces: boolean;
}

export type Editor = (editing: Editing) => void;

/** Words that only say that something is to change. */
export const EDIT_WORDS =
  "change|move|switch|shift|update|edit|adjust|reschedule|push|instead|actually|rather|better|wait|oops|yes|yeah|meant|mean|prefer|anymore|make|use|set|run|check|time|schedule|channel|wrong|link|url|add|sorry|nah, as well, any more, less|more often, after all, how|what about, from now on, is enough|plenty, my bad|mistake, on second thought, scratch that, ^ no &<comma>";

export const COMPLAINT =
  "[<number>|<clock>|$weekday|it|that|this|daily|hourly] is [a bit|little, way|much|far] too early|late|often|soon|frequent|noisy|much|tight|short|long|high|low";

export const RETRACTING = "on second thought, scratch that, change of plan";

export const CORRECTING = "^ [no|oh|oops|sorry|wait] [<comma>] (actually, i meant)";

export const DROPPING = "(no|skip|drop|remove|lose|delete|ditch|scrap|without|forget, get rid of, take|leave out)";

export function isSame(one: Json, other: Json): boolean {
  const plain = (value: Json): string =>
    (/^<@(\w+)/.exec(asText(value))?.[1] ?? withNames(asText(value))).toLowerCase();
  return plain(one) === plain(other);
}

/** In "a summary of #eng" and "the #eng digest" the channel is what is read, and nothing is to be sent there. */
export function isTopic(tokens: Token[], at: number): boolean {
  const follows = isAt(tokens, at - 1, "of|about") && !isAt(tokens, at - 2, "instead|rid");
  return follows || isAt(tokens, at, "<channel> summary|digest|recap|message");
}

export function isWrite(node: Node, lexicon: Lexicon): node is Do {
  const verb = node.kind === "do" ? lexicon.verb(node.verb) : undefined;
  return verb !== undefined && verb.of?.risk !== "read" && !verb.derives && node.written?.id !== "warn";
}

/** The items that an edit is about: those that start the workflow, unless it names others that are read on the way. */
export function originMeant({ chore, scan, lexicon }: Editing): Origin | undefined {
  const event = eventOrigin(chore, lexicon);
  const last = withOrigins(chore, lexicon).findLast((each) => each.origin)?.origin ?? event;
  const isNamed = (origin: Origin): boolean => scan.find(origin.source.gives.said) !== undefined;
  return event && last?.source.role === "read" && (isNamed(event) || !isNamed(last)) ? event : last;
}

/** Takes the words that point to something the workflow already does, after `lead`: "before posting", "instead of starring it". */
export function takeOrder({ chore, scan, lexicon }: Editing, lead: string): Do[] {
  const writes = nodesOf(chore.steps, "do").filter((node) => isWrite(node, lexicon));
  const named = (word: string, only: boolean): Do[] =>
    writes.filter(({ verb }) => {
      const { said = "", title = "" } = lexicon.verb(verb) ?? {};
      return only ? title.split(" ").includes(word) && word.length > 3 : [...openersOf(said)].includes(word);
    });
  const match = scan.take(`${lead} _ [it|them]`, (tokens, at) => {
    const forms = tokens[at]?.verbs ?? [];
    const value = [true, false]
      .map((only) => forms.flatMap((word) => named(word, only)))
      .find(({ length }) => length > 0);
    return value ? [{ value, end: at + 1 }] : [];
  });
  return match?.values[0] ?? [];
}

/** Names and headings mention what is read, so they follow it. */
export function retitle(chore: Chore, old: string, next: string): void {
  const inText = (value: Json): Json =>
    typeof value === "string" && old.length > 2 ? value.replace(old, () => next) : value;
  const name = asText(chore.settings.name);
  const renamed =
    siteOf(old) === old || name.includes(old) ? asText(inText(name)) : name.replace(siteOf(old), () => siteOf(next));
  chore.settings.name = renamed.slice(0, 120);
  for (const { params } of nodesOf(chore.steps, "do")) {
    const { text } = params;
    if (text && typeof text === "object" && "$template" in text) text.$template = inText(text.$template ?? "");
    else if (text && params.items) params.text = inText(text);
  }
}

/** The steps that the whole chore is about: inside its one loop, condition or category, if it has just one. */
export function core(nodes: Node[]): Node[] {
  const wrapping = nodes.filter(
    (node) => bodiesOf(node).some((body) => body.length > 0) && node.written?.id !== "cut_short",
  );
  const [only, another] = wrapping;
  if (
    !only ||
    another ||
    nodes.some(
      (node) =>
        node.kind === "do" &&
        node.written &&
        !/\.(search|list|read|merge|check|weigh|fetch|watch|summarize|recap|total|run|set|rotate|find)/.test(node.verb),
    )
  )
    return nodes;
  const [body, other] =
    only.kind === "judge"
      ? only.categories.map(({ steps }) => steps).filter(({ length }) => length > 0)
      : bodiesOf(only).filter(({ length }) => length > 0);
  return body && !other ? core(body) : nodes;
}

/** Makes the steps read one step's items in place of another's. */
export function redirect(nodes: Node[], from: string, to: string): Node[] {
  const path = new RegExp(
    `("(?:\\$ref|filter|for_each|input_from)":"|\\{\\{)${from}(?=\\.items|\\.count|"|\\}\\})`,
    "g",
  );
  return readJson(writeJson(nodes).replace(path, `$1${to}`));
}

export function freshId(base: string, { steps }: Chore): string {
  const written = writeJson(steps);
  let id = base;
  for (let copy = 2; written.includes(`"id":"${id}"`); copy += 1) id = `${base}_${copy}`;
  return id;
}

/** The same call with only what was written out, so that the compiler finds its other inputs anew. */
export function unbound({ verb, params }: Do, carries: string | undefined, keepsText: boolean): Do {
  const literal = Object.entries(params).filter(
    ([name, value]) => name !== carries && !/"\$(ref|template)"/.test(writeJson(value)),
  );
  const text = params[carries ?? ""];
  return {
    kind: "do",
    verb,
    params: Object.fromEntries(literal),
    ...(keepsText && typeof text === "string" && !params.items && { text }),
    spans: [],
  };
}
