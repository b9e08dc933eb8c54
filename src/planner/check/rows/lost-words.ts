/** Words about a sheet that the grammar takes in, and that would then have no effect, or another one. */

import { asText } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import type { Column } from "../../../workflow/catalog/action.js";
import { LEAVE_OUT } from "../../grammar/holes.js";
import { MAX_LOOKUPS, namesIn } from "../../grammar/sheet-names.js";
import { rowReaderOf } from "../../lexicon.js";
import { type Chore, type Do, fieldTestsIn, type Hole, nodesOf, tellsOnce } from "../../tree.js";
import type { Checking } from "../asking.js";
import { wordsIn } from "../columns.js";
import { withOrigins } from "../sources.js";
import { heldBy } from "../unread.js";
import { contentsAt } from "./cells.js";

const MAX_HEADER = 4;
const ONCE_EACH =
  "[<comma>] [but|and] ([only|just] once (per, for each|every) !$unit <word>, only|just once [each] &($, <stop>|<comma>|please), once each|only &($, <stop>|<comma>))";
/** Such words are meant for whoever reads them. */
const TO_READER = "please|you|your|reminder|remember|forget|everyone|thanks, time to";

async function columnsRead(chore: Chore, checking: Checking): Promise<Column[]> {
  const [origin, another] = new Set(withOrigins(chore, checking.lexicon).flatMap((placed) => placed.origin ?? []));
  return origin && !another && !origin.node.written ? contentsAt(origin, checking) : [];
}

/** In "before MOT due or Insurance due", only one of the columns is tested. */
export async function untestedColumn(chore: Chore, checking: Checking): Promise<Hole[]> {
  const { text } = checking.request;
  const tokens = checking.lexicon.read(text);
  const tested = nodesOf(chore.steps, "where").flatMap(({ test }) => fieldTestsIn(test).map(({ field }) => field));
  if (tested.length === 0 || !says(tokens, "or|and")) return [];
  const columns = (await columnsRead(chore, checking)).filter(({ holds }) => holds === "dates" || holds === "numbers");
  const mentions = columns
    .flatMap((column) => {
      const wanted = wordsIn(column.header).join();
      return tokens
        .flatMap((_token, at) => Array.from({ length: MAX_HEADER }, (_none, more) => tokens.slice(at, at + more + 1)))
        .filter((run) => run.every(({ kind }) => kind === "word") && wordsIn(wordsOf(text, run)).join() === wanted)
        .map((run) => ({
          ...column,
          from: tokens.indexOf(run[0] as Token),
          to: tokens.indexOf(run.at(-1) as Token) + 1,
        }));
    })
    .toSorted((a, b) => a.from - b.from);
  for (const first of mentions) {
    // Elsewhere, "and" lists the columns to show.
    const joiner = says(tokens.slice(0, first.from), "before|after|to|until [the|its|their] $") ? "or|and" : "or";
    const second = mentions.find(
      ({ from, holds }) =>
        holds === first.holds && isAt(tokens.slice(first.to, from), 0, `[date] ${joiner} [the|its|their] $`),
    );
    if (!second || tested.includes(first.header) === tested.includes(second.header)) continue;
    const headers = [first.header, second.header];
    const question = `I can go by only one of ${headers.map((header) => quote(header)).join(" and ")} here. Which one? Ask for the other by itself.`;
    const fixes = Object.fromEntries(headers.map((header) => [header, `“${header}”`]));
    return [{ kind: "hole", role: "condition", question, fixes, spans: tokens.slice(first.from, second.to) }];
  }
  return [];
}

/** An edited row is told of once by the edit that makes it pass. A row is never known by a later column. */
export async function settleOnceEach(chore: Chore, checking: Checking): Promise<Hole[]> {
  const [{ when, steps }, { lexicon, request }] = [chore, checking];
  const said = find(ONCE_EACH, lexicon.read(request.text))?.tokens;
  if (!said || nodesOf(steps, "do").some(({ text }) => text && says(lexicon.read(text), "once"))) return [];
  const entries = when.kind === "event" ? lexicon.source(when.source)?.entries : undefined;
  const isEdit = entries === "changed" || entries === "added_or_changed";
  if (!isEdit && entries !== "added" && !tellsOnce(steps)) return [];
  const columns = await columnsRead(chore, checking);
  const noun = wordsIn(said.at(-1)?.value ?? "").join();
  const isByOther = columns.findIndex(({ header }) => wordsIn(header)[0] === noun) > 0;
  const [where, another] = nodesOf(steps, "where");
  const sole = where && !another && !where.written && where.otherwise.length === 0 ? where.test : undefined;
  if (!isByOther && !isEdit) return [];
  if (!isByOther && sole && "op" in sole && sole.op !== "empty" && sole.op !== "days") {
    if (sole.op !== "becomes") sole.crosses = true;
    return [];
  }
  const question = isByOther
    ? `I can't keep to once per ${noun}, since several rows may have the same one. Shall I leave that out?`
    : "I can keep to once only where an edit makes a row pass a single test. Shall I leave that out, and tell of every such edit?";
  return [{ kind: "hole", role: "condition", question, fixes: { [LEAVE_OUT]: "" }, spans: said }];
}

/** The words of an order's message, if the name is among them and they could as well say what to read. */
function messageAround(name: Token[], order: Do, tokens: Token[], { lexicon }: Checking): Token[] {
  const own = lexicon.read(order.text ?? "");
  const isHeld = heldBy(order.spans);
  const at = tokens.indexOf(name[0] as Token);
  if (order.written || !name.every((token) => isHeld(token) && own.some(({ word }) => word === token.word))) return [];
  const from = tokens.slice(0, at + 1).findLastIndex(({ word }) => word === own[0]?.word);
  const to = tokens.findLastIndex((token) => isHeld(token) && token.word === own.at(-1)?.word);
  const isSpeech =
    says(own, TO_READER) ||
    (from < at && lexicon.verbWords.has(own[0]?.word ?? "")) ||
    isAt(tokens, at + name.length, "[sheet] is|are|has|have|need~");
  return from < 0 || isSpeech ? [] : tokens.slice(from, to + 1);
}

/** The name of a sheet in Drive, which has ended up in a test of titles or in an unquoted message. */
export async function unreadSheet({ when, steps }: Chore, checking: Checking): Promise<Hole[]> {
  const { lexicon, request, context } = checking;
  const tokens = lexicon.read(request.text);
  const reader = rowReaderOf(lexicon);
  const calls = [when, ...nodesOf(steps, "read"), ...nodesOf(steps, "do")];
  const sheets = calls.map((node) => ("params" in node ? asText(node.params.spreadsheet) : ""));
  const titles = nodesOf(steps, "where")
    .flatMap(({ test, written }) => (written ? [] : fieldTestsIn(test)))
    .flatMap(({ field, open, value }) => (field === "title" && !open ? asText(value) : []));
  const names = namesIn(tokens).filter(({ length }) => length > 1);
  for (const name of reader ? names.slice(0, MAX_LOOKUPS) : []) {
    const spreadsheet = wordsOf(request.text, name);
    if (sheets.some((sheet) => sheet.includes(spreadsheet))) continue;
    const message = nodesOf(steps, "do")
      .map((order) => messageAround(name, order, tokens, checking))
      .find(({ length }) => length > 0);
    const title = titles.find((each) => each && spreadsheet.includes(each));
    if (!(message || title) || !(await context.contentsOf?.(reader?.uses ?? "", { spreadsheet }))?.length) continue;
    const question = `${quote(spreadsheet)} is one of your sheets, and I can't tell what to read from it. Give me other words for ${quote(wordsOf(request.text, message ?? name), 60)}, as in “rows in the ${spreadsheet} sheet where Status is Open”.`;
    const fixes: Hole["fixes"] = message
      ? { "Send the words as they are": `“${wordsOf(request.text, message)}”` }
      : { "I mean the title": spreadsheet.replace(title ?? "", (words) => `“${words}”`) };
    return [{ kind: "hole", role: "source", question, fixes, spans: message ?? name }];
  }
  return [];
}
