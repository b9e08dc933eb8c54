/** What people say about a sender or a subject that they name. It holds for all of that mail, so there is nothing in it to judge. */

import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { splitAt } from "../../../language/words.js";
import { OPENING } from "./arrival.js";

const SENDER = "<address>|<domain>";
const SUBJECT = "<quote> in the subject [line]";
const BEING =
  "(is|are, (will not, never) stop~, keep keep &<word>,(sending|emailing|writing|spamming|coming|arriving|bothering), has|have become, can &wait, look|seem|sound|feel|smell [like])";
/** With one of these, the words hold for only some of the mail. */
const SELECTING = `${OPENING}, unless|except|whether|that|which|who|whose|where|some|sometimes|occasionally|often|half|but|not`;
/** "Our accountant sends payslips from…": who it is that writes from the address. */
const WRITER = "(^ [the|my|our] [<word>], ?attachment|pdf|file [that] [the|my|our]) <word> sends [me|us]";

function isOrderLike(token: Token | undefined): boolean {
  return token !== undefined && token.verbs.length > 1 && token.word.endsWith("ed");
}

/** In "anything from a recruiter can wait, so…", the "so" shows that the last words are a reason and no test. */
function reasonIn(tokens: Token[], text: string): Token[] {
  const [phrase = []] = splitAt(tokens, (token) => isAt([token], 0, "<comma>|so"));
  const [first] = find(`?(from|about [$a] <word> [<word>] [<word>]) ${BEING}`, phrase)?.tokens ?? [];
  const isReason = first && /^[\s,;–—-]*so\b/i.test(text.slice(phrase.at(-1)?.end)) && !says(phrase, SELECTING);
  const reason = isReason ? phrase.slice(phrase.indexOf(first)) : [];
  return says(reason, "from|about|than|unread|read|still|<number>") ? [] : reason;
}

/** "Anything from… is a swindle", "…, it's a scam". A question, such as "is it urgent?", is a condition. */
export function verdictIn(tokens: Token[], text: string): Token[] {
  const [sender] = find(`${SENDER}, ${SUBJECT}`, tokens)?.tokens ?? [];
  if (!sender) return reasonIn(tokens, text);
  for (const phrase of splitAt(tokens, ({ kind }) => kind === "comma")) {
    // "For the accountant" says why, where "for the invoices" says which.
    if (isAt(phrase, 0, "for the|my|our <word> $") && phrase.at(-1)?.nouns.length === 1 && !says(phrase, "rest"))
      return phrase;
    const own =
      find(`?(${SENDER} [<bracket>] [send~ [me|us]], ${SUBJECT}) ${BEING}`, phrase) ??
      matchAt(`(it|they|he|she, those|these <plural>) ${BEING}`, phrase, 0);
    if (!own) continue;
    const verdict = phrase.slice(phrase.indexOf(own.tokens[0] as Token));
    const upTo = tokens.slice(0, tokens.indexOf(phrase.at(-1) as Token) + 1);
    const isPlain =
      verdict.every(({ kind, start }) => kind === "word" && start > sender.start) &&
      !says(
        upTo.filter((_token, at) => !isAt(upTo, at, "some kind|sort, not stop")),
        SELECTING,
      ) &&
      !isOrderLike(phrase[own.end]) &&
      !isAt(phrase, own.end, "to|from|about|over|under|older|more|unread|read|still|in") &&
      text[phrase.at(-1)?.end ?? 0] !== "?";
    if (isPlain && own.end < phrase.length) return verdict;
  }
  return [];
}

export function writerIn(tokens: Token[]): Token[] {
  const isOwner = ({ value }: Token, at: number): boolean =>
    /\p{Ll}['’]s$/u.test(value) &&
    isAt(tokens, at - 1, "the|my|our <word> [attachment|pdf|email|mail] [<comma>] from <address>");
  const match =
    find(`${WRITER} &(... from <address>)`, tokens) ??
    find("the|my|our [<word>] <word> writes [to] [me|us] &(from <address>)", tokens);
  const writer = match?.tokens ?? tokens.filter(isOwner);
  return says(writer, `${OPENING}, a|an|$someone|all|any`) ? [] : writer;
}
