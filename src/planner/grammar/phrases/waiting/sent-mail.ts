/** The words about mail that got no answer: "if I write to a client and hear nothing for a week". */

import type { Json } from "../../../../common/json.js";
import { isAt, matchAt, says } from "../../../../language/patterns.js";
import type { Token } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { isGlue } from "../../../../language/words.js";
import { NEXT_DAY, NOBODY, RESPOND, SILENCE, WITHIN } from "./silence.js";

export const OUTSIDER = "customer|client|prospect|lead|vendor|supplier|candidate|investor";
const ANYONE = "someone|somebody|anyone|people|they|them|he|she|him|her, a|the person|recipient";
const PARTY = `([a|an|the|any|my] ${OUTSIDER}, [[a|an|the|my|our] [<word>] <word> at|from, my|our|the [<word>] <word> [<comma>]] [<bracket>] <address>|<domain> [<bracket>, <comma> &(has|have|does|do|did|go~)], ${ANYONE})`;
const MAIL = "email|mail|message";
const I_WRITE =
  "i [have] (email~|mail~|write~|written|contact~ [to], reach~ out [to], send~|sent [out] [an|a] email|mail [to])";
const MY_MAIL = `[an|a|any|every|the] (${MAIL} ([that] i [have] send~|sent, of mine), [my] sent|outgoing email|mail), [one of] my email|mail &(to|within|in|for|after|go~|get~|is|are|has|have|stay~|sit~, $, <stop>|<comma>)`;
const SOMETHING = "something|anything [that] i [have] send~|sent";
const SENDING = `${I_WRITE}, ${MY_MAIL}`;
const COME_BACK = "get~|got|gotten|write~|written|come~|email~ back";
const THEIR_SILENCE = `[still] [has|have|does|do|did|is] not (${RESPOND}, ${COME_BACK}) [to] [my|an|a|the|any [last] ${MAIL} [of mine], one of my ${MAIL}, me|us], [has|have] [go~|gone|went|is|stay~] quiet|silent, [has|have] go~|gone|went quiet|silent|cold|dark [on me], ghost~|ignore~ (me, my ${MAIL}), [has|have] leave~|left ([one of] my ${MAIL}, a|an|any ${MAIL} of mine) unanswered, [has|have] go~|gone|sat _ (unanswered, without a|an reply|answer|response, without ${RESPOND} [to] [my ${MAIL}, me]), ${NOBODY} [has] (${RESPOND}, ${COME_BACK}) [to] (me, my ${MAIL}), ${NOBODY} at|from <domain> [has] (${RESPOND}, ${COME_BACK}) [to] (me, my ${MAIL})`;
const NOT_HEARING =
  "[i] [have] [still] (hear~|heard|get~ nothing [back], [have|do|did] not|never hear~|heard [anything] [back], get~ nothing back)";
const NO_ANSWER =
  "[am|is|are] [still] wait~|await~ [on|for] [a|an] reply|answer|response, i ([have] get~|had no, do|have not get~|had|receive~ a|an|any) reply|answer|response";
const NO_REPLY = `${THEIR_SILENCE}, (${NOT_HEARING}, [have] not|never ${RESPOND}, ${NO_ANSWER}) [from ${PARTY}], ${SILENCE}`;
export const SUBJECT =
  "with|about|has|have <quote>|<word> in [the] subject [line], with [the] subject <quote>, whose subject $holds|is <quote>";
const PAPER =
  "quote|proposal|invoice|offer|estimate|contract|pitch|application|request|enquiry|inquiry|bid|order|report|invitation";
const OPENER = "if|when|whenever|where|should|for|to|about";
const JOINT = "(and|but|that|which|after|still|<colon>|<comma>|if [is|has|have], who)";
/** They come in any order. */
const PIECE = `${SENDING}, ${SOMETHING}, one [of them] &(${SILENCE}), i [have] send~|sent [out], [to|from] ${PARTY}, ${NO_REPLY}, ${SUBJECT}, _ (pass~, go~ by), ${WITHIN}, _ &(after|later) [later], ${NEXT_DAY}, to|on a|an|any ${MAIL}, to my ${MAIL}, ${JOINT} &(${SENDING}, i [have] send~|sent, _ (pass~, go~ by), [${PARTY}] (${NO_REPLY}))`;
/** These leave no doubt that it is about mail. */
const OF_MAIL = `${PAPER} [that] i [have] send~|sent, ${SENDING}, <address>|<domain>|${OUTSIDER} [who] (${THEIR_SILENCE}), (hear~|heard [back], reply|answer|response) from (<address>|<domain>, a|an|the ${OUTSIDER}), write~|written|email~ back, my [last] email|mail`;
const OF_MINE = `hear~|heard, ${SOMETHING}, (${COME_BACK}, ${RESPOND}) to me`;
const ELSEWHERE = "<channel>|<person>|<link>|<repository>|slack|pr|ticket|issue|sheet";

export interface Silence {
  tokens: Token[];
  length: Json | undefined;
  /** Who or what it went to or was about, in the trade's own word: "a cafe", "my landlord", "a quote". */
  named?: { tokens: Token[]; isThing: boolean };
}

/** A name, or an article and up to two words, where another piece follows or the clause ends. */
function nounAt(tokens: Token[], at: number, isNext: (at: number) => boolean): number | undefined {
  const opening = matchAt("[to|from] (a|an|any|the|my|our, one of my, &<name>), a|an|any|the|my|our", tokens, at);
  if (!opening) return (tokens[at]?.nouns.length ?? 0) > 1 && isNext(at + 1) ? at + 1 : undefined;
  const isPlain = (token: Token): boolean => token.kind === "word" && !isGlue(token);
  return [opening.end + 1, opening.end + 2].find(
    (end) =>
      end <= tokens.length &&
      tokens.slice(opening.end, end).every(isPlain) &&
      (isNext(end) || !tokens[end] || isAt(tokens, end, "<comma>|<stop>|<colon>|<bracket>")),
  );
}

export function silenceIn(tokens: Token[], text: string, isFollowUp: boolean): Silence | undefined {
  const read = readerOf("days", text);
  const pieceAt = (at: number): ReturnType<typeof matchAt<Json>> => matchAt(PIECE, tokens, at, { read });
  // With no word to open it, it can only come first.
  for (const start of [
    ...[...tokens.keys()].filter((at) => isAt(tokens, at, `${OPENER}, ${SENDING}`)),
    ...(isFollowUp ? [0] : []),
  ]) {
    const isOpened = isAt(tokens, start, OPENER);
    let [end, length, noun] = [start + Number(isOpened), undefined as Json | undefined, [] as Token[]];
    for (;;) {
      const piece = pieceAt(end);
      const next = piece?.end ?? (noun.length === 0 ? nounAt(tokens, end, (at) => Boolean(pieceAt(at))) : undefined);
      if (next === undefined) break;
      if (!piece) noun = tokens.slice(end, next);
      length ??= piece?.values[0];
      end = next;
    }
    const own = tokens.slice(start, end);
    const isMail = isFollowUp || says(own, OF_MAIL) || (says(own, OF_MINE) && !says(tokens, ELSEWHERE));
    if (!says(own, NO_REPLY) || says(own, `i have|do|did not ${RESPOND}`) || !isMail) continue;
    length ??= says(own, NEXT_DAY) ? 1 : undefined;
    if (noun.length === 0) return { tokens: own, length };
    const before = own.slice(0, own.indexOf(noun[0] as Token));
    const isAddressed = isAt(noun, 0, "to|from") || says(before, `(${I_WRITE}) $`);
    const isThing =
      says(noun, `${PAPER} $`) || (!isAddressed && (says(before, "send~|sent [out] $") || !says(own, THEIR_SILENCE)));
    return { tokens: own, length, named: { tokens: noun.slice(Number(isAt(noun, 0, "to|from"))), isThing } };
  }
  return undefined;
}
