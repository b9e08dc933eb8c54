/** Reads a message as chores, with no model. */

import { isAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { isPunctuation, type Span, type Token } from "../../language/tokens.js";
import type { ScheduleContext } from "../../language/when/index.js";
import { trimmed } from "../../language/words.js";
import type { Lexicon } from "../lexicon.js";
import type { Chore } from "../tree.js";
import { clausesOf } from "./clauses/index.js";
import { actsOnAll, flawsIn } from "./flaws.js";
import { withoutBackground } from "./message/background.js";
import { readComparison } from "./message/comparison.js";
import { isForNow, QUESTION, saysNow } from "./message/now.js";
import { withOneQuestion } from "./message/one-question.js";
import { PROVISOS } from "./message/provisos.js";
import { readStretch } from "./message/read-stretch.js";
import { withSharedDays, withSharedWords } from "./message/shared-words.js";
import { withStraysPlaced } from "./message/strays.js";
import { stretchesOf } from "./message/stretches.js";
import { occasionIn, talkIn, without } from "./message/talk.js";
import { withVerbsOfRules } from "./message/verbless.js";
import { withPhrases } from "./phrases/index.js";
import { readAlso } from "./phrases/people/also.js";
import { withRowDates } from "./phrases/rows/row-dates.js";
import type { Words } from "./words.js";

const MAX_TALK = 200;

/** A stretch that shares words with another has that one's own words in its midst. */
function alone(stretch: Token[], tokens: Token[], words: Words): Words {
  const within = tokens.slice(tokens.indexOf(stretch[0] as Token), tokens.indexOf(stretch.at(-1) as Token) + 1);
  if (within.length === stretch.length) return words;
  return {
    ...words,
    text: without(
      words.text,
      within.filter((token) => !stretch.includes(token)),
    ),
  };
}

function readMessage(words: Words, context: ScheduleContext, isTimed: boolean): Chore[] {
  const all = withVerbsOfRules(words.lexicon.read(words.text), words.lexicon);
  // A mention of Errand itself opens a message in a channel.
  const tokens =
    all[0]?.kind === "person" && !isAt(all, 1, "needs|should|wants|is|has|must|gets|and|or, [<comma>] <person>")
      ? all.slice(1)
      : all;
  const greeting = all.slice(0, all.length - tokens.length);
  const isAsked =
    (isAt(trimmed(tokens), 0, `${QUESTION}, [can|could you] show|list|count`) &&
      !isAt(trimmed(tokens), 0, "when|anything|any, is there a way, is it possible, how do|can i") &&
      !says(tokens, "as|when|whenever they|it|its")) ||
    isAt(tokens, 0, 'any ... "?" $');
  return withSharedDays(stretchesOf(tokens, words), tokens)
    .flatMap(withSharedWords)
    .flatMap((stretch) =>
      readStretch(
        stretch,
        alone(stretch, tokens, words),
        context,
        isTimed || isAsked || (says(stretch, "now $") && saysNow(stretch, words.lexicon)),
      ).map((chore) => ({
        ...chore,
        spans: [...chore.spans, ...greeting],
        when:
          !isTimed && isForNow(stretch, chore, words.lexicon, context)
            ? { kind: "now" as const, spans: [] }
            : chore.when,
      })),
    );
}

/** `isTimed` says that it is to run on a schedule, whatever its words say. */
export function readChores(text: string, lexicon: Lexicon, context: ScheduleContext, isTimed = false): Chore[] {
  const readAll = (said: string): Chore[] =>
    withRowDates(said, lexicon, (dated) =>
      withPhrases(dated, lexicon, (rest) => readPlainly(rest, lexicon, context, isTimed)),
    );
  const readWhole = (said: string): Chore[] => {
    const comparison = readComparison(lexicon.read(said), { text: said, lexicon }, context);
    return comparison ? [comparison] : withoutBackground(said, lexicon, readAll);
  };
  const read = (said: string): Chore[] => withPhrases(said, lexicon, readWhole, [readAlso]);
  return withOneQuestion(withStraysPlaced(text, lexicon, read), text, lexicon, read);
}

function readPlainly(text: string, lexicon: Lexicon, context: ScheduleContext, isTimed: boolean): Chore[] {
  const tokens = lexicon.read(text);
  const occasion = occasionIn(tokens, { text, lexicon });
  const readWithout = (spans: Span[]): Chore[] =>
    readMessage({ text: without(text, [...occasion, ...spans]), lexicon }, context, isTimed).map((chore) => ({
      ...chore,
      spans: [...chore.spans, ...occasion, ...spans],
    }));
  const provisos = PROVISOS.map(([said, honour]) => ({ honour, said: new Scan(tokens).takeAll(said) })).filter(
    ({ said }) => said.length > 0,
  );
  const honoured = (chores: Chore[]): boolean => provisos.every(({ honour }) => honour(chores, lexicon));
  const remarks = provisos.flatMap(({ said }) => said.flatMap((match) => match.tokens));
  const heeded = remarks.length > 0 ? readWithout(remarks) : [];
  const [plain, passed] = remarks.length > 0 && honoured(heeded) ? [heeded, remarks] : [readWithout([]), []];
  const mayTalk =
    tokens.length < MAX_TALK &&
    tokens.some((token, at) => (isPunctuation(token) || isAt(tokens, at, "so|since|because")) && tokens[at + 1]);
  const talk = mayTalk ? talkIn(tokens, clausesOf(tokens, lexicon, true), { text, lexicon }) : [];
  const flaws = (chores: Chore[]): number => flawsIn(chores, tokens, lexicon).count;
  const shortened = (spans: Span[]): Chore[] | undefined => {
    const chores = spans.length > 0 ? readWithout([...passed, ...spans]) : [];
    if (passed.length > 0) honoured(chores);
    return chores.length > 0 && (actsOnAll(plain, lexicon) || !actsOnAll(chores, lexicon)) ? chores : undefined;
  };
  const terse = shortened(talk);
  return terse && flaws(terse) <= flaws(plain) ? terse : plain;
}
