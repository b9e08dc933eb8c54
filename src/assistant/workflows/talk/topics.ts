import { isAt, says } from "../../../language/patterns.js";
import { commandTokens, withoutLeadIn, withoutOpening } from "../../conversation/wording.js";
import type { Topic } from "../cards/answers.js";

/** A question, as far as its words alone tell. */
export interface Inquiry {
  /** In lower case, with no lead-in or apostrophes. */
  words: string;
  topic: Topic | undefined;
  /** It speaks of "it" or "the draft". */
  refers: boolean;
  /** "What happens if …" is about a workflow, though it names none. */
  supposes: boolean;
  /** "Can it run at 9?" asks for something rather than about it. */
  mayBeChore: boolean;
}

const MAX_LENGTH = 300;
const PREFACE = 'and|but|also|then|first, before that, before i ... &",", just checking, quick|one question, tell me';
const ASKING = `what|which|who|whom|where|why|how|is|are|am|does|did|will|would|can|could|should,
  do [not] i|you|they|we, when does|do|will|is|would, it|this|that|you|if ... "?" $`;
const SUGGESTING = "how|what about, why [do] not, can|should|are|did not";
const FOLLOWING_UP = "how|what about (the rest, everything|anything else, old|older)";
const REQUESTING = "^ can|could|should you|we|it|this, ^ will|would you please|mind, instead";
const REFERRING = `(will|does|is [not], would|did|can|could|should|if|when) it|its|this|that, the|this|my draft|workflow,
  it|this|that [<emoji>] $, ^ it|this`;

/** How each topic is asked about, first match first. cards/answers.ts has what is said about each. */
const TOPICS: [Topic, string][] = [
  [
    "silence",
    "(do not, never|nobody, no one, forget to) ... answer~|reply~|respond~|approve~, i ignore, unanswered question~",
  ],
  [
    "undo",
    `undo~|undone|undoable|reverse~|reversible|reversal|revert|mistake|mistakes, get|gets it|something|one wrong,
      get|put|take <word> back`,
  ],
  ["model", "model|ai|llm|openai|chatgpt|gpt|gpt-4|gpt-4o|gpt-5, api key"],
  [
    "rest",
    `the rest|others, everything|anything else, other email~|mail~|messages, unsure, not sure, in doubt, can not tell,
      do|does not know|match|fit`,
  ],
  [
    "category",
    `count|counts|qualify~ as, consider|considers|considered|define|defines, mean by, ^ what is a|an,
      ^ how does|do|will|would <word> know|decide|tell|recognise|recognize|sort`,
  ],
  [
    "past",
    `old|older|existing|past|previous|earlier email~|mail~|messages|items|ones|rows|files|stuff, already in|there,
      backlog|retroactive|retroactively, how far back`,
  ],
  [
    "consent",
    `ask~|approve~|approval~|confirm~|confirmation~|automatic|automatically, check with, permission first, on its own,
      by itself`,
  ],
  [
    "audience",
    `^ who|whom, private|public|visible, anyone|others|everyone|people|team|colleagues ... see,
      ^ where ... go~|post~|send~|report~|show~`,
  ],
  [
    "timing",
    "^ (when, how often, what time, what|which day|days), next|first run, run|runs on|at|every|today|tomorrow",
  ],
  [
    "changes",
    `delete~|deletion~|remove~|removal|trash~|erase~|send~|sender~|forward~|reply~|archive~|post~|change~|modify~,
      write~|touch~|edit~|move~|label~|mark~|create~|safe, it|you|this email|mail`,
  ],
  ["access", "read|reads|access|see|permission~|data|connect~|connection~, look at"],
];

export function readInquiry(message: string): Inquiry | undefined {
  if (message.length > MAX_LENGTH) return undefined;
  const words = withoutOpening(withoutLeadIn(message).toLowerCase().replace(/['’]/g, ""), PREFACE);
  // A quoted word still says what the question is about, and "auto-archive" is about archiving.
  const tokens = commandTokens(words.replace(/["“”`]|\bauto-/g, " "));
  if (!isAt(tokens, 0, ASKING) || (isAt(tokens, 0, SUGGESTING) && !isAt(tokens, 0, FOLLOWING_UP))) return undefined;
  const [topic] = TOPICS.find(([, wording]) => says(tokens, wording)) ?? [];
  return {
    words,
    topic,
    refers: says(tokens, REFERRING),
    supposes: says(tokens, "^ what [will|would] [happen~] if|when"),
    mayBeChore: says(tokens, REQUESTING),
  };
}
