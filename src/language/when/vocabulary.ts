import { closest, distance } from "fastest-levenshtein";
import { remembered } from "../../common/remembered.js";
import { DAY_NAMES, MONTH_NAMES } from "../../schedule/phrases.js";
import { phrasesOf } from "../notation.js";
import { wordSet } from "../words.js";

/** Each line is a word that the grammar uses, then the other ways that people write it. */
const SPELLINGS = `mon monday mondays mons
tue tuesday tuesdays tues
wed wednesday wednesdays weds wensday
thu thursday thursdays thur thurs thrs
fri friday fridays fris firday fridy
sat saturday saturdays sats
sun sunday sundays
sep sept
every each evry evey ever ev eveyr evrey everyy eery
daily everyday dialy daliy dayly
weekly wkly weekley
yearly annually annual
weekday weekdays wkday wkdays workday workdays weekdy
weekend weekends wknd wknds
business working work biz
minute minutes min mins
hour hours hr hrs
day days
week weeks wk wks
fortnight fortnights
month months mth mths
quarter quarters qtr
year years yr yrs
morning mornings morn
afternoon afternoons arvo
evening evenings
night nights
tomorrow tmrw tmr tmw tomoz tomo tmrrw tommorow tommorrow
tonight tonite
noon midday
lunchtime lunchtimes
oclock o'clock
until till til untill
through thru
except excluding excl
including incl
starting beginning commencing
last final
next nxt
and & + n
at @
- – — --
dont don't
its it's
im i'm
please pls plz kindly`;

const CARDINALS = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty`.split(/\s/);
const ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(/\s/);

export const NUMBER_WORDS = new Map<string, number>([
  ...CARDINALS.map((word, index) => [word, index + 1] as const),
  ...Object.entries({ thirty: 30, forty: 40, fifty: 50, sixty: 60, ninety: 90 }),
]);
export const ORDINAL_WORDS = new Map<string, number>([
  ...ORDINALS.map((word, index) => [word, index + 1] as const),
  ["thirtieth", 30],
]);
export const MONTHS = MONTH_NAMES.map((name) => name.slice(0, 3).toLowerCase());

const CANONICAL = new Map<string, string>([
  ...MONTH_NAMES.map((name) => [name.toLowerCase(), name.slice(0, 3).toLowerCase()] as const),
  ...SPELLINGS.split("\n").flatMap((line) => line.split(" ").map((word, _, [main = ""]) => [word, main] as const)),
]);

const OFTEN_MISTYPED = [
  ...[...DAY_NAMES, "weekday", "weekend"].flatMap((name) => [name, `${name}s`]),
  ...MONTH_NAMES.filter((name) => name.length > 5),
  ..."tomorrow morning afternoon evening minutes monthly quarterly everyday business midnight except".split(" "),
].map((word) => word.toLowerCase());
const LOOKALIKES = new Set(["sundae", "sundry", "mourning", "moaning", "expect", "excerpt", "minuses", "evenly"]);

function sortedLetters(word: string): string {
  return [...word].sort().join("");
}

/** Mends one wrong letter, or two that changed places, in a long calendar word. */
export function respell(word: string): string {
  if (word.length < 5 || word.length > 12 || CANONICAL.has(word) || LOOKALIKES.has(word)) return word;
  const candidates = OFTEN_MISTYPED.filter((known) => known[0] === word[0]);
  if (candidates.length === 0) return word;
  const nearest = closest(word, candidates);
  const edits = distance(word, nearest);
  return edits === 1 || (edits === 2 && sortedLetters(word) === sortedLetters(nearest)) ? nearest : word;
}

export function canonical(word: string): string {
  return CANONICAL.get(word) ?? word;
}

const setOf = remembered((source: string): Set<string> => new Set(phrasesOf(source).map((words) => words.join(" "))));

/** Whether a token is one of the words in a pattern such as "am|pm". */
export function is(token: { word: string } | undefined, words: string): boolean {
  return token !== undefined && setOf(words).has(token.word);
}

/** Words that frame a request and say nothing of its subject. */
export const FUNCTION_WORDS =
  wordSet(`a an the my our this that that's thats these those it its i im i'd i'll we me us myself you u
  everyone everybody all both here there and but so then also too just please thanks thx thank hi hey hello ok okay oh well
  yes btw though can could would will should do does be is are need needs want like love get give have set up make let's
  lets use go keep run send on at in of for to with via as about around say exactly sharp finally lastly entirely completely altogether approx roughly maybe
  right straight shortly same couple few probably perhaps ideally preferably best good fine great works work ideal perfect better once one time times reminder
  reminders ping pings nudge nudges message dm slack channel quick little friendly schedule frequency when what where`);
