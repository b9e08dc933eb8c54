/** What Errand says about words that have a role and no reading. */

import { listOf, quote } from "../../common/words.js";
import { find, isAt } from "../../language/patterns.js";
import { isPunctuation, type Span, type Token, withNames, wordsOf } from "../../language/tokens.js";
import { isCapitalized, isGlue, NEGATIONS, splitAt, trimmed } from "../../language/words.js";
import type { ItemKind } from "../../workflow/catalog/wording.js";
import type { Hole } from "../tree.js";
import type { Subject } from "./items/subject.js";
import type { Words } from "./words.js";

const RULING_OUT = "$except [anything|any|those|ones|whatever] [that|which] [$be] [already]";

export const LEAVE_OUT = "Leave that part out";

/** The request with the answer about a hole in the place of its words. */
export function reworded(text: string, { spans, fixes }: Hole, answer: string): string {
  const fix = Object.entries(fixes).find(
    ([label]) => label.toLowerCase() === answer.trim().toLowerCase().replace(/[.!]$/, ""),
  )?.[1];
  const [first, ...others] = spans.toSorted((a, b) => a.start - b.start);
  const letters = text.split("");
  for (const { start, end } of others) letters.fill("", start, end);
  letters.fill("", first?.start, first?.end)[first?.start ?? 0] = fix ?? answer;
  return letters.join("");
}

function quoted(tokens: Token[], text: string): string {
  return quote(withNames(wordsOf(text, trimmed(tokens))), 100);
}

/** Something that a service is known not to do here, with the nearest thing that it does. */
export function limitIn(tokens: Token[], { lexicon, text }: Words, among = tokens, kind?: ItemKind): Hole | undefined {
  for (const { said, why, instead, about } of lexicon.limits) {
    const match = about && about.fields !== kind?.fields ? undefined : find(said, tokens);
    if (!match || !(about || among.includes(match.tokens.at(-1) as Token))) continue;
    const question = `${why.replace("{words}", wordsOf(text, match.tokens))} What should I do instead?`;
    return { kind: "hole", role: "action", question, fixes: instead ?? {}, spans: instead ? match.tokens : tokens };
  }
  return undefined;
}

/** `words` are in quotation marks. */
export function strayQuestion(words: string, { fields, openAt, plural }: ItemKind): string {
  const names = Object.values(fields).flatMap(({ called, type }) =>
    called && type !== "flag" ? (/^\p{L}+(?: \p{L}+)?/u.exec(called.replace(/\[.*?\] ?/g, "")) ?? []) : [],
  );
  const known = [...new Set(names)].filter((name) => name !== "link").slice(0, 5);
  const help =
    openAt !== undefined
      ? " Name the column or field, as in “where Status is Open”."
      : known.length > 1
        ? ` I can pick ${plural} by ${listOf(known, "or")}.`
        : "";
  return `I didn't understand ${words}. Should I leave that out? If it matters, give me other words for just that part.${help}`;
}

/** The words that narrow a source in a way that can't be read. */
export function conditionHoles({ unread, read, source }: Subject, tokens: Token[], { text }: Words): Hole[] {
  // One known word in the midst of unknown ones is part of the same phrase, and of one question.
  const content = tokens.filter((token) => !isGlue(token) || isPunctuation(token));
  const isAmid = (token: Token): boolean =>
    token.kind === "word" &&
    !isCapitalized(token) &&
    !isAt([token], 0, source.gives.said) &&
    [-1, 1].every((step) => unread.includes(content[content.indexOf(token) + step] as Token));
  const runs = splitAt(
    tokens,
    (token) => (read.includes(token) && !isGlue(token) && !isAmid(token)) || token.start === token.end,
  ).filter((run) => run.some((token) => unread.includes(token)));
  return runs.map((run) => {
    const own = run.slice(
      run.findIndex((token) => unread.includes(token)),
      run.findLastIndex((token) => unread.includes(token)) + 1,
    );
    // A denial and what it denies are asked about together, since either alone would turn the rest around.
    const last = own.at(-1) as Token;
    const denied = NEGATIONS.has(last.word) ? tokens.slice(tokens.indexOf(last) + 1) : [];
    const ruledOut = find(`${RULING_OUT} $`, tokens.slice(0, tokens.indexOf(own[0] as Token)))?.tokens ?? [];
    const spans = [...ruledOut, ...own, ...denied.slice(0, find("<comma>|<stop>|and", denied)?.start)];
    return {
      kind: "hole",
      role: "condition",
      question: strayQuestion(quoted(spans, text), source.gives),
      among: source.gives,
      fixes: { [LEAVE_OUT]: "" },
      spans,
    };
  });
}

/** The answer takes the place of the whole request. */
export function wholeRequestHole(question: string, text: string): Hole {
  return { kind: "hole", role: "action", question, fixes: {}, spans: [{ start: 0, end: text.length }] };
}

export function lostActionHole(spans: Span[], words: Words): Hole {
  const hole = actionHole(spans, { plural: "" }, words);
  return { ...hole, question: "What should I do after that?" };
}

export function vagueHole(spans: Span[], { plural }: ItemKind): Hole {
  const question = `Which ${plural} should this apply to? Name a sender, words in the subject, or what it is about.`;
  return {
    kind: "hole",
    role: "condition",
    question,
    fixes: { [`All ${plural}`]: `when any ${plural} arrives,` },
    spans,
  };
}

const REACH = "I can work with mail, calendars, Drive, Docs, Sheets, Slack, GitHub, Linear, web pages and webhooks.";

export function triggerHole(tokens: Token[], words: Words): Hole {
  const said = wordsOf(
    words.text,
    tokens.slice(find("^ when|whenever|if|once, ^ every|any|each time", tokens)?.end ?? 0),
  );
  const why =
    limitIn(tokens, words)?.question.replace(/ What should.*/, "") ??
    `Nothing connected can tell me ${quoted(tokens, words.text)}. ${REACH}`;
  const fixes = {
    "Look for it in my mail": `when mail arrives about ${said}`,
    "Give me a webhook for it": "when a webhook comes in",
  };
  return { kind: "hole", role: "trigger", question: `${why} What should start it?`, fixes, spans: tokens };
}

/** The items are known, and nothing says what to do with them. The answer goes after their words. */
export function actionHole(spans: Span[], { plural }: Pick<ItemKind, "plural">, { text }: Words): Hole {
  const end = text.replace(/[.!?\s]+$/, "").length;
  const stop = text.slice(Math.max(0, ...spans.map((span) => span.end))).search(/[.\n]\s/);
  const at = stop < 0 ? end : Math.max(...spans.map((span) => span.end)) + stop;
  return {
    kind: "hole",
    role: "action",
    question: `What should I do with the ${plural}?`,
    fixes: { "Tell me": "tell me" },
    spans: [{ start: at, end: at }],
  };
}

/** A whole chore that nothing can do. The nearest thing is to remind the person of it. */
export function choreHole(tokens: Token[], words: Words, isOrder: boolean): Hole {
  const said = wordsOf(words.text, trimmed(tokens));
  const why =
    limitIn(tokens, words)?.question.replace(/ What should.*/, "") ??
    `Nothing connected can ${isOrder ? "do" : "give me"} ${quoted(tokens, words.text)}. ${REACH}`;
  const fixes = { "Remind me instead": isOrder ? `remind me: ${said}` : `a reminder: ${said}` };
  return {
    kind: "hole",
    role: isOrder ? "action" : "source",
    question: `${why} I can remind you of it instead, or you can put it another way.`,
    fixes,
    spans: tokens,
  };
}
