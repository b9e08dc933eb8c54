import type { Scalar, YAMLMap } from "yaml";
import { type Issue, messageOf } from "../../common/errors.js";
import { type Json, MAX_JSON_DEPTH } from "../../common/json.js";
import { isLong, LongNumber } from "../../common/long-numbers.js";
import { joinPath } from "../../common/schema-issues.js";
import { HEAP_BYTES } from "../../common/size.js";
import { count, quote } from "../../common/words.js";
import { yaml } from "../../common/yaml.js";

export const MAX_DOCUMENT_BYTES = 1024 * 1024;
const MAX_ANCHORS_AND_ALIASES = 2000;
/** Parsing costs memory for each token, and a line of fields has about eight. */
const MAX_FIELDS = Math.min(200_000, Math.floor(HEAP_BYTES / 64e6) * 10_000 || 10_000);
const MAX_TOKENS = 8 * MAX_FIELDS;
const MAX_ISSUES = 100;
const NO_BREAK_SPACE = "This line has a no-break space, as pasted text often does. Type a plain space instead.";
/** Postcodes, phone numbers and long ids, which lose characters as numbers. */
const NOT_AN_AMOUNT = /^(0\d|\+\d{7}|\d{16})/;
const HASH_WORD = /[ \t]*(#[\p{L}\p{N}_][\p{L}\p{N}_-]*)/uy;

export interface PlacedIssue extends Issue {
  line: number;
  column: number;
}

export interface SizeLimit {
  bytes: number;
  tooLarge: string;
  /** In characters, once every alias is written out. */
  expanded: number;
  tooLargeExpanded: string;
}

const ONE_WORKFLOW: SizeLimit = {
  bytes: MAX_DOCUMENT_BYTES,
  tooLarge: "A file can be up to 1 MiB.",
  expanded: 4 * MAX_DOCUMENT_BYTES,
  tooLargeExpanded: "With its aliases written out, this file is over 4 MiB. Use fewer.",
};

export interface Document {
  /** Present when there are no errors. */
  value?: Json;
  /** It ends with a closing bracket, as JSON does, so it cannot have been cut short. */
  bracketed?: boolean;
  errors: PlacedIssue[];
  warnings: PlacedIssue[];
  /** Adds the position of the issue's field, or of the nearest field around it that the text has. */
  place(issue: Issue): PlacedIssue;
}

type Found = Issue & { offset: number };

/** One linear pass over the parsed text, for positions and for what YAML would accept in silence. */
class Survey {
  readonly offsets = new Map<string, number>();
  readonly errors: Found[] = [];
  readonly warnings: Found[] = [];
  references = 0;
  private readonly anchorSizes = new Map<string, number>();

  constructor(private readonly text: string) {}

  /** Gives the node's size with its aliases written out. */
  visit(node: unknown, path: string, depth: number): number {
    const { isAlias, isMap, isNode, isScalar, isSeq } = yaml();
    if (!isNode(node)) return 1;
    const offset = node.range?.[0] ?? 0;
    if (!this.offsets.has(path)) this.offsets.set(path, offset);
    if (isAlias(node) || node.anchor) this.references++;
    if (depth > MAX_JSON_DEPTH) return this.fail("", offset, `Values can nest ${MAX_JSON_DEPTH} deep.`);
    if (isAlias(node)) {
      const unknown = `${quote(`*${node.source}`)} names no earlier anchor. If it is text, put it in quotes.`;
      return this.anchorSizes.get(node.source) ?? this.fail(path, offset, unknown);
    }
    // An alias inside its own anchor never ends.
    if (node.anchor) this.anchorSizes.set(node.anchor, Number.POSITIVE_INFINITY);
    let size = 1;
    if (isScalar(node)) size += this.visitScalar(node, path);
    else if (isMap(node)) size += this.visitMap(node, path, depth);
    else if (isSeq(node)) {
      for (const [index, entry] of node.items.entries()) size += this.visit(entry, joinPath(path, [index]), depth + 1);
    }
    if (node.anchor) this.anchorSizes.set(node.anchor, size);
    return size;
  }

  private visitMap(map: YAMLMap, path: string, depth: number): number {
    const { isNode, isScalar } = yaml();
    const seen = new Set<string>();
    let size = 0;
    for (const { key, value } of map.items) {
      const name = (isScalar(key) && key.source) || "";
      const offset = (isNode(key) && key.range?.[0]) || 0;
      const field = joinPath(path, [name]);
      if (seen.has(name)) this.fail(field, offset, "This field appears twice. Keep one.");
      if (name.startsWith("\u00A0") && isScalar(key) && key.type === "PLAIN") this.fail(path, offset, NO_BREAK_SPACE);
      seen.add(name);
      this.offsets.set(field, offset);
      size += name.length + this.visit(value, field, depth + 1);
    }
    return size;
  }

  private visitScalar(node: Scalar, path: string): number {
    const { source = "", type, range } = node;
    if (typeof node.value === "number" && Number.isFinite(node.value) && isLong(source))
      node.value = new LongNumber(source);
    const { value } = node;
    const [start = 0, end = 0] = range ?? [];
    if (typeof value === "number" && !Number.isFinite(value)) this.fail(path, start, "This must be a finite number.");
    if (typeof value === "number" && NOT_AN_AMOUNT.test(source) && String(value) !== source) {
      const message = `${quote(source)} is read as the number ${value}. To keep it as written, put it in quotes.`;
      this.warnings.push({ path, offset: start, message });
    }
    HASH_WORD.lastIndex = end;
    const word = type === "PLAIN" ? HASH_WORD.exec(this.text)?.[1] : undefined;
    if (word) {
      const message = `YAML reads ${quote(word)} as a comment, because of its #. To keep it, put the value in quotes.`;
      if (source === "") this.fail(path, end, message);
      else if (typeof value === "string") this.warnings.push({ path, offset: end, message });
    }
    return source.length;
  }

  private fail(path: string, offset: number, message: string): number {
    this.errors.push({ path, offset, message });
    return 1;
  }
}

const SYNTAX_WORDS: Record<string, string> = {
  MULTIPLE_DOCS: "A second document starts here. Keep one to a file.",
  NON_STRING_KEY: "A field's name must be text. If this is a value that starts with {{, put it in quotes.",
  BLOCK_AS_IMPLICIT_KEY: "Check this line's indentation. If its value holds a colon, put the value in quotes.",
};

/** What pasting from a chat or a web page leaves behind, which YAML's own messages do not name. */
function pastingFault(text: string, offset: number): string | undefined {
  const [line = ""] = text.slice(text.lastIndexOf("\n", offset - 1) + 1).split("\n", 1);
  if (line.startsWith("```")) return "Take out the ``` lines around the text.";
  return /^ *-?\u00A0|:\u00A0/.test(line) ? NO_BREAK_SPACE : undefined;
}

/** Looked for before parsing, which can end the process if it runs out of memory or of stack. */
function excessIn(text: string): { message: string; offset: number } | undefined {
  const { Lexer, Parser } = yaml();
  const parser = new Parser();
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (parser.stack.length > 2 * MAX_JSON_DEPTH) {
      return { message: `Values can nest ${MAX_JSON_DEPTH} deep.`, offset: parser.offset };
    }
    if (++tokens > MAX_TOKENS) {
      return {
        message: `A file can hold about ${count(MAX_FIELDS, "field")}. Import it a section at a time.`,
        offset: 0,
      };
    }
  }
  return undefined;
}

/** Reads JSON or YAML. JSON is YAML too, so both get the same positions and limits. */
export function readDocument(source: string, limit: SizeLimit = ONE_WORKFLOW): Document {
  const { isMap, LineCounter, parseDocument } = yaml();
  const lines = new LineCounter();
  const at = ({ offset, path, message }: Found): PlacedIssue => {
    const { line, col } = lines.linePos(offset);
    return { path, message, line, column: col };
  };
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const survey = new Survey(text);
  const place = (issue: Issue): PlacedIssue => {
    let path = issue.path;
    while (path && !survey.offsets.has(path)) path = path.slice(0, Math.max(0, path.search(/[.[][^.[]*$/)));
    return at({ ...issue, offset: survey.offsets.get(path) ?? 0 });
  };
  const refuse = (message: string, line = 1): Document => ({
    errors: [{ path: "", message, line, column: 1 }],
    warnings: [],
    place,
  });
  if (Buffer.byteLength(source) > limit.bytes) return refuse(limit.tooLarge);
  const excess = excessIn(text);
  if (excess) return refuse(excess.message, text.slice(0, excess.offset).split("\n").length);

  // The library's own check for repeated keys is quadratic, so the survey makes it.
  const options = { uniqueKeys: false, stringKeys: true, merge: true, resolveKnownTags: false, prettyErrors: false };
  const parsed = parseDocument(text, { ...options, schema: "core", lineCounter: lines });
  const size = survey.visit(parsed.contents, "", 0);
  // Later syntax errors mostly follow from the first.
  const syntax = [...parsed.errors, ...parsed.warnings].slice(0, 1).map(({ code, message, pos }) => ({
    path: "",
    offset: pos[0],
    message: pastingFault(text, pos[0]) ?? SYNTAX_WORDS[code] ?? `This is not valid JSON or YAML: ${message}.`,
  }));
  const errors = [...survey.errors.slice(0, MAX_ISSUES), ...syntax].sort((a, b) => a.offset - b.offset).map(at);
  const warnings = survey.warnings.slice(0, MAX_ISSUES).map(at);
  if (errors.length > 0) return { errors, warnings, place };
  if (size > limit.expanded) return refuse(limit.tooLargeExpanded);
  if (survey.references > MAX_ANCHORS_AND_ALIASES) {
    return refuse(`A file can have up to ${count(MAX_ANCHORS_AND_ALIASES, "anchor")} and aliases.`);
  }
  try {
    const bracketed = isMap(parsed.contents) && parsed.contents.flow === true;
    return { value: parsed.toJS({ maxAliasCount: -1 }), bracketed, errors, warnings, place };
  } catch (error) {
    return refuse(`This is not valid YAML: ${messageOf(error)}.`);
  }
}
