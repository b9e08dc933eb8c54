/** Mail that the person sent, and nobody has answered. */

import type { Json } from "../../../../common/json.js";
import { find, isAt, matchAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import type { Token } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { allNodes, type Chore, nodesOf } from "../../../tree.js";
import { objection, type PhraseReader, PING, replaceOrder, spanOver } from "../phrase.js";
import { NOBODY, RESPOND, SILENCE, WITHIN } from "./silence.js";

const OUTSIDER = "customer|client|prospect|lead|vendor|supplier|candidate|investor";
const PARTY = `([a|an|the|any|my] ${OUTSIDER}, [someone|somebody|anyone at|from] [<bracket>] <address>|<domain> [<bracket>], someone|somebody|anyone|people|they|them|he|she|him|her)`;
const MAIL = "email|mail|message";
const SENDING = `i [have] (email~|mail~|write~|written|contact~ [to], reach~ out [to], send~|sent [out] [an|a] email|mail [to]), [an|a|any|every|the] (${MAIL} ([that] i [have] send~|sent, of mine), [my] sent|outgoing email|mail), my email|mail &to|go~|get~|is|are|stay~|sit~`;
const THEIR_SILENCE = `has|have|does|do|did not (${RESPOND}, get~|got|gotten|write~|written back) [to] [my|an|a|the|any ${MAIL}, me|us], go~|gone|went quiet|silent|cold|dark [on me], ghost~ me, ${NOBODY} [has] ${RESPOND} [to] my ${MAIL}`;
const NO_REPLY = `${THEIR_SILENCE}, [i] (hear~|heard|get~ nothing [back], [have|do|did] not|never hear~|heard [back], [have] not|never ${RESPOND}) [from ${PARTY}], ${SILENCE}, [am|is|are] [still] wait~|await~ [on|for] [a|an] reply|answer|response, i (get~ no, do|have not get~|had|receive~ a|an|any) reply|answer|response [from ${PARTY}]`;
const SUBJECT =
  "with|about <quote> in [the] subject [line], with [the] subject <quote>, whose subject $holds|is <quote>";
const WORKING = "within|in|for|after _number business|working|work days";
/** The parts of "if I write to a client and hear nothing for a week", which come in any order. */
const PIECE = `${SENDING}, [to] ${PARTY}, to the <word> &(<colon>|<comma>|if), ${NO_REPLY}, ${SUBJECT}, ${WORKING}, ${WITHIN}, and|but|that|which|after|still|<colon>|<comma>|if [is|has|have] &(${SENDING}, [${PARTY}] (${NO_REPLY}))`;
const FOLLOW_UP =
  "(draft|prepare [me] [a|an] [polite|short|quick|gentle|friendly|courteous|brief|kind|nice] (follow-up|followup|nudge|reminder|chaser, follow up) [email|mail|draft], write|create|make [me] [a|an] [polite|short|quick|gentle|friendly] (follow-up|followup, follow up) draft, write|create|make|draft|prepare [me|them] [a|an] [polite|short|quick|gentle|friendly] (follow-up|followup|nudge|reminder|chaser, follow up) [email|mail] [[<comma>] and|but leave|save|put|keep it] (in|to|into [my|the] drafts [folder], as a draft)) [to|for them|me] [[<comma>] but|and do not send [it]]";

function silenceIn(
  tokens: Token[],
  text: string,
  isFollowUp: boolean,
): { tokens: Token[]; length: Json | undefined } | undefined {
  const [days, number] = [readerOf("days", text), readerOf("number", text)];
  const read: typeof days = (all, at, name) => (name ? number : days)(all, at);
  for (const start of tokens.keys()) {
    const isOpened = isAt(tokens, start, "if|when|whenever|where|for|to|about");
    if (!isOpened && !isAt(tokens, start, SENDING)) continue;
    let end = start + Number(isOpened);
    let length: Json | undefined;
    for (let piece = matchAt(PIECE, tokens, end, { read }); piece; piece = matchAt(PIECE, tokens, end, { read })) {
      length ??= piece.values[0];
      end = piece.end;
    }
    const own = tokens.slice(start, end);
    const isSent = says(
      own,
      `${SENDING}, <address>|<domain>|${OUTSIDER} (${THEIR_SILENCE}), (hear~|heard [back], reply|answer|response) from (<address>|<domain>, a|an|the ${OUTSIDER})`,
    );
    if (says(own, NO_REPLY) && !says(own, `i have|do|did not ${RESPOND}`) && (isSent || isFollowUp))
      return { tokens: own, length };
  }
  return undefined;
}

/** The words of the awaiting-reply recipe, for an order that is no draft. */
const AWAITING = "if mail is unanswered";

/** "If a customer hasn't replied in five days, draft a follow-up", or "remind me". */
export const readNoReply: PhraseReader = (tokens, { text, lexicon }) => {
  const scan = new Scan(tokens);
  const order = scan.take(FOLLOW_UP);
  if (says(tokens, "<channel>") && order) return undefined;
  const silence = silenceIn(scan.rest(), text, order !== undefined);
  if (!silence || !lexicon.verb("follow-up-drafts")) return undefined;
  // Beside a draft, what narrows it down may stand anywhere.
  const narrowing = order ? scan : new Scan(silence.tokens);
  const to = narrowing
    .take("[to|from|at] [<bracket>] <address>|<domain> [<bracket>]")
    ?.tokens.find(({ kind }) => kind === "address" || kind === "domain")?.value;
  const subject = narrowing.take(SUBJECT)?.tokens.find(({ kind }) => kind === "quote")?.value;
  scan.use(silence.tokens);
  const body = order && scan.take("saying|with|<colon> <quote>, that says <quote>")?.tokens.at(-1)?.value;
  if (order) scan.take("and|then (tell|notify|ping me, let me know)");
  const outsider = find(OUTSIDER, silence.tokens)?.tokens[0];
  const isWorking = says(silence.tokens, "business|working|work days");
  const days = isWorking ? Math.ceil((Number(silence.length) * 7) / 5) : silence.length;
  const params = {
    ...(days && { days }),
    ...(body && { body }),
    ...(outsider && !to && { outside_only: true }),
    ...(to && { to }),
    ...(subject && { subject }),
  };
  const span = spanOver(order?.tokens ?? silence.tokens);
  const spans = [span, ...scan.used()];
  const drafting = (chores: Chore[]): Chore | undefined => {
    const recipe = { kind: "recipe" as const, name: "follow-up-drafts", params, steps: [], spans };
    const chore = replaceOrder(chores, span.start, [recipe], text);
    const others = chore?.steps.filter(({ kind }) => kind !== "recipe" && kind !== "hole") ?? [];
    const more = allNodes(others).flatMap((node) => node.spans);
    if (more.length > 0)
      chore?.steps.push(
        objection(more, "I draft the follow-up and tell you, and can't do more with it. What should stand there?"),
      );
    return chore;
  };
  const awaiting = (chores: Chore[]): Chore | undefined => {
    for (const chore of chores) {
      const recipe = nodesOf(chore.steps, "recipe").find(({ name }) => name === "awaiting-reply");
      if (!recipe) continue;
      Object.assign(recipe.params, params);
      recipe.spans.push(...spans);
      return chore;
    }
    return undefined;
  };
  if (!order && AWAITING.length > span.end - span.start) return undefined;
  return {
    spans,
    standIn: { at: span.start, words: order ? PING : AWAITING },
    complete(chores): boolean {
      const chore = order ? drafting(chores) : awaiting(chores);
      if (isWorking) chore?.notes.push(`I count weekends too, so I wait ${days} days.`);
      if (outsider && !to)
        chore?.notes.push(
          `I can't tell who is a ${outsider.nouns.at(-1)}, so I count everyone outside your own mail domain.`,
        );
      return chore?.when.kind === "schedule";
    },
  };
};
