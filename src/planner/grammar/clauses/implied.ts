/** Orders whose verb is left out. */

import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import { asWord, type Token } from "../../../language/tokens.js";
import { isSeparator } from "./leads.js";
import type { Splitter } from "./splitter.js";
import { hasLaterPassive, takeSubject } from "./statements.js";
import { ALSO_NOUNS, asMaking } from "./verbs.js";

export const MEANING = '"="|means';

/** "A star and a DM to me", "…: urgent ticket in OPS, label Customs": naming a thing asks for it. */
function nounOrderAt(cut: Splitter, at: number): Token[] | undefined {
  const { tokens, current } = cut;
  const isListed = current.role === "order" && !current.text && isAt(tokens, at - 1, "and|plus");
  const isPlaced =
    isListed ||
    (cut.isTimed && current.tokens.every(isSeparator)) ||
    (current.role !== "order" && current.tokens.length > 2 && isAt(tokens, at - 1, "<colon>|<arrow>"));
  const made = isPlaced
    ? matchAt(
        "[a|an] [urgent|new|linear|github|google, high|low priority] ticket|task|todo|issue &($, in|for|on|due|that|and|<comma>|<stop>|<quote>), [a] new [google] doc|folder &$named",
        tokens,
        at,
      )
    : undefined;
  const sent = isPlaced
    ? matchAt("a|an [slack] dm|message|ping|alert|notification|shoutout|post|note, a heads up", tokens, at)
    : undefined;
  const isSent = sent && isAt(tokens, sent.end, "to|in me|<channel>|<person>");
  const words =
    made?.tokens.at(-1)?.nouns.length === 1
      ? isAt(tokens, at, "a|an")
        ? "create"
        : "create a"
      : isSent
        ? "send"
        : undefined;
  return words?.split(" ").map((word) => asWord({ ...(tokens[at] as Token), end: tokens[at]?.start ?? 0 }, word));
}

/** The verb that an order leaves out: "create a task and a ticket", "post it in #ops and in the Team space", "→ #sales". */
export function impliedAt(cut: Splitter, at: number): Token[] | undefined {
  const { tokens, current } = cut;
  const token = tokens[at] as Token;
  const as = (words: string): Token[] => words.split(" ").map((word) => asWord({ ...token, end: token.start }, word));
  const [verb] = current.tokens;
  if (nounOrderAt(cut, at) && current.role === "order") return nounOrderAt(cut, at);
  if (
    verb &&
    current.role === "order" &&
    current.tokens.length > 2 &&
    isAt(tokens, at - 1, "and") &&
    isAt(tokens, at, "a|an|in|to, the <name>|<quote> label, the label")
  ) {
    const opening = as(
      isAt(tokens, at, "a|the [<name>|<quote>] star|label")
        ? "add"
        : isAt(tokens, at, "a|an|the")
          ? verb.word
          : `${verb.word} it`,
    );
    const clause = [...opening, ...tokens.slice(at, at + 8)];
    const isOther = cut.lexicon.verbs.some(
      ({ said, takes, reaches, derives }) =>
        !derives &&
        (!takes || isAt(tokens, at, "a|the [<name>|<quote>] star|label")) &&
        reaches?.who !== "channel" &&
        reaches?.who !== "person" &&
        reaches?.who !== "me" &&
        (matchAt(said, clause, 0)?.weight ?? 0) >= (takes ? 2 : 3),
    );
    const making = asMaking(cut, as("get"), at);
    return isOther ? opening : making[0]?.word === "get" || !cut.isInflected ? undefined : making;
  }
  // "Label a as A and b as B", "post it in #big, otherwise in #small".
  const last = cut.clauses.findLast(({ role }) => role === "order");
  const marker = [
    "as <name>|<quote>",
    "email|mail|<address>|<domain> <name>|<quote>",
    "to|in|into <channel>|<address>|<person>",
  ].find(
    (said) =>
      last &&
      !last.text &&
      says(last.tokens, `${said} [<name>] [<name>] ${last === current ? "[<comma>] [and] $" : ""}`),
  );
  const isAfterSemicolon = tokens[at - 1]?.value === ";" && current.tokens.length === 0;
  const mayGap = isAt(tokens, at - 1, "and|<comma>") || isAfterSemicolon || cut.clauses.at(-2)?.role === "otherwise";
  const ahead = mayGap && marker ? tokens.slice(at, at + 12) : [];
  const reach = ahead.findIndex(
    (each, index) =>
      each.kind === "stop" || (cut.verbAt(at + index, true) !== undefined && !isAt(ahead, index, ALSO_NOUNS)),
  );
  const place = marker ? find(marker, ahead.slice(0, reach < 0 ? undefined : reach))?.start : undefined;
  const isGapped =
    last === current
      ? isAt(tokens, at - 1, "and|<comma>") &&
        Boolean(place) &&
        !isAt(tokens, at, "and|also|then|<channel>|<address>|<person>|me|but|except|only|with")
      : isAfterSemicolon
        ? Boolean(place)
        : place === 0 && cut.clauses.at(-2)?.role === "otherwise";
  if (last?.tokens[0] && isGapped) return as(last.tokens[0].word);
  // "Deals over 10k, to #sales" and "the rest to #general" leave out that they are sent there.
  const isSent =
    isAt(tokens, at, "to|into <channel>|<address>|me|<person>") &&
    (current.role === "order"
      ? isAt(tokens, at - 1, "else|rest|others") && says(current.tokens, "<channel>|<address>|me")
      : cut.opened.isFree && isAt(tokens, at - 1, "<comma>|<bracket>|result|straight"));
  if (current.role !== "order" && isAt(tokens, at - 1, "<page> to|in|into <channel>")) return as("send");
  if (isSent) {
    const subject = current.role === "order" ? takeSubject(cut) : [];
    if (subject.length > 0) cut.open("phrase", [], "comma").tokens.push(...subject);
    return as("send");
  }
  // "Open bugs, Tuesdays, #qa" ends with where they go.
  const endsWithPlace =
    current.role === "phrase" &&
    !last &&
    isAt(tokens, at - 1, '<comma>|"-" <channel> [<stop>] $') &&
    !says(tokens.slice(0, at), "<channel>");
  if (endsWithPlace) return as("send");
  const isNounFirst = `<channel>|<person> [<comma>] [<colon>] <quote> $, [a|an] (reminder|dm|note|nudge|notification|alert, heads up) to|in|for <channel>|<person>|me, a post|message in|to <channel> with`;
  if (
    (current.tokens.every(isSeparator) || isAt(tokens, at - 1, `<arrow>, ${MEANING}`)) &&
    isAt(tokens, at, isNounFirst)
  )
    return as("send");
  // A title such as "Starred mail to Linear ticket".
  const isTitle =
    cut.opened.isFree &&
    current.role === "phrase" &&
    current.tokens.length > 0 &&
    isAt(tokens, at, "to [a] linear|github|google|ticket|task|issue");
  const titled = isTitle ? ["turn", "send"].map(as).find((opening) => cut.fit(opening, at) > 2) : undefined;
  if (titled) return titled;
  const noun = nounOrderAt(cut, at);
  if (noun) return noun;
  const isPointed =
    isAt(tokens, at - 1, "<arrow>") || (cut.opened.isFree && isAt(tokens, at - 1, `<colon>, ${MEANING}`));
  if (!isPointed || current.role === "order" || hasLaterPassive(cut, at)) return undefined;
  if (isAt(tokens, at, "<channel>|<person>|<address>|me|<quote>")) return as("send");
  if (isAt(tokens, at, "[the|my] <name> .. folder")) return as("save it to");
  // On a schedule, "urgent tickets" are some that are there, and never one to make.
  if (cut.isTimed && isAt(tokens, at, "[<word>] .. tickets|issues")) return undefined;
  return ["create", "create a", "add it to", "send", "label"]
    .map(as)
    .find(
      (opening) =>
        cut.fit(opening, at) > (opening[0]?.word === "label" && isAt(tokens, at, "<name> $") ? 0 : opening.length),
    );
}
