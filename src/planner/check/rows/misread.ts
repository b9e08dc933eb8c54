/** Readings of a sheet that look whole, and would never do what was meant. */

import { asText, type Json, type JsonObject } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { find, says } from "../../../language/patterns.js";
import { isWithin, wordsOf } from "../../../language/tokens.js";
import { trimmed } from "../../../language/words.js";
import type { Column } from "../../../workflow/catalog/action.js";
import type { FieldTest } from "../../../workflow/catalog/wording.js";
import { LEAVE_OUT } from "../../grammar/holes.js";
import { rowReaderOf } from "../../lexicon.js";
import { type Chore, fieldTestsIn, type Hole, type Node, nodesOf, ONLY_NEW, onlyNew, partsOf } from "../../tree.js";
import { ask, type Checking, eitherOf } from "../asking.js";
import { columnCalled } from "../columns.js";
import { withOrigins } from "../sources.js";
import { contentsAt, isHopeless } from "./cells.js";

export const CROSSING =
  "go~|get~|climb~|rise~|drop~|fall~|dip~ past|over|above|beyond|below|under, passes|hits|reaches|crosses|tops";

const EDITING =
  "add~|new|change~|edit~|update~|enter~|submit|submits|appear~|log~|land~|arrive~|create~|set|move~|become~, come~ in";
const SHEET_OR_DATE = "sheet|spreadsheet|<spreadsheet>|birthday|anniversary";
const LATER_ORDER = `(<comma>|<stop> [and|but], and|but) [also|then] <word> [it|them] [in|to] me|<person>|<channel> ..
  ([the|a|<word>|<number>] $unit (before|beforehand|ahead|earlier|early, in advance), on the day [itself]) &(<comma>|<stop>|at|so|to, $)`;
const YEARLY = /\b(birth|bday|born|dob|anniversar)/i;
const JOINING = /\b(start|hire|join)/i;

/** A start date comes round too, where the request speaks of anniversaries. */
function isYearly(field: string, { lexicon, request }: Checking): boolean {
  return YEARLY.test(field) || (JOINING.test(field) && says(lexicon.read(request.text), "anniversary|workiversary"));
}

/** No edit announces that a date has come, so a chore that waits for one looks at the sheet every day. */
export function lookDaily(chore: Chore, { lexicon, request }: Checking): void {
  const { when, steps } = chore;
  const reader = rowReaderOf(lexicon);
  const each = steps.at(-1);
  const [where, more] = each?.kind === "each" && !each.written ? each.steps : [];
  if (when.kind !== "event" || !reader || lexicon.source(when.source)?.gives !== reader.gives) return;
  // "Flag any van over 100,000" is also about those that are over already.
  const isStanding = !says(lexicon.read(request.text), `when|whenever|if|once|time|soon, ${CROSSING}`);
  const isLookedFor = ({ op }: FieldTest): boolean => op === "days" || (isStanding && /^[gl]te?$/.test(op));
  if (where?.kind !== "where" || more || !fieldTestsIn(where.test).some(isLookedFor)) return;
  if (says(lexicon.read(request.text.slice(0, nodesOf(steps, "do")[1]?.spans[0]?.start)), EDITING)) return;
  where.steps.unshift(onlyNew());
  steps.splice(-1, 1, { kind: "read", source: reader.name, params: when.params, spans: when.spans }, where);
  chore.when = { kind: "schedule", text: "", spans: [] };
}

/** What is told once is told as it comes into view. */
function daysAhead(from: Json | undefined, to: Json | undefined, isOnce: boolean): JsonObject | undefined {
  if (typeof to === "string" && from !== null)
    return to.startsWith("last") ? undefined : { period: to.replace(/(_ahead)?_end$/, "").replace("_", " ") };
  if (typeof from !== "number" || typeof to !== "number" || from < 0) return undefined;
  return from === to || isOnce ? { days_ahead: to } : { days_ahead: from, within_days: to - from };
}

/** No such date is coming up, unless it comes round. */
function liesYearsBack({ holds, values }: Column, { request }: Checking): boolean {
  const lastYear = new Date(request.now).getUTCFullYear() - 1;
  return holds === "dates" && values.every((cell) => Number(/\b\d{4}\b/.exec(cell)?.[0]) < lastYear);
}

function saidToBeYearly(column: Column, checking: Checking): boolean {
  const text = `The dates that I see under ${quote(column.header)} are all years back. Do they come round every year?`;
  const read = eitherOf(checking, "no|not|once", "yes|year|yearly|annually");
  const question = { field: `yearly ${column.header}`, text, choices: ["Every year", "No, only once"] };
  return liesYearsBack(column, checking) && ask(checking, question, read) === true;
}

/** A date of birth is never tomorrow, but its birthday can be. */
export async function asOccasions(chore: Chore, checking: Checking): Promise<void> {
  const [{ steps }, { lexicon }] = [chore, checking];
  const [read, where, more] = steps;
  const source = lexicon.sources.find(({ inputs }) => inputs?.birthdays);
  if (!source || read?.kind !== "read" || where?.kind !== "where" || where.written || more) return;
  const { test } = where;
  if (!("op" in test) || !test.open || test.op !== "days" || test.working || !Array.isArray(test.value)) return;
  const [from, to] = test.value;
  const rest = where.steps.filter((node) => node.kind !== "derive" || node.verb !== ONLY_NEW);
  const isTelling = (node: Node): boolean => node.kind === "do" && !node.show && !!lexicon.verb(node.verb)?.reaches;
  const days = daysAhead(from, to, rest.length < where.steps.length);
  if (!days || !rest.every(isTelling)) return;
  let { field } = test;
  if (!isYearly(field, checking)) {
    const origin = withOrigins(chore, lexicon).find(({ node }) => node === where)?.origin;
    const dated = (origin ? await contentsAt(origin, checking) : []).filter(({ holds }) => holds === "dates");
    const named = columnCalled(
      field,
      dated.map(({ header }) => header),
      test.guessed,
    );
    const tested = dated.find(({ header }) => header === named || (field === "date" && dated.length === 1));
    if (!tested || !(isYearly(tested.header, checking) || saidToBeYearly(tested, checking))) return;
    field = tested.header;
  }
  const column = { [/birth|bday|born|dob/i.test(field) ? "birthdays" : "anniversaries"]: field };
  Object.assign(read, { source: source.name, params: { ...read.params, ...column, ...days } });
  read.spans.push(...where.spans);
  steps.splice(1, 1, ...rest);
}

/** In "tell me on the day, and again a week later", the wait would hold back the only message. */
export function secondNotice({ steps }: Chore, { lexicon, request: { text } }: Checking): Hole[] {
  const isOfRows = nodesOf(steps, "read").some(({ source }) => lexicon.source(source)?.gives.openAt);
  const isHeldBack = nodesOf(steps, "wait").some(({ written }) => !written) && nodesOf(steps, "do").length === 1;
  const tokens = lexicon.read(text);
  const again = isOfRows && isHeldBack ? find("[<comma>] and [then] again", tokens) : undefined;
  if (!again) return [];
  const rest = tokens.slice(again.start);
  const spans = rest.slice(0, find("<stop>", rest)?.start);
  const question =
    "I can't follow up on a row after telling of it. Shall I leave that out, for you to ask for by itself?";
  return [{ kind: "hole", role: "action", question, fixes: { [LEAVE_OUT]: "" }, spans }];
}

/** In "post birthdays in #team, and tell me the day before", the notice is for one order, and would move both. */
export function noticeForOne({ steps }: Chore, { lexicon, request: { text } }: Checking): Hole[] {
  const [read, another] = nodesOf(steps, "read");
  const looks =
    lexicon.source(read?.source ?? "")?.daily ||
    nodesOf(steps, "where").some(({ test }) => fieldTestsIn(test).some(({ op }) => op === "days"));
  const orders = nodesOf(steps, "do").filter(({ written }) => !written);
  if (!read?.params.spreadsheet || !looks || orders.length < 2) return [];
  const tokens = lexicon.read(text);
  const dated = find(SHEET_OR_DATE, tokens);
  const later = dated && find(LATER_ORDER, tokens, {}, dated.end);
  const isFirstGiven =
    later && orders.some(({ spans }) => spans.some(({ start }) => start < (later.tokens[0]?.start ?? 0)));
  // Orders that have tests of their own have days of their own.
  const isShared = [steps, ...nodesOf(steps, "where").map((where) => where.steps)].some(
    (body) => body.filter(({ kind }) => kind === "do").length > 1,
  );
  // "A week ahead" can pass for the calendar.
  const isMisread = another?.spans.every((span) => isWithin(span, later?.tokens ?? []));
  if (!later || !isFirstGiven || !(another ? isMisread : isShared)) return [];
  const question = `One chore tells of a date on one day only. Shall I leave out ${quote(wordsOf(text, trimmed(later.tokens)), 60)}, for you to ask for by itself?`;
  return [{ kind: "hole", role: "action", question, fixes: { [LEAVE_OUT]: "" }, spans: later.tokens }];
}

/** "Drops below 10" happens once, and not at each later edit of that row. */
export function crossedOnce({ when, steps }: Chore, { lexicon, request }: Checking): void {
  const isEdit = when.kind === "event" && lexicon.source(when.source)?.entries === "added_or_changed";
  const [where, another] = nodesOf(steps, "where");
  if (!isEdit || !where || another || where.written || !says(lexicon.read(request.text), CROSSING)) return;
  const [limit, second] = partsOf(where.test).filter((test) => "op" in test && /^[gl]te?$/.test(test.op));
  if (!limit || second || !("op" in limit)) return;
  limit.crosses = true;
}

/** "Is marked Ready" is the edit that makes it so, and not every later edit of that row. */
export function markedOnce({ when, steps }: Chore, { lexicon, request }: Checking): void {
  const isEdit = when.kind === "event" && lexicon.source(when.source)?.entries === "changed";
  const [where, another] = nodesOf(steps, "where");
  // In a new row, nothing has changed.
  if (when.kind === "event" && lexicon.source(when.source)?.entries === "added")
    for (const test of nodesOf(steps, "where").flatMap((each) => fieldTestsIn(each.test)))
      if (test.op === "becomes") test.op = "is";
  if (!isEdit || !where || another || !says(lexicon.read(request.text), "is|gets|been marked")) return;
  if ("op" in where.test && where.test.guessed && where.test.op === "is") where.test.op = "becomes";
}

/** Tests that no cell of their column could pass. */
export async function hopelessTests(chore: Chore, checking: Checking): Promise<Hole[]> {
  const { text } = checking.request;
  const holes: Hole[] = [];
  for (const { node, origin } of withOrigins(chore, checking.lexicon)) {
    if (node.kind !== "where" || node.written || !origin) continue;
    for (const test of fieldTestsIn(node.test).filter(({ open }) => open)) {
      const { field, op, value } = test;
      const column = (await contentsAt(origin, checking)).find(({ header }) => header === field);
      const isAhead = op === "days" && Array.isArray(value) && Number(value[0] ?? -1) >= 0;
      const comesRound = isAhead && (isYearly(field, checking) || (column && saidToBeYearly(column, checking)));
      if (!column || !(comesRound || isHopeless(test, column))) continue;
      const start = typeof value !== "string" ? -1 : text.indexOf(asText(value));
      const why = comesRound
        ? "I can find birthdays and anniversaries, but not along with other tests or changes to their rows."
        : `The ${quote(field)} column holds ${column.holds}, so it is never ${op === "days" ? "a date" : typeof value === "number" ? "a number" : quote(asText(value))}.`;
      const span = start < 0 ? { start: 0, end: text.length } : { start, end: start + asText(value).length };
      const question = `${why} ${start < 0 ? "How should the whole chore go instead?" : "What should stand there?"}`;
      holes.push({ kind: "hole", role: "condition", question, fixes: {}, spans: [span] });
    }
  }
  return holes;
}
