/** "60 days before" is also meant for a row that is nearer than that when the chore is turned on, or when it is added. */

import type { Json } from "../../../common/json.js";
import { says } from "../../../language/patterns.js";
import {
  allOf,
  type Chore,
  fieldTestsIn,
  type Node,
  nodesOf,
  ONLY_NEW,
  onlyNew,
  partsOf,
  rewrite,
  type Test,
} from "../../tree.js";
import { ask, type Checking } from "../asking.js";

const NOTICE = "before|beforehand|ahead|prior|early|advance|notice|warning|warn|out|away";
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

/** "When one ends within a week" and "two weeks out, warn us" happen once to a row, however often the sheet is looked at. */
export function announceOnce({ when, steps }: Chore, { lexicon, request }: Checking): void {
  const tokens = lexicon.read(request.text);
  if (when.kind !== "schedule" || says(tokens, REPEATING)) return;
  for (const where of nodesOf(steps, "where")) {
    // A second ticket for the same row is a duplicate.
    const files = nodesOf(where.steps, "do").some(({ verb }) =>
      /ticket|issue|task/.test(lexicon.verb(verb)?.makes ?? ""),
    );
    if (!files && !says(tokens, MOMENT)) continue;
    const lasts = dayRangesIn(where.test).some(([from, to]) => from !== to);
    const isOnce = nodesOf(steps, "derive").some(({ verb }) => verb === ONLY_NEW);
    const isReport = where.otherwise.length > 0 || nodesOf(where.steps, "derive").length > 0;
    if (lasts && !where.written && !isOnce && !isReport) where.steps.unshift(onlyNew());
  }
}

/** A daily look a month ahead would tell of the same row every day for a month, which few people want. */
export function settleRepeats({ when, steps }: Chore, checking: Checking): void {
  const tokens = checking.lexicon.read(checking.request.text);
  const [where, another] = nodesOf(steps, "where");
  if (when.kind !== "schedule" || !where || another || where.written || nodesOf(steps, "read").length > 1) return;
  const isReport = where.otherwise.length > 0 || nodesOf(steps, "derive").length > 0;
  if (isReport || !says(tokens, DAILY) || says(tokens, `${REPEATING}, list|$weekday, send|post [me] the <plural>`))
    return;
  const isFar = dayRangesIn(where.test).some(([from, to]) => Number(to) - Number(from) > MAX_DAYS_REPEATED);
  const read = (answer: string): boolean | undefined => {
    const said = checking.lexicon.read(answer);
    return says(said, "once") || (says(said, `${DAILY}, list|always`) ? false : undefined);
  };
  if (isFar && ask(checking, ONCE_OR_DAILY, read)) where.steps.unshift(onlyNew());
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
