/** Mail that the person sent, and nobody has answered. */

import type { JsonObject } from "../../../../common/json.js";
import { quote } from "../../../../common/words.js";
import { find, isAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { allNodes, type Chore, type Hole, nodesOf } from "../../../tree.js";
import { objection, type PhraseReader, PING, replaceOrder, spanOver } from "../phrase.js";
import { OUTSIDER, type Silence, SUBJECT, silenceIn } from "./sent-mail.js";

const TONE = "[polite|short|quick|gentle|friendly|courteous|brief|kind|nice|little]";
const CHASER = `([a|an] ${TONE} ${TONE} (nudge|reminder|chaser|chase|bump|check-in, follow up) [email|mail|message|note], (another, a second) one|email|mail|message, another &($, asking))`;
const IN_DRAFTS = "(in|to|into [my|the] drafts [folder], as a draft)";
const DRAFTING = `write|create|make|prepare [me] a draft (chasing|nudging|reminding, to chase|nudge|remind) them|him|her, draft|prepare|prep|write|compose [me|them] ${CHASER} [draft], create|make|get [me] ${CHASER} draft|ready, (write|create|make|draft|prepare|have|put|leave|pop|save|get, line|queue up) [me|them] ${CHASER} [ready|waiting|drafted, [<comma>] and|but leave|save|put|keep it] (${IN_DRAFTS}, drafted)`;
const UNSENT =
  "[<comma>|<stop>] [but|and] (do not send [it] [<comma> i [want to, will] read|check|review|send it [first|myself]], [only] one per thread, i will send it [myself], for me to send|review|check)";
const FOLLOW_UP = `[should|must] (${DRAFTING}) [to|for them|me|him|her] [${UNSENT}]`;
const SENDING_ONE = `!to (send|email [them|him|her] ${CHASER} [to them|him|her], chase|nudge|remind|email them|him|her [up|again], follow up [with them|him|her] $)`;
const TELLING = "(tell|notify|ping|dm|message|remind me, let me know)";
const SPARED =
  "[<comma>|<stop>] [but] (not|never|except|skip, apart from, other than) [for|to] [anyone|people|those] [at|from] <address>|<domain>";
const INSIDER = "colleague|coworker|teammate|employee|staff|manager|friend";

/** What the trade's own word comes to: everyone outside, a word in the subject, or a question. */
function meaningOf({ named, tokens }: Silence, text: string): { params: JsonObject; note?: string; hole?: Hole } {
  const noun = named?.tokens.at(-1) ?? find(OUTSIDER, tokens)?.tokens[0];
  const word = noun?.nouns.at(-1) ?? "";
  const pronoun = find("he|she|him|her", tokens)?.tokens;
  if (!noun && pronoun) {
    const question = `What is the mail address of ${quote(wordsOf(text, pronoun))}?`;
    return { params: {}, hole: objection(pronoun, question, { "Anyone I write to": "someone" }) };
  }
  if (!noun) return { params: {} };
  if (named?.isThing) return { params: { subject: word }, note: `I go by ${quote(word)} in the subject.` };
  if (named && (named.tokens.length > 1 || noun.nouns.length === 1) && !isAt(named.tokens, 0, "a|an|any|one")) {
    const question = `What is the mail address or domain of ${quote(wordsOf(text, named.tokens), 60)}?`;
    return { params: {}, hole: objection(named.tokens, question, { "Anyone I write to": "someone" }) };
  }
  const isInside = isAt([noun], 0, INSIDER);
  const who =
    named && isAt(named.tokens, 0, "a|an")
      ? wordsOf(text, named.tokens)
      : `${/^[aeiou]/.test(word) ? "an" : "a"} ${word}`;
  const note = `I can't tell who is ${who}, so I count everyone ${isInside ? "you write to" : "outside your own mail domain"}.`;
  return { params: isInside ? {} : { outside_only: true }, note };
}

/** What is said of the other side, before the request: "The factory goes quiet a lot." */
function remarkBefore(before: Token[]): Token[] {
  const isRemark =
    isAt(before, before.length - 1, "<stop>|<comma>|so") &&
    says(before, "is|are|go~|never|always|often|keep~|tend~|forget~|take~|ghost~|ignore~|lose~|hate~") &&
    !says(before, "only|except|unless|every|each|me|<number>|<clock>|<quote>|<channel>|<person>|$weekday");
  return isRemark ? before : [];
}

/** The words of the awaiting-reply recipe, for an order that is no draft. */
const AWAITING = "if mail is unanswered";

/** Who "he" is: "My landlord is hugh@lettings.example." */
function introductionIn(before: Token[]): Token[] {
  const said =
    "^ my|our|the .. [is|are|<comma>|<bracket>] <address> [<comma>|<bracket>] [is|are|never|always ..] <stop> $";
  return isAt(before, 0, said) ? before : [];
}

/** "If a customer hasn't replied in five days, draft a follow-up", or "remind me". */
export const readNoReply: PhraseReader = (tokens, { text, lexicon }) => {
  const scan = new Scan(tokens);
  const drafted = scan.take(FOLLOW_UP);
  const order = drafted ?? scan.take(SENDING_ONE);
  if (says(tokens, "<channel>") && order) return undefined;
  const silence = silenceIn(scan.rest(), text, drafted !== undefined);
  if (!silence || !lexicon.verb("follow-up-drafts")) return undefined;
  // Beside a draft, what narrows it down may stand anywhere.
  const narrowing = order ? scan : new Scan(silence.tokens);
  const spared = narrowing.take(SPARED)?.tokens;
  const opening = tokens.slice(0, tokens.indexOf(silence.tokens[0] as Token));
  const introduction = says(silence.tokens, "he|she|they|him|her|them") ? introductionIn(opening) : [];
  const addressed = narrowing.take("[to|from|at] [<bracket>] <address>|<domain> [<bracket>]")?.tokens;
  const to = find("<address>|<domain>", addressed ?? introduction)?.tokens[0]?.value;
  if (introduction.some(({ value }) => value === to)) scan.use(introduction);
  const subject = find("<quote>, <word> &in", narrowing.take(SUBJECT)?.tokens ?? [])?.tokens[0]?.value;
  // "If one gets no reply" is about some mail only, which an opening sentence must single out.
  if (isAt(silence.tokens, 1, "one &(get~|go~|has|is)") || says(silence.tokens, "one of them")) {
    if (!subject || !isAt(opening, 0, `my|our .. [always|all] (${SUBJECT}) <stop> $`)) return undefined;
    scan.use(opening);
  }
  scan.use(silence.tokens);
  const body = order && scan.take("saying|with|<colon> <quote>, that says <quote>")?.tokens.at(-1)?.value;
  if (order) scan.take(`and|then ${TELLING}, ${TELLING} and|then`);
  const meant = to && !silence.named?.isThing ? undefined : meaningOf(silence, text);
  scan.use(
    remarkBefore(tokens.slice(0, Math.min(tokens.indexOf(silence.tokens[0] as Token), order?.start ?? Infinity))),
  );
  const days = silence.length;
  const params = {
    ...(days && { days }),
    ...(body && { body }),
    ...meant?.params,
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
      const question = "I don't send a follow-up by myself, but I can draft one for you to send. What should I do?";
      if (order && !drafted) chore?.steps.push(objection(order.tokens, question, { "Draft it": "draft a follow-up" }));
      if (spared)
        chore?.steps.push(
          objection(
            spared,
            meant?.params.outside_only
              ? "I already leave out your own mail domain, and can't leave out anyone else. What should I do?"
              : "I can't leave out one address or domain. What should I do?",
          ),
        );
      if (meant?.note) chore?.notes.push(meant.note);
      if (meant?.hole) chore?.steps.push(meant.hole);
      return chore?.when.kind === "schedule";
    },
  };
};
