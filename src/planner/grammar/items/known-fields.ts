/** Finds the tests on the fields that a kind of item declares, each as an island. */

import type { Json } from "../../../common/json.js";
import { isAt, matchAt, type PatternMatch, says, type ValueReader } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { isCapitalized, isFunctionWord, isGlue } from "../../../language/words.js";
import type { Cue, Field, ItemKind } from "../../../workflow/catalog/wording.js";
import { allOf, anyOf, type Test } from "../../tree.js";
import { AGES, bareComparisonAt, type Comparison, compareWith, comparisonAt, valuesOf, WORDS } from "./comparing.js";
import { type Island, islandOf, testFor } from "./islands.js";
import { openIslands } from "./open-fields.js";

const MAX_ISLANDS = 60;
const EXACT_AGES = AGES.map((comparator) => ({ ...comparator, type: "span" as const }));
function namedFields(kind: ItemKind): [string, Field][] {
  return Object.entries(kind.fields).filter(([, { called }]) => called);
}

/** The field whose name starts here, the longest first. */
export function fieldAt(
  scan: Scan,
  at: number,
  kind: ItemKind,
): { key: string; field: Field; match: PatternMatch } | undefined {
  let best: ReturnType<typeof fieldAt>;
  for (const [key, field] of namedFields(kind)) {
    const match = matchAt<never>(field.called ?? "", scan.tokens, at, { taken: scan.taken });
    if (match && match.end > (best?.match.end ?? 0)) best = { key, field, match };
  }
  return best;
}

function fieldsAt(scan: Scan, at: number, kind: ItemKind): { keys: string[]; field: Field; end: number } | undefined {
  const one = fieldAt(scan, at, kind);
  const joiner = one && matchAt("or|and [in] [the|its]", scan.tokens, one.match.end, scan);
  const other = joiner && fieldAt(scan, joiner.end, kind);
  const both = one && other?.field.type === one.field.type ? [one, other] : one ? [one] : [];
  const last = both.at(-1)?.match.end ?? 0;
  const owner = matchAt(`of|in|on $a (${kind.said})`, scan.tokens, last, scan);
  return one && { keys: both.map(({ key }) => key), field: one.field, end: owner?.end ?? last };
}

function inAnyOf(keys: string[], comparison: Comparison): Test {
  return (comparison.negated ? allOf : anyOf)(...keys.map((field) => testFor({ field }, comparison))) as Test;
}

/** "“urgent” in the subject", "if “x” is not part of the sender's name". */
function valueFirst(scan: Scan, at: number, kind: ItemKind, text: string): Island | undefined {
  const place =
    "[<colon>] [$be|does] [not] [appear~|included|mentioned|found|contained|written|somewhere|anywhere, show~ up] (in|as, [as] part of) [the|its|their|a] [email|mail]";
  const said = `($holds|got|without|where|if|when|and|<bracket>, ^) ${WORDS} _ ${place}, ${WORDS} &<quote> _ ${place}`;
  const match = matchAt(said, scan.tokens, at, { taken: scan.taken, read: valuesOf("text", text) });
  const named = match && (fieldsAt(scan, match.end, kind) ?? fieldsAt(scan, match.end - 1, kind));
  if (!match || !named || named.field.type === "date" || isAt(scan.tokens, at, `[and] (${kind.said})`))
    return undefined;
  const negated = match.tokens.some(({ word }) => word === "not" || word === "without");
  scan.use(scan.tokens.slice(at, named.end));
  return {
    start: at,
    end: named.end,
    test: inAnyOf(named.keys, { op: "contains", values: match.values.flat(), negated, match }),
  };
}

/** "whose subject contains “urgent”", "subject “urgent”". */
function fieldFirst(scan: Scan, at: number, kind: ItemKind, text: string, happening: string): Island | undefined {
  const named = fieldsAt(scan, at, kind);
  // "Who has…" asks about a field, and tests nothing.
  if (!named || (named.end === at + 1 && isAt(scan.tokens, at, "who has|have"))) return undefined;
  const { keys, field, end } = named;
  // In "a PR with the docs label is merged", it is not the label that is.
  if (
    field.many &&
    isAt(scan.tokens, at - 3, "with|has|have the|a") &&
    isAt(scan.tokens, end, `$be (${happening}), move~|go~|change~ to|into`)
  )
    return undefined;
  const there = matchAt(`(there is, [there] is written) ${WORDS} _`, scan.tokens, end, {
    taken: scan.taken,
    read: valuesOf("text", text),
  });
  if (there)
    return islandOf(
      scan,
      at,
      { field: keys[0] ?? "" },
      { op: "contains", values: there.values.flat(), negated: false, match: there },
      field.type,
      text,
    );
  const isIntroduced =
    isAt(scan.tokens, at - 1, "with|has|have") ||
    isAt(scan.tokens, at - 2, "with|has|have the|a") ||
    (isAt(scan.tokens, at, "subject <word> &($, and|<comma>)") && !scan.tokens.slice(end, end + 1).every(isGlue));
  const bare = {
    said: `[of] ${isIntroduced ? "" : "&<quote>|<address>|<domain>|<person>"} _`,
    op: field.type === "text" && !field.many && field.paths?.length !== 0 ? "contains" : "is",
  } as const;
  const comparison =
    comparisonAt(scan, end, field.type, text) ??
    (field.type === "text" || field.type === "who" ? compareWith(scan, end, [bare], field.type, text) : undefined);
  if (!comparison) return undefined;
  if (keys.length === 1) return islandOf(scan, at, { field: keys.join() }, comparison, field.type, text);
  scan.use(scan.tokens.slice(at, comparison.match.end));
  return { start: at, end: comparison.match.end, test: inAnyOf(keys, comparison) };
}

/** "Over $500" is an amount anywhere, and "for more than 500" after a paper that has one, unless it counts something. */
function amountAt(scan: Scan, at: number, field: string, kind: ItemKind, text: string): Island | undefined {
  const { tokens } = scan;
  const { measures } = kind.fields[field] ?? {};
  const isOfPaper = measures !== undefined && says(tokens.slice(0, at), measures);
  const lead = isOfPaper
    ? matchAt("[that|which] [$be] [for|worth|totalling|totaling, come~ to]", tokens, at, scan)
    : undefined;
  const comparison = bareComparisonAt(scan, lead?.end ?? at, "number", text);
  if (!comparison) return undefined;
  const { end, tokens: said } = comparison.match;
  const isMoney = said.some(({ word }) => /[$€£]|^(dollar|euro|pound|usd|eur|gbp)/.test(word));
  const isBare =
    !says(said, "<percent>|$unit") &&
    !isAt(tokens, end, "of|<percent>") &&
    (!isAt(tokens, end, "<word>") || isFunctionWord(tokens[end] as Token) || isAt(tokens, end, "arrive~|come~|land~"));
  return isMoney || (isOfPaper && isBare) ? islandOf(scan, at, { field }, comparison, "number", text) : undefined;
}

function cueIslands(scan: Scan, key: string, cue: Cue, read: ValueReader<Json[]>): Island[] {
  return scan.takeAll(cue.said, read).map((match) => {
    const values = match.values.length > 0 ? match.values.flat() : (cue.values ?? [cue.value ?? true]);
    const test = testFor({ field: key }, { op: cue.op ?? "is", values, negated: Boolean(cue.not), match });
    return {
      start: match.start,
      end: scan.tokens.indexOf(match.tokens.at(-1) as Token) + 1 || match.end,
      test,
      note: cue.note,
    };
  });
}

function everywhere(scan: Scan, islandAt: (at: number) => Island | undefined): Island[] {
  const islands: Island[] = [];
  for (let at = 0; at < scan.tokens.length && islands.length < MAX_ISLANDS; at += 1) {
    const island = scan.isFree(scan.tokens[at]) ? islandAt(at) : undefined;
    if (island) islands.push(island);
  }
  return islands;
}

export function findIslands(scan: Scan, kind: ItemKind, text: string, happening: string): Island[] {
  const fields = Object.entries(kind.fields);
  const [age] = fields.find(([, { type }]) => type === "days") ?? [];
  // An age with no path is left to a search, which takes hours too.
  const { hoursAt, paths } = kind.fields[age ?? ""] ?? {};
  const ages = hoursAt || paths?.length === 0 ? EXACT_AGES : AGES;
  const [words] = fields.find(([, { isDefault, type }]) => isDefault && type === "text") ?? [];
  const [amount] = fields.find(([, { isDefault, type }]) => isDefault && type === "number") ?? [];
  const mentioning = `contain~|include~|mention~|say~|type~|write~|use~|match~|feature~`;
  // Mail that "contains a link" or "mentions a deadline" is for a judge. Only quoted or introduced words are looked for as they are.
  const keywords: Cue[] = [
    { said: `[${mentioning}|has|have|with|about|for] ${WORDS} &<quote> _ [in it|them]`, op: "contains" },
    {
      said: `[${mentioning}|has|have|with] ([the] word|phrase|keyword, the term, term &<colon>) [<colon>] _ [in it|them]`,
      op: "contains",
    },
    {
      said: "contain~|mention~|say~ _ [in it|them], has|have|with _ in it|them, !$a write|type _ ?(in <channel>)",
      op: "contains",
    },
  ];
  const [starting] = words ? [{ said: "start~|begin~ with _", op: "starts" } as Cue] : [];
  // "Containing tracking numbers" names a sort of thing, and not words to look for.
  const literal: ValueReader<Json[]> = (tokens, at) =>
    valuesOf("text", text)(tokens, at)
      .slice(0, isAt(tokens, at, "<quote>") ? undefined : 1)
      .filter(({ end }) => {
        const last = tokens[end - 1] as Token;
        const isSort = last.kind === "word" && !isCapitalized(last) && last.nouns.length > 1 && end - at > 1;
        return !(kind.described && isSort && isAt(tokens, at - 1, "contain~|mention~"));
      });
  // In "mention a balcony but not a basement", the second is a word to look for too. Of mail, it may as well name a sort.
  const withUnwanted = (island: Island): Island => {
    const said = "(<comma> [but|and], but|and) (not|no|never|without) [a|an|the] _";
    const read = kind.described ? undefined : literal;
    const match = read && matchAt(said, scan.tokens, island.end, { taken: scan.taken, read });
    if (!match) return island;
    scan.use(scan.tokens.slice(island.end, match.end));
    const unwanted = testFor(
      { field: words ?? "" },
      { op: "contains", values: match.values.flat(), negated: true, match },
    );
    return { ...island, end: match.end, test: allOf(island.test, unwanted) as Test };
  };
  const cued = (list: Cue[]): Island[] =>
    list.flatMap((cue) => cueIslands(scan, words ?? "", cue, literal)).map(withUnwanted);
  // In "a PR labelled urgent merges", the name ends before the verb.
  const upToVerb =
    (read: ValueReader<Json[]>): ValueReader<Json[]> =>
    (tokens, at) =>
      read(tokens, at).filter(({ end }) => {
        const last = tokens[end - 1] as Token;
        const isVerb = !isCapitalized(last) && last.verbs.some((verb) => verb !== last.word);
        return !(
          end - at > 1 &&
          isVerb &&
          isAt(tokens, end - 1, `${happening}, <word> (today|yesterday|since, this|last $unit, in the last|past)`)
        );
      });
  // In "PRs opened by…" and "when a PR opens", nobody is called "PR".
  const ofField = ({ type }: Field, cue: Cue): ValueReader<Json[]> => {
    const read = upToVerb(valuesOf(cue.type ?? type, text));
    const nobody = `&<word> (${kind.said}, stuff|thing)`;
    return (tokens, at) => (type === "who" && isAt(tokens, at, nobody) ? [] : read(tokens, at));
  };
  const byCues = (isDue: (cue: Cue) => unknown): Island[] =>
    fields.flatMap(([key, field]) =>
      (field.cues ?? []).filter(isDue).flatMap((cue) => cueIslands(scan, key, cue, ofField(field, cue))),
    );
  const open = kind.openAt === undefined ? [] : openIslands(scan, kind, text, happening);
  return [
    ...open,
    ...everywhere(scan, (at) => valueFirst(scan, at, kind, text)),
    ...everywhere(scan, (at) => fieldFirst(scan, at, kind, text, happening)),
    // "Untouched for over a week" is no age.
    ...byCues(({ first, type }) => first && (type === "days" || type === "span")),
    ...everywhere(scan, (at) => {
      const comparison = age ? compareWith(scan, at, ages, "days", text) : undefined;
      return comparison && islandOf(scan, at, { field: age ?? "" }, comparison, "days", text);
    }),
    ...(amount ? everywhere(scan, (at) => amountAt(scan, at, amount, kind, text)) : []),
    ...byCues(({ first }) => first),
    ...byCues(({ first, last }) => !first && !last),
    ...(starting ? cued([starting, ...keywords]) : []),
    ...byCues(({ last }) => last),
    // In "not in review for 3 days", the denial is of the shorter test.
  ].sort((a, b) => a.start - b.start || a.end - b.end);
}
