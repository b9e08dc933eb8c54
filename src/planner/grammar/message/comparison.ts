/** A comparison has few parts, which people give in any order: "How did MRR do? Mondays, from the Metrics sheet, vs…". */

import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { isWithin, type Token } from "../../../language/tokens.js";
import { readSchedule, type ScheduleContext } from "../../../language/when/index.js";
import { isFunctionWord, isGlue, splitAt } from "../../../language/words.js";
import type { Chore } from "../../tree.js";
import { takeInputs } from "../inputs.js";
import { kindIn } from "../items/evidence.js";
import { nameOf } from "../items/open-fields.js";
import { deliver } from "../orders/delivery.js";
import type { Recipient } from "../orders/recipients.js";
import type { Words } from "../words.js";
import { without } from "./talk.js";

const MAX_WORDS = 3;
const PERIODS = { day: "day|yesterday", week: "week", month: "month", quarter: "quarter" };
const UNIT = Object.keys(PERIODS).join("|");
const EARLIER = `[the] (${UNIT}|one before [that|it], previous|prior|preceding ${UNIT}|one), week|month over|on week|month`;
const BEFORE_THIS = `?(this ${UNIT}) ... ?(vs|versus|against|than|with|to) last ${UNIT}, ?(compare~ ... with|to|against) last ${UNIT}`;
const LATEST = `[the] last|latest|past|this ${UNIT} [so far], yesterday`;
/** With one of these, there is more to it than figures for someone in Slack. */
const BEYOND = "if|when|whenever|unless|except|only|<address>|email|mail|tab|same|average";
const FRAME = `how [much|many], going by|on|off, according to, compare~|comparison|vs|versus|against|change~|move~|differ~|difference|since|percent|percentage|stack~|figure|number|total, next to, up or down, more|less|fewer|than, whether,
  use~|take|pull|grab|post|share|report|put|drop|send|give|dm|tell|show|say|let|know|see|look|check|want|like|need, the team`;

/** None, unless the words that are left make one list of short names. */
function namesIn(scan: Scan): Token[][] {
  const { tokens } = scan;
  const left = scan.unread();
  const listed = tokens.slice(tokens.indexOf(left[0] as Token), tokens.indexOf(left.at(-1) as Token) + 1);
  const names = splitAt(listed, (token) => isAt([token], 0, "and|<comma>|the|our|my"));
  const isName = (name: Token[]): boolean =>
    name.length <= MAX_WORDS && name.every((token) => isAt([token], 0, "<word>|<quote>") && !isFunctionWord(token));
  return names.every(isName) ? names : [];
}

function recipientsIn(scan: Scan): Recipient[] {
  const isMine = says(
    scan.tokens,
    "me and <person>|<channel>, <person>|<channel> and me, !(let) me ... and ... <person>|<channel>",
  );
  const others = scan.takeAll("<channel>|<person>").flatMap(({ tokens }) => tokens);
  const named = others.map(
    ({ kind, value }): Recipient => ({ who: kind === "person" ? kind : "channel", name: value }),
  );
  return others.length === 0 || isMine ? [{ who: "me", name: "" }, ...named] : named;
}

/** Undefined unless every word has its place. */
export function readComparison(tokens: Token[], { text, lexicon }: Words, context: ScheduleContext): Chore | undefined {
  const earlier = says(tokens, "sheet|spreadsheet")
    ? find([EARLIER, BEFORE_THIS].join(", "), tokens)?.tokens
    : undefined;
  const source = lexicon.sources.find(({ inputs }) => inputs?.figures);
  if (!source || !earlier || says(tokens, BEYOND)) return undefined;
  const scan = new Scan(tokens, earlier);
  const { spreadsheet } = takeInputs(scan, { spreadsheet: source.inputs?.spreadsheet ?? {} }, text);
  const latest = scan.take(LATEST)?.tokens ?? [];
  const [period, another] = Object.entries(PERIODS).filter(([, said]) => says([...earlier, ...latest], said));
  const recipients = recipientsIn(scan);
  const isCompared = latest.length > 0 || says(tokens, "compare~|comparison|vs|versus|against|change~|moved|over|on");
  scan.takeAll(FRAME);
  // "I spent" adds nothing to the Spending sheet, where "we refunded" would.
  const stems = lexicon.read(String(spreadsheet)).flatMap(({ verbs }) => verbs);
  const deed = scan.find("i|we [have] <word>");
  if (deed?.tokens.at(-1)?.verbs.some((stem) => stems.includes(stem))) scan.use(deed.tokens);
  const timeText = without(text, [...scan.used(), ...tokens.filter(({ isTimeless }) => isTimeless)]);
  const schedule = readSchedule(timeText, context);
  const timed = schedule.kind === "none" ? [] : schedule.spans;
  const spans = scan.used();
  scan.use(tokens.filter((token) => isWithin(token, timed)));
  const names = namesIn(scan);
  // "My calendar and this week against last" is a brief.
  if (names.some((name) => isAt(tokens, tokens.indexOf(name[0] as Token) - 1, "my") && kindIn(name, lexicon)))
    return undefined;
  if (!spreadsheet || !period || another || !isCompared || (names.length === 0 && scan.unread().length > 0))
    return undefined;

  const params = {
    spreadsheet,
    ...(names.length > 0 && { figures: names.map((name) => nameOf(name, text)) }),
    period: period[0],
    ...(says(latest, "this") && { so_far: true }),
  };
  const way = { lexicon, kind: source.gives, byMail: false, passesOn: false };
  return {
    when: {
      kind: "schedule",
      text: without(
        timeText,
        tokens.filter((token) => !isWithin(token, timed)),
      ),
      spans: timed,
    },
    steps: [
      { kind: "read", source: source.name, params, spans: [...spans, ...names.flat()] },
      ...deliver({ kind: "do", verb: "", params: {}, spans }, recipients, way),
    ],
    settings: {},
    spans: tokens.filter(isGlue),
    notes: [],
  };
}
