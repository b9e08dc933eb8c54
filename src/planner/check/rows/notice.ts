/** "60 days before" is also meant for a row that is nearer than that when the chore is turned on, or when it is added. */

import type { Json } from "../../../common/json.js";
import { says } from "../../../language/patterns.js";
import { isWithin, type Token } from "../../../language/tokens.js";
import {
  allOf,
  type Chore,
  fieldTestsIn,
  isToItem,
  type Node,
  nodesOf,
  ONLY_NEW,
  onlyNew,
  partsOf,
  rewrite,
  type Test,
  tellsOnce,
  type Where,
} from "../../tree.js";
import { ask, type Checking } from "../asking.js";
import { CROSSING } from "./misread.js";

const NOTICE = "before|beforehand|ahead|prior|early|advance|notice|warning|warn, $unit out|away";
const MOMENT = `(when|whenever, as soon as) a|an|one|any|anything|something|someone|anyone|the|its|their|it,
  (^, <stop>|<comma>) [at] <word>|<number> $unit out|away`;
const REPEATING = "until|till|digest|summary, when|whenever any <plural>, keep remind~|tell~|nag~, the|a list";
const DAILY = "daily|weekday, every|each day|morning|afternoon|evening|night";
const MAX_DAYS_REPEATED = 7;
const ONCE_OR_DAILY = {
  field: "row once",
  text: "Should I tell of each row once, or every day until its date?",
  choices: ["Once", "Every day"],
};

function dayRangesIn(test: Test): Json[][] {
  return fieldTestsIn(test).flatMap(({ op, open, value }) =>
    open && op === "days" && Array.isArray(value) ? [value] : [],
  );
}

/** The days of notice that a test gives, the longest first. */
function noticesIn(test: Test): number[] {
  const days = ("any" in test ? test.any : [test]).map((part) => {
    const [from, to] = "op" in part && part.open && part.op === "days" && Array.isArray(part.value) ? part.value : [];
    return from === to ? Number(from) : 0;
  });
  return days.every((ahead) => ahead > 0) ? days.toSorted((a, b) => b - a) : [];
}

/** Whether a row that passes the test on many days running is to be acted on only the first time. */
function isOnce(where: Where, { steps }: Chore, checking: Checking): boolean {
  const { lexicon, request } = checking;
  const tokens = lexicon.read(request.text);
  // "When one ends within a week" happens once to a row, and a second ticket for it would be a duplicate.
  if (says(tokens, MOMENT) || nodesOf(where.steps, "do").some(({ verb }) => lexicon.verb(verb)?.filesWork)) return true;
  // A customer is told once of a date that is coming.
  const isComing = dayRangesIn(where.test).every(([from]) => from === 0);
  if (isComing && nodesOf(where.steps, "do").some(isToItem)) return true;
  // A daily look a month ahead would tell of the same row every day for a month, which few people want.
  const isSole =
    nodesOf(steps, "where").length === 1 && nodesOf(steps, "read").length <= 1 && nodesOf(steps, "derive").length === 0;
  if (!isSole || !says(tokens, DAILY) || says(tokens, "list|$weekday, send|post [me] the <plural>")) return false;
  const isFar = dayRangesIn(where.test).some(([from, to]) => Number(to) - Number(from) > MAX_DAYS_REPEATED);
  const read = (answer: string): boolean | undefined => {
    const said = lexicon.read(answer);
    return says(said, "once") || (says(said, `${DAILY}, list|always`) ? false : undefined);
  };
  return isFar && ask(checking, ONCE_OR_DAILY, read) === true;
}

export function settleRepeats(chore: Chore, checking: Checking): void {
  const { when, steps } = chore;
  if (when.kind !== "schedule" || says(checking.lexicon.read(checking.request.text), REPEATING)) return;
  for (const where of nodesOf(steps, "where")) {
    const lasts = dayRangesIn(where.test).some(([from, to]) => from !== to);
    const isSettled = where.written || tellsOnce(steps);
    const isReport = where.otherwise.length > 0 || nodesOf(where.steps, "derive").length > 0;
    if (lasts && !isSettled && !isReport && isOnce(where, chore, checking)) where.steps.unshift(onlyNew());
  }
}

/** "When Stage is Won" and "if it falls under 550" happen once to a row, however often the sheet is looked at. */
export function awaitedOnce({ when, steps }: Chore, { lexicon, request }: Checking): void {
  const tokens = lexicon.read(request.text);
  const [read, where, more] = steps;
  if (when.kind !== "schedule" || read?.kind !== "read" || where?.kind !== "where" || more || where.written) return;
  const tests = fieldTestsIn(where.test);
  const isOfCells = tests.length > 0 && tests.every(({ open, op }) => open && op !== "days");
  const isReport = where.otherwise.length > 0 || where.steps.some(({ kind }) => kind !== "do" && kind !== "each");
  if (!lexicon.source(read.source)?.gives.openAt || !isOfCells || isReport) return;
  const isInMessage = (token: Token): boolean =>
    nodesOf(steps, "do").some(({ text, spans }) => text?.includes(token.value) && isWithin(token, spans));
  const own = tokens.filter((token) => !isInMessage(token));
  const isAwaited = says(own, `when|whenever !i|you|we, as soon as, if ... (${CROSSING})`);
  if (isAwaited && !says(tokens, `${REPEATING}, list|still`)) where.steps.unshift(onlyNew());
}

/** Each notice covers the days down to the next one, and tells of a row once. */
export function widenNotice({ when, steps }: Chore, { lexicon, request, notes }: Checking): void {
  const tokens = lexicon.read(request.text);
  if (when.kind !== "schedule" || !says(tokens, NOTICE) || says(tokens, "exactly")) return;
  rewrite(steps, (node): Node[] => {
    if (node.kind !== "where" || node.written || node.otherwise.length > 0 || node.steps.length === 0) return [node];
    const parts = partsOf(node.test);
    const notice = parts.find((part) => noticesIn(part).length > 0);
    if (!notice) return [node];
    const [dated] = "any" in notice ? notice.any : [notice];
    const [first] = node.steps;
    const once = first?.kind === "derive" && first.verb === ONLY_NEW ? node.steps : [onlyNew(), ...node.steps];
    notes.push("A row that is already nearer than that, now or when it is added, comes up at the next check.");
    return noticesIn(notice).map((ahead, at, all) => {
      const within = { ...dated, value: [(all[at + 1] ?? -1) + 1, ahead] } as Test;
      const test = allOf(...parts.map((part) => (part === notice ? within : part))) as Test;
      return { ...node, test: structuredClone(test), steps: structuredClone(once) };
    });
  });
}
