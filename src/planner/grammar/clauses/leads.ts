/** The small words around clauses: what leads into an order, opens a condition, or gives a reason. */

import { isAt, matchAt } from "../../../language/patterns.js";
import { isPunctuation, type Token } from "../../../language/tokens.js";
import { isManner } from "../../../language/words.js";

const MAX_LEAD = 24;
const MAKER = "rule|workflow|automation|bot|filter|job|chore|errand|system|assistant|way|applet|zap|recipe|integration";
/** With no verb after it, “I want” asks to be given something. */
const WANTING = `i|we [would|should] [really|also|just|only|(very much)] want|like|love|need|wish|prefer|appreciate|expect [[it] if|for|that] [(you, the assistant|bot, errand) [could|would]] [to],
  how do|can i get|make, ^ would love|like [it if, to [see|get|have]], ^ need|want (to, &(a|an|my|the)), can|could|may i|we, (it would .. [me], i would be ..) (if, to) [you|i] [could|would|can]`;
const ASKING = `can|could|would|will you [mind], [if|whether] you can|should|must|may|might|could|would [be .. enough|kind|good [as] to], you to,
  make|be sure to|you|that, make sure &($a|mail|email|message|anything|everything), ensure|arrange that, see to it that, any chance you can|could, i think|guess|suppose, go [ahead] and, from now on, going|moving forward, in [the] future, is it possible to|for [you to],
  would it be possible [to], is there a way to|for, help me [to], please to, let us, [should] do ([the] following, [these] [two|three|four|<number>] thing) <colon>, do [the] following, do [like] this <colon>,
  use gmail|slack to, [here are|is, apply|use|follow] [my|the|these|this|a|an] [following] [email|mail] rule|idea [to|for .. email|mail|inbox] <colon>|<stop>, action|trigger <colon>, ^ trigger "-", action "-", in that case, if so`;
/** What follows says what a workflow does, in the third person. */
const DESCRIBING = `[set up, create|make|build|add] [me] a|an [new] ${MAKER} (that|to|which|where|<colon>, so [that]) [will|would|can], this ${MAKER} [will], ^ (this one, it) &(send|post|make|create|add|email|label|save|tell|notify|watch), the idea is that, the trigger is, the action is [to]`;
const AFTERWARDS =
  "when [you are] done|finished [<comma>], after that, before [that] &(ask|check|get), at the same time, as well, after &(put|send|add|post|label|archive), then|also";
const DENYING =
  "i do not (want|need [you] to) [ever], !i do not [want|need [you] to] [ever], never, neither, no need to, stop|quit &<word>, no longer";

export const CONDITION = `[only] when|whenever|if|unless, once !at ?($a|someone|i|we|it|they|she|he|there|<person>|<name>|<quote>|<link>|approved), any|every|each time &(<word>|<channel>|<person>|<address>|<domain>|<emoji>|<quote>|<link>), as soon as,
  the moment|minute|second ?($a|someone|i|it|they|there|<link>), in case, in the event [that], provided [that], upon|on receipt of, upon, on ?(receiving|receipt|new|every|each|<emoji>),
  [only] [<number>|a|an|half|one|two|three|ten [an] $unit] after ?(someone|something|i|we|<name>|<person>, $a .. is|has|gets|arrives|comes)`;
/** These open a condition only at the head of a clause. */
export const OPENING_CONDITION = "where|wherever, should ?($a|someone|anyone|there|it)";
export const FRONTED =
  "[only] for ?(each|every|any|all|anything|everything|new|mail|email|message|those|ones|<word>), whoever";
export const REASON = `so [that] i|we|they|nothing|nobody|everyone|someone|my|our|it|people, so [that] the <word> [<word>] can|see|know|stay, when|once it is done|finished|saved $, when its done $, unless there is|are none|nothing $, because|cause|since i|we|they|it|my|our|the,
  to keep my|the|our inbox, for later [reference|reading], for my|our record|reference, as i|we ?(keep|never|always|do|tend|need), i will|can ?(check|review|look|read|send|not), that is all|it $,
  if you do not mind, if you would be, when you have a moment|minute|chance, [many] thanks|thank ?(in|so|ever|you|a) &<word>, sent from my, set it|that|this up`;
export const OTHERWISE = "otherwise, [or] else &(<comma>|<word>), if not &(<comma>, <word> it|them|me)";

export interface Lead {
  end: number;
  /** It asks for something, so an order is sure to follow. */
  asks: boolean;
  wants: boolean;
  denies: boolean;
}

export function isSeparator(token: Token | undefined): boolean {
  if (!token) return true;
  return (
    (isPunctuation(token) && token.kind !== "bracket") ||
    ["and", "then", "but", "also", "plus", "so"].includes(token.word)
  );
}

/** Passes over "and then could you please", "never", "I'd like you to". */
export function leadAt(tokens: Token[], at: number): Lead {
  const lead = { end: at, asks: false, wants: false, denies: false };
  for (let token = tokens[at]; token && lead.end - at < MAX_LEAD; token = tokens[lead.end]) {
    const ways = [WANTING, DENYING, `${ASKING}, ${DESCRIBING}`, AFTERWARDS].map((said) =>
      matchAt(said, tokens, lead.end),
    );
    const way = ways.findIndex(Boolean);
    const end =
      ways[way]?.end ??
      (isManner(token) && !isAt(tokens, lead.end, "forward|else, back up") ? lead.end + 1 : undefined);
    if (end === undefined) break;
    // "Don't let me forget" is an order of its own.
    const denies = way === 1 && !isAt(tokens, end, "let me|us forget, forget");
    Object.assign(lead, { end, asks: lead.asks || (way >= 0 && way < 3), denies: lead.denies || denies });
    if (way >= 0)
      lead.wants =
        way === 0 &&
        !isAt(tokens, end - 1, "you|could|would|can|if|that") &&
        !isAt(tokens, end - 2, "assistant|bot|errand to");
  }
  return lead;
}
