/** Turns the word order of a reported question round: "how many you sold" is "how many did you sell". */

const IRREGULAR_PASTS = new Map(
  `ate:eat began:begin bought:buy broke:break brought:bring built:build came:come caught:catch chose:choose did:do
  drank:drink drove:drive felt:feel found:find gave:give got:get had:have heard:hear kept:keep learnt:learn left:leave
  lost:lose made:make met:meet paid:pay ran:run said:say sat:sit saw:see sent:send slept:sleep sold:sell spent:spend
  spoke:speak taught:teach thought:think told:tell took:take went:go won:win wrote:write`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
const HELPER = /^(am|is|are|was|were|will|would|can|could|should|must|might)$/;
const DENYING = /^(ca|wo|do|did|have|are|were|could)n['’]t$/;
const PARTICIPLE = /^(been|got|done|seen|gone|read|put|run|\w+(?:[ao]ken|iven|tten|aten|osen|awn)|\w{2,}[^e]ed)$/;
const ADVERB = /^(still|also|already|just|really|actually|currently|last|most|ever|finally|all|each|not)$/;
/** After a noun, only these are surely its verb. */
const STATE_VERB = /^(stand|look|feel|seem|need)(s?)$|^(go)(es)$/;
const SUBJECT = /^(you|we|it|there|your|our|the|anything|everything|anyone|things)$/;
const TAKES_OBJECT = /^(of|for|to|with|in|on|at|suits?|helps|blocks|stops|worries|bothers|gives|makes|keeps)$/;
const PRONOUN = /^(you|we|it|there|anything|everything|anyone)$/;
const SAME_IN_PAST = /^(read|put|set|cut|hit|run)$/;
const MAX_SUBJECT_WORDS = 5;

/** The spelling of a regular past does not always show whether its verb ends in -e. Then there is no answer. */
function baseOf(past: string): string | undefined {
  const stem = past.slice(0, -2);
  if (/..i$/.test(stem)) return `${stem.slice(0, -1)}y`;
  if (/[^aeiou][aeiou]([bdgmnprt])\1$/.test(stem)) return stem.slice(0, -1);
  if (
    /([cvu]|[^z]z|[^su]s|^us|[adr]g|[^aeiourl]l|[^aeiou]([aiou][bdkm]|[aou]t|[aiu]r|[iu]l|in)|plet|creat|chang)$/.test(
      stem,
    )
  )
    return `${stem}e`;
  return /([^aeiou]{2}|[aeiou]{2}[^aeiou]|[wxy]|..er|en)$/.test(stem) && !/(ng|ell|st)$/.test(stem) ? stem : undefined;
}

function isPast(word: string): boolean {
  return IRREGULAR_PASTS.has(word) || /^\w{2,}[^e]ed$|^used$/.test(word);
}

/** The helping verb that goes before the subject, and what is left of the verb. */
function helperFor(subject: string[], [verb = "", ...rest]: string[]): [string, ...string[]] | undefined {
  const next = rest.find((word) => !ADVERB.test(word)) ?? "";
  const isPerfect = /^(has|have)$/.test(verb) && (PARTICIPLE.test(next) || IRREGULAR_PASTS.has(next));
  if (HELPER.test(verb) || DENYING.test(verb) || isPerfect) return [verb];
  if (isPast(verb)) {
    const base = IRREGULAR_PASTS.get(verb) ?? baseOf(verb);
    return base ? ["did", base] : undefined;
  }
  if (verb === "has") return ["does", "have"];
  const [, state = "", ending, go, goEnding] = STATE_VERB.exec(verb) ?? [];
  if (state || go) return [ending || goEnding ? "does" : "do", go ?? state];
  const isPlain = /^(you|we)$/.test(subject.join(" ")) && /^[a-z]+$/.test(verb) && !/([^s]s|[aeiou].*ing)$/.test(verb);
  return isPlain ? [SAME_IN_PAST.test(verb) ? "did" : "do", verb] : undefined;
}

function isVerb(word: string): boolean {
  return HELPER.test(word) || /^(has|have)$/.test(word) || isPast(word) || STATE_VERB.test(word);
}

/** Nothing where the subject or its verb can't be told. */
export function inverted(reported: string): string | undefined {
  const words = reported.split(" ");
  const [opener = ""] = words;
  const firstVerb = words.findIndex((word, at) => at > 0 && isVerb(word));
  const named = words.findIndex((word, at) => at > 0 && SUBJECT.test(word) && !TAKES_OBJECT.test(words[at - 1] ?? ""));
  const hasSubject = named > 0 && (firstVerb < 0 || named < firstVerb);
  // "What went well" and "how many are left" are questions as they stand.
  if (!hasSubject && /^(what|which|who|how (many|much)) /.test(reported)) return reported;
  const start = hasSubject ? named : 1;
  const isPronoun = PRONOUN.test(words[start] ?? "");
  const verbAt = words.findIndex(
    (word, at) =>
      at > start && (isPronoun ? !ADVERB.test(word) : isVerb(word) && !/^(the|your|our)$/.test(words[at - 1] ?? "")),
  );
  const subject = words.slice(start, isPronoun ? start + 1 : verbAt);
  const isClause = subject.slice(1).some((word) => /^(you|we|that|which|who)$/.test(word));
  if (verbAt < 0 || subject.length > MAX_SUBJECT_WORDS || isClause) return undefined;
  const [helper, ...verb] = helperFor(subject, words.slice(verbAt)) ?? [];
  const rest = words.slice(verbAt + 1);
  // A second verb would have to change too: "what you sold and returned".
  const hasSecond =
    helper === "did" && rest.some((word, at) => isPast(word) && /^(and|or)$|,$/.test(words[verbAt + at] ?? ""));
  const asking = /^(if|whether)$/.test(opener) ? [] : words.slice(0, start);
  // A yes to “can't you come?” could mean either.
  if (
    !helper ||
    hasSecond ||
    (helper === "did" && !isPronoun && rest.some(isVerb)) ||
    (asking.length === 0 && DENYING.test(helper))
  )
    return undefined;
  return [...asking, helper, ...words.slice(start, verbAt), ...verb, ...rest].join(" ");
}
