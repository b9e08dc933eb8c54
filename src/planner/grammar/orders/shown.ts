import { isAt, matchAt, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { isGlue } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { comparisonAt } from "../items/comparing.js";
import { fieldAt } from "../items/known-fields.js";
import { nameEnds, nameOf } from "../items/open-fields.js";

const MADE = "ticket|issue|task|doc|document|folder|draft|row|file";
/** A paper holds one of these, where other lone nouns name the paper itself. */
const STATED = "pay|salary|balance|date|deadline|number|reference|amount|total|cost|fee|premium|tax|vat|reading|usage";
const THE_REST =
  "([all] [the|its|their|any] [other|full] detail|data|info|information, the rest, everything else) &($, <comma>|<stop>|and|in|into|to)";
/** The word before these is a field's name, whatever else it could be. */
const AFTER_A_FIELD = "field, as [the|its] title|description";
const BEFORE_DESCRIPTION = "as [the|its] title [<comma>] and &(.. [field] as [the|its] description|body)";
const RESULT = `what [was|is|you|got|has] [been] saved|filed, [the|their] (file name, filename, name of the file), [the|a|its|that] [new|linear|github] (${MADE} link|url|number|id|key|identifier, link|url to|of|for the|that [new|linear|github] ${MADE}, link|url|identifier [to it]), the|its|that [new|linear|github] ${MADE}`;

interface Shown {
  show: string[];
  /** Details that the item has no field for, which a model would have to find in it. */
  unknown: string[];
}

interface Showing {
  /** An earlier order made something, which "the link" then means. */
  made: boolean;
  /** An event has brought one item. */
  isOfOne: boolean;
  mayLead: boolean;
}

function shownAt(
  scan: Scan,
  at: number,
  kind: ItemKind,
  text: string,
  { made, isOfOne }: Showing,
): { name: string; end: number; known: boolean } | undefined {
  const { tokens } = scan;
  for (const [name, { calledOfOne }] of isOfOne ? Object.entries(kind.fields) : []) {
    const said =
      calledOfOne &&
      matchAt(`(the|its|their [${kind.noun}]) (${calledOfOne}) !(for|of today|tomorrow)`, tokens, at, scan);
    if (said) return { name, end: said.end, known: true };
  }
  for (const [said, name] of isOfOne ? Object.entries(kind.answers ?? {}) : []) {
    const asked = matchAt(said, tokens, at, scan);
    if (asked) return { name, end: asked.end, known: true };
  }
  // In "each reviewer who has one waiting", the word asks for no name.
  if (isAt(tokens, at - 1, "reviewer|assignee|author|owner|everyone|anyone who|whos")) return undefined;
  const result = made ? matchAt(RESULT, tokens, at, scan) : undefined;
  const owner = `[the|its|their|a|an|each] [[the] (${kind.said})]`;
  if (
    isAt(tokens, at, `the|that (${kind.said}, ${kind.noun}, figure|total|number|result) &($, in|to|into|and)`) &&
    !(isOfOne && isAt(tokens, at - 1, "and|<comma> the total")) &&
    !(kind.openAt === "" && isAt(tokens, at + 1, "total")) &&
    !result
  )
    return undefined;
  const starts = [
    matchAt(owner, tokens, at, scan)?.end ?? at,
    matchAt("the|its|their|there|a|an|each", tokens, at, scan)?.end ?? at,
  ];
  const field = starts.map((start) => fieldAt(scan, start, kind)).find(Boolean);
  const whose =
    field && matchAt(`of|to|from the|each|that [original] (${kind.said}), [back] to it`, tokens, field.match.end, scan);
  // A noun that is left unread, as in "from each PDF", also says which items are meant.
  const of = whose?.tokens.includes(tokens[whose.end - 1] as Token) ? whose : undefined;
  if (result && result.end >= (of?.end ?? field?.match.end ?? 0))
    return { name: "@result", end: result.end, known: true };
  if (field && !comparisonAt(scan, field.match.end, field.field.type, text))
    return {
      name: field.key,
      end: of?.end ?? field.match.end + Number(isAt(tokens, field.match.end, "field")),
      known: true,
    };
  // In "each submission's name", the first noun is the item itself.
  const isOfItem =
    isAt(tokens, at, "each|every, the submission|form|entry|payload|request") &&
    /['’]s$/.test(tokens[at + 1]?.value ?? "");
  const start = isOfItem ? at + 2 : (starts[1] ?? at);
  // Among the fields of a webhook or a row, "summary" is one more.
  const isListed = isAt(tokens, start - 1, "and|<comma>") || isAt(tokens, start - 1, "the <word> and|<comma> <word>");
  if (
    kind.openAt !== undefined &&
    isListed &&
    isAt(tokens, start, "summary|alert|answer|item &($, and|<comma>|<stop>|in|to|into)")
  )
    return { name: tokens[start]?.value ?? "", end: start + 1, known: true };
  if (kind.openAt === "" && !field && scan.isFree(tokens[start]) && isAt(tokens, start, `<word> (${AFTER_A_FIELD})`))
    return { name: tokens[start]?.value ?? "", end: start + 1 + Number(isAt(tokens, start + 1, "field")), known: true };
  const [end] = field
    ? []
    : nameEnds(
        scan,
        start,
        isAt(tokens, start + 1, "name|title|id|type|level") && kind.openAt === ""
          ? kind.said
          : `${kind.said}, notification|alert|reminder|dm|summary|slack|detail|new|list|data|answer|people|whole|entire`,
      );
  if (
    !end ||
    tokens[start]?.kind === "quote" ||
    [end, end - 1].some((from) => from > start && comparisonAt(scan, from, "open", text))
  )
    return undefined;
  if (isAt(tokens, end, "sheet|spreadsheet|folder|doc|tab")) return undefined;
  return {
    name: nameOf(tokens.slice(start, end), text),
    end: end + Number(isAt(tokens, end, "column|field")),
    known: kind.openAt !== undefined,
  };
}

function listedAt(scan: Scan, at: number, { fields, openAt }: ItemKind): ReturnType<typeof shownAt> {
  const rest = openAt === "" ? matchAt(THE_REST, scan.tokens, at, scan) : undefined;
  if (rest) return { name: "@default", end: rest.end, known: true };
  for (const [name, { calledInList }] of Object.entries(fields)) {
    const said = calledInList && matchAt(`(${calledInList}) &($, <comma>|and|in|into|to)`, scan.tokens, at, scan);
    if (said) return { name, end: said.end, known: true };
  }
  return undefined;
}

/** "The name, company and email". */
export function takeShown(scan: Scan, kind: ItemKind, text: string, showing: Showing): Shown | undefined {
  const { tokens } = scan;
  for (let at = 1; at < tokens.length; at += 1) {
    const cue = matchAt(
      "(with|including|include|containing|showing|listing|saying|using|use|just|only, $named after|with|for) [just|only] [the field|column] [<colon>], <colon>|<bracket>, <comma> &(<word> (<comma> <word>, and <word> $))",
      tokens,
      at,
      scan,
    );
    const isFirst =
      scan.isFree(tokens[at]) &&
      tokens.slice(0, at).every((token) => !scan.isFree(token) || isGlue(token)) &&
      showing.mayLead;
    if ((!cue && !isFirst) || isAt(tokens, at - 1, "has|is <colon>")) continue;
    const entries: NonNullable<ReturnType<typeof shownAt>>[] = [];
    for (let next: number | undefined = cue?.end ?? at; next !== undefined && entries.length < 30; ) {
      const entry: ReturnType<typeof shownAt> =
        (entries.length > 0 ? listedAt(scan, next, kind) : undefined) ?? shownAt(scan, next, kind, text, showing);
      if (entry) entries.push(entry);
      next = entry && matchAt(`<comma> [and], and|plus, ${BEFORE_DESCRIPTION}`, tokens, entry.end, scan)?.end;
    }
    const [first, last] = [entries[0], entries.at(-1)];
    if (!first || !last || (!cue && kind.openAt === undefined && !first.known && isAt(tokens, last.end, kind.said)))
      continue;
    if (isAt(tokens, at, "<comma>") && (entries.length < 2 || entries.some(({ known }) => !known))) continue;
    // In "the late rows", the word says which rows.
    if (!cue && kind.openAt && isAt(tokens, last.end, kind.said) && (tokens[last.end]?.nouns.length ?? 0) > 1) continue;
    const isOpen = !kind.fields[first.name] && first.name !== "@result";
    const isIntroduced =
      isAt(tokens, cue?.end ?? at, "the|its|their") ||
      (kind.openAt === "" && isAt(tokens, last.end, AFTER_A_FIELD)) ||
      isAt(
        tokens,
        last.end - 1,
        `column|field|<key>|<path>${kind.openAt === "" ? ", <domain> &($, in|to|and)" : ""}`,
      ) ||
      (cue && cue.tokens.length > 1);
    // In "the unpaid invoices in that sheet", and "with amount due", the words name rows or test them.
    const isPlural =
      (tokens[last.end - 1]?.nouns.length ?? 0) > 1 && !isAt(tokens, last.end - 1, "<name>|column|field");
    const isStated = kind.described && showing.isOfOne && isIntroduced && isAt(tokens, last.end - 1, STATED);
    const namesItems =
      isOpen &&
      !isStated &&
      (entries.length === 1
        ? !isIntroduced || isPlural || !first.known
        : !entries.some(({ known }) => known) && !isIntroduced && !(kind.files && says(tokens, "sheet|spreadsheet")));
    if (
      namesItems ||
      isAt(tokens, last.end, "<quote>|<address>|ones") ||
      isAt(tokens, (cue?.end ?? at) + 1, "most|highest|largest|lowest")
    )
      continue;
    scan.use(tokens.slice(at, last.end));
    // Before the usual details, the first entry is the title.
    if (kind.openAt === "" && entries.length > 1 && says(tokens, "title|titled ... as [the|its] description|body"))
      entries.push({ name: "@default", end: last.end, known: true });
    scan.take("[field] (as [the|its|their], in|for the|its|their) title|name|subject|description|body");
    const isOfPaper = kind.files !== undefined && /\b(pdfs?|attach\w+)\b/i.test(text);
    // Beside a paper's other details, "the date" is the paper's own, and not when it came.
    const isDate = (name: string, end: number): boolean =>
      isOfPaper && kind.fields[name]?.type === "date" && tokens[end - 1]?.word === "date";
    for (const entry of entries)
      if (isDate(entry.name, entry.end)) Object.assign(entry, { name: "date", known: false });
    const isPicked = ({ known, name }: (typeof entries)[number]): boolean =>
      !known || (kind.fields[name]?.isGuess === true && (entries.some((each) => !each.known) || isOfPaper));
    return {
      show: [
        // "Along with its notes" is more than the item, and not less.
        ...(showing.isOfOne && isAt(tokens, at - 1, "along|together with") ? ["@default"] : []),
        ...entries.filter((entry) => !isPicked(entry)).map(({ name }) => name),
      ],
      unknown: entries.filter(isPicked).map(({ name }) => name),
    };
  }
  return undefined;
}
