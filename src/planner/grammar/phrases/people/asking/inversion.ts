/** Turns the word order of a reported question round: "how many you sold" is "how many did you sell". */

const IRREGULAR_PASTS = new Map(
  `ate:eat began:begin bought:buy broke:break brought:bring built:build came:come caught:catch chose:choose did:do
  drank:drink drove:drive felt:feel found:find gave:give got:get had:have heard:hear kept:keep learnt:learn left:leave
  lost:lose made:make met:meet paid:pay ran:run said:say sat:sit saw:see sent:send slept:sleep sold:sell spent:spend
  spoke:speak taught:teach thought:think told:tell took:take went:go won:win wrote:write blew:blow drew:draw dug:dig
  fed:feed fell:fall flew:fly forgot:forget grew:grow held:hold hung:hang knew:know led:lead lent:lend meant:mean
  rang:ring rode:ride sang:sing shot:shoot stood:stand swam:swim swept:sweep threw:throw understood:understand
  woke:wake wore:wear`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
const HELPER = /^(am|is|are|was|were|will|would|can|could|should|must|might|shall)$/;
const DENYING = /^(ca|wo|do|did|have|are|were|could)n['’]t$/;
const PARTICIPLE = /^(been|got|done|seen|gone|read|put|run|\w+(?:[ao]ken|iven|tten|aten|osen|awn)|\w{2,}[^e]ed)$/;
const ADVERB =
  /^(still|also|already|just|really|actually|currently|last|most|ever|finally|all|each|not|both|never|often|always|usually)$/;
/** After a noun, only these are surely its verb. */
const STATE_VERB = /^(stand|look|feel|seem|need)(s?)$|^(go)(es)$/;
const SUBJECT = /^(you|we|it|there|your|our|the|anything|everything|anyone|things)$/;
const TAKES_OBJECT = /^(of|for|to|with|in|on|at|suits?|helps|blocks|stops|worries|bothers|gives|makes|keeps)$/;
const PRONOUN = /^(you|we|it|there|anything|everything|anyone)$/;
const SAME_IN_PAST = /^(read|put|set|cut|hit|run)$/;
const DETERMINER = /^(the|your|our|a|an|each|every|this|these|those|all|both|any|last|next)$|['’]s$/;
const LINKING = /^(of|for|to|with|in|on|at|from|by|about|and|or)$/;
/** After "which day", these are surely its verb. */
const SUITING = /^(suits?|works|helps|blocks|stops|worries|bothers|gives|makes|keeps)$/;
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
  const isPerfect =
    /^(has|have|had)$/.test(verb) && (PARTICIPLE.test(next) || (verb !== "had" && IRREGULAR_PASTS.has(next)));
  if (HELPER.test(verb) || DENYING.test(verb) || isPerfect || (/^(do|does|did)$/.test(verb) && rest[0] === "not"))
    return [verb];
  if (isPast(verb)) {
    const base = IRREGULAR_PASTS.get(verb) ?? baseOf(verb);
    return base ? ["did", base] : undefined;
  }
  if (verb === "has") return ["does", "have"];
  const [, state = "", ending, go, goEnding] = STATE_VERB.exec(verb) ?? [];
  if (state || go) return [ending || goEnding ? "does" : "do", go ?? state];
  const isPlain =
    /^(you|we)$/.test(subject.join(" ")) &&
    /^[a-z]+$/.test(verb) &&
    !LINKING.test(verb) &&
    !/([^s]s|[aeiou].*ing|[^p]ly)$/.test(verb);
  return isPlain ? [SAME_IN_PAST.test(verb) ? "did" : "do", verb] : undefined;
}

function isVerb(word: string): boolean {
  return HELPER.test(word) || /^(has|have)$/.test(word) || isPast(word) || STATE_VERB.test(word);
}

/** "What went well" and "how many are left" are questions as they stand. "What customers said" is not. */
function standsAlone(words: string[]): boolean {
  const asked = words.slice(words[0] === "how" ? 2 : 1).filter((word) => !ADVERB.test(word));
  const at = asked.findIndex((word) => isVerb(word) || DENYING.test(word) || SUITING.test(word));
  const nouns = asked.slice(0, at);
  if (at < 0) return asked.length < 2;
  if (nouns.some((word) => /^(\p{Lu}\p{Ll}|[@<])/u.test(word))) return false;
  if (at === 0 || asked[at + 1] === "you") return true;
  // Before a verb that can take an object, the second of two nouns may be its subject: "which feature customers wanted".
  const [verb = "", next = ""] = asked.slice(at);
  const isState = SUITING.test(verb) || (/^(is|are|was|were)$/.test(verb) && !/ing$/.test(next));
  const isOneName = at === 2 && (isState || words[1] === "many") && !/s$/.test(nouns[0] ?? "");
  return /^(which|how)$/.test(words[0] ?? "") && (at === 1 || nouns[0] === "of" || isOneName);
}

/** One thing is named, and no more: not "exactly the van", nor "happy each of your clients". */
function isOneSubject(subject: string[]): boolean {
  const opensAgain = (word: string, at: number): boolean =>
    at > 0 &&
    DETERMINER.test(word) &&
    !/['’]s$/.test(word) &&
    ![LINKING, DETERMINER].some((kind) => kind.test(subject[at - 1] ?? ""));
  const isClause = subject.slice(1).some((word) => /^(you|we|that|which|who)$/.test(word));
  return (
    subject.length <= MAX_SUBJECT_WORDS && !LINKING.test(subject[0] ?? "") && !isClause && !subject.some(opensAgain)
  );
}

/** Nothing where the subject or its verb can't be told. */
export function inverted(reported: string): string | undefined {
  const words = reported.split(" ");
  const [opener = ""] = words;
  const firstVerb = words.findIndex((word, at) => at > 0 && isVerb(word));
  const named = words.findIndex((word, at) => at > 0 && SUBJECT.test(word) && !TAKES_OBJECT.test(words[at - 1] ?? ""));
  const hasSubject = named > 0 && (firstVerb < 0 || named < firstVerb);
  if (!hasSubject && /^(what|which|who|how (many|much)) /.test(reported))
    return standsAlone(words) ? reported : undefined;
  // Only these openers run to several words: "how often", "which days".
  const opensLong = hasSubject && /^(what|which|how)$/.test(opener);
  const start = opensLong ? named - Number(/^(all|both)$/.test(words[named - 1] ?? "")) : 1;
  const isPronoun = PRONOUN.test(words[start] ?? "");
  const verbAt = words.findIndex(
    (word, at) =>
      at > start && (isPronoun ? !ADVERB.test(word) : isVerb(word) && !/^(the|your|our)$/.test(words[at - 1] ?? "")),
  );
  const subject = words.slice(start, isPronoun ? start + 1 : verbAt);
  // In "how happy customers are", the first word belongs to "how".
  const mayBeDegree = opener === "how" && !hasSubject && subject.length > 1 && !DETERMINER.test(subject[0] ?? "");
  if (verbAt < 0 || mayBeDegree || !isOneSubject(subject)) return undefined;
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
