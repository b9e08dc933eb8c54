/** Who an order is for. A channel after "summarize" or "of" is a source, and one after "in" or "to" a destination. */

import { asText, type Json } from "../../../common/json.js";
import { isAt, matchAt, says, type ValueReader } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { listOf } from "../../../language/values/lists.js";
import { isGlue } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Lexicon } from "../../lexicon.js";
import { MESSAGE_NOUNS } from "../clauses/own-words.js";
import { fieldAt } from "../items/known-fields.js";
import { nameEnds, nameOf } from "../items/open-fields.js";

/** A `field` is a person in the item, and someone `unknown` has to be asked about. */
export type Recipient = { who: "me" | "channel" | "person" | "address" | "field" | "unknown" | "group"; name: string };

/** Whose an item is, in "send each person their tickets". */
const HOLDERS = ["assignee", "author"];
const PLACES = "sheet|spreadsheet|doc|document|folder|list|space|tab|repo|column|label";
const SERVICES = "slack|gmail|google|drive|linear|github|dm|dms|thread|channel|inbox|email|phone";
/** An order that opens with one of these names its recipient next. */
const ADDRESSING =
  "tell|notify|alert|ping|dm|message|remind|nudge|warn|inform|nag|poke|bug|page|prompt|let|keep|welcome|greet|thank|ask|text|slack|email|congratulate|chase";
/** What follows one of these can't be the thing that is sent. */
const ONLY_PEOPLE = "remind|nudge|chase|ping|notify|alert|warn|inform|nag|poke";
const BEFORE_A_SOURCE =
  "of|from|messages|posts|threads|questions|mentions|discussion|discussions|conversation|conversations|activity|chatter|said|posted|happened|discussed|missed|miss|everything|anything|written|shared|up|on|decided";

function recipientReader(scan: Scan, kind: ItemKind | undefined, text: string, isNamed: boolean): ValueReader<Json> {
  return (tokens, at) => {
    const found = (who: Recipient["who"], name: string, end: number): ReturnType<ValueReader<Json>> => [
      { value: { who, name }, end },
    ];
    const self = matchAt(
      "me|us|myself|self, my slack|dm|phone [dm|address|email], my own dm|address|email, ?(and|to|in) my own &($, <comma>|and)",
      tokens,
      at,
    );
    if (self) return found("me", "", self.end);
    const typed = matchAt(
      "[the|our] [whole|entire] [slack] [channel] <channel>|<person>|<group> [[slack] channel]",
      tokens,
      at,
    );
    const token = typed?.tokens.find(({ kind: type }) => type !== "word");
    // In "post @Ben's open tickets", Ben only has them.
    if (typed && isAt(tokens, typed.end, "s")) return [];
    if (typed && token) return found(token.kind as Recipient["who"], token.value, typed.end);
    const [address] = readerOf("address", text)(tokens, at);
    if (address) return found("address", asText(address.value), address.end);
    const lead =
      matchAt(
        "[each|every|all] [of] [the|its|their|that] [requested] [(pr|ticket|issue, pull request) &(author|owner|assignee|reviewer)]",
        tokens,
        at,
      )?.end ?? at;
    const field = kind && fieldAt(scan, lead, kind);
    if (field?.field.type === "who") return found("field", field.key, field.match.end);
    const holder = kind && HOLDERS.find((name) => kind.fields[name]?.type === "who");
    const each =
      holder && matchAt("(each|every [team] <word>, everyone|everybody|people) &(their|his|her)", tokens, at);
    if (holder && each) return found("field", holder, each.end);
    const column =
      kind?.openAt !== undefined &&
      matchAt(
        "[the|each|every] (person|people|everyone|address|email [address], whoever [is]) [listed|named] in [the|its], the|each|their &(<name> [<name>] address|column)",
        tokens,
        at,
      );
    const [end] = column ? nameEnds(scan, column.end, "sheet|address|saying|asking|that") : [];
    const people = matchAt(
      "(everyone|anyone, each|every person, the people|ones, those) &(in|on $a .. sheet|spreadsheet, whose)",
      tokens,
      at,
    );
    if (kind?.openAt !== undefined && people) return found("field", "Email", people.end);
    const own =
      kind?.openAt &&
      matchAt(
        "(their|its, the|that|each <word>) (email|mail address, email|address) &($, and|saying|asking|<comma>|<stop>), that|each <word> &($, and|<comma>|<stop>)",
        tokens,
        at,
      );
    if (
      own &&
      isAt(tokens, at - 1, "to") &&
      !says(own.tokens, `<name>|${PLACES}|${SERVICES.replace("|email", "")}`) &&
      says(tokens, "draft~")
    )
      return found("field", "Email", own.end);
    if (column && end && !isAt(tokens, end, "sheet|spreadsheet"))
      return found(
        "field",
        nameOf(tokens.slice(column.end, end), text),
        end + Number(isAt(tokens, end, "column|field|address")),
      );
    if (
      !isNamed ||
      (kind?.isPerson && isAt(tokens, lead, `[new] (${kind.said})`)) ||
      (isAt(tokens, lead, `${SERVICES}, ${MESSAGE_NOUNS}`) && !isAt(tokens, lead, "<name> of"))
    )
      return [];
    const [name] = lead === at ? readerOf("proper", text)(tokens, at) : [];
    if (name && tokens[at]?.kind !== "quote")
      return isAt(tokens, name.end, PLACES) ? [] : found("person", asText(name.value), name.end);
    // People who type in a hurry leave out capitals.
    const [small] =
      lead === at &&
      isAt(tokens, at + 1, "and|<comma>|when|if|whenever") === Boolean(tokens[at + 1]) &&
      isAt(tokens, at - 1, "dm|ping|tell|notify|to|and")
        ? readerOf("word", text)(tokens, at)
        : [];
    if (
      small &&
      !isAt(tokens, at, `${PLACES}, ${kind?.said ?? "mail"}, know|do|link|name|email|summary`) &&
      !isAt(tokens, at - 2, "<channel>|<address>|me")
    )
      return found("person", asText(small.value), small.end);
    const role = matchAt(
      "someone|everyone|people, (the|my|our|each|every|its|their, all [the]) [<word>] <word> !of|for &($, to|that|about|when|if|in|a|an|with|and|know|their|of|for|<quote>|<comma>|saying|by|via)",
      tokens,
      at,
    );
    if (
      !role ||
      (isAt(tokens, role.end - 1, `${PLACES}, ${SERVICES}, summary|link|it|to|in`) &&
        !(kind?.openAt !== undefined && isAt(tokens, role.end - 1, "<name>") && isAt(tokens, role.end - 1, "email")))
    )
      return [];
    const isColumn =
      kind?.openAt !== undefined &&
      !isAt(tokens, at, "my|our|someone|everyone|people") &&
      !isAt(tokens, role.end - 1, "team") &&
      !isAt(tokens, role.end, "in <channel>");
    const isPerson = isAt(tokens, role.end - 1, "<name>|owner|assignee") || isAt(tokens, at - 1, ONLY_PEOPLE);
    if (isAt(tokens, role.end, "of|for") && !(isColumn && isPerson)) return [];
    return isColumn
      ? found("field", wordsOf(text, tokens.slice(lead, role.end)), role.end)
      : found("unknown", wordsOf(text, role.tokens), role.end);
  };
}

/** `summing` says that the order sums something up, so a channel right after it is what to read. */
export function takeRecipients(scan: Scan, kind: ItemKind | undefined, text: string, summing: boolean): Recipient[] {
  const { tokens } = scan;
  const takeAt = (at: number, isNamed: boolean): { recipients: Recipient[]; tokens: Token[] } | undefined => {
    const match = matchAt("_", tokens, at, {
      taken: scan.taken,
      read: listOf(recipientReader(scan, kind, text, isNamed), "<comma> [and], and [also] [to|in]"),
    });
    return match && { recipients: match.values.flat() as Recipient[], tokens: match.tokens };
  };
  const isAddressing =
    isAt(tokens, 0, ADDRESSING) ||
    isAt(
      tokens,
      0,
      "send|give the|its|their <word> a|an [<word>] nudge|poke|ping|reminder|dm|message|note|heads, send|give each|every <name>|reviewer|assignee, send|give (<name>, the address|person in ... column) a|an|the|this|<quote>",
    );
  const first = tokens.findIndex((token, at) => at > 0 && scan.isFree(token) && token.word !== "both");
  // In "mirror #a to #b" and "forward lee@example.com stuff to Kim", the first one is a source.
  const isOnward =
    !isAddressing &&
    isAt(tokens, first, "<channel>|<address>") &&
    tokens
      .slice(first + 1)
      .some((_token, at) =>
        isAt(tokens, first + at, "!and <word>|<channel>|<address> to|into <channel>|<address>|<person>|me|the"),
      );
  const direct =
    first > 0 && first < 4 && !isOnward && !(summing && isAt(tokens, first, "[the] <channel>"))
      ? takeAt(first, isAddressing && first === 1 + Number(isAt(tokens, 1, "both")))
      : undefined;
  // In "email the Item and Quantity to Lee", the first ones are what is sent.
  const isSentOn =
    direct?.recipients[0]?.who === "field" &&
    isAt(tokens, first + direct.tokens.length, "to <address>|<channel>|<person>|me");
  const isObject =
    isSentOn ||
    (direct?.recipients.every(({ who }) => who === "field") &&
      !isAddressing &&
      !isAt(tokens, first + direct.tokens.length, "their"));
  const groups = direct && !isObject ? [{ ...direct, at: first, cue: "" }] : [];
  scan.use(groups.flatMap((group) => group.tokens));

  const later: typeof groups = [];
  for (let at = 1; at < tokens.length; at += 1) {
    const cue = tokens[at]?.word ?? "";
    if (!["to", "into", "in", "on", "for", "with", "at"].includes(cue) || (cue === "with" && !isAt(tokens, 0, "share")))
      continue;
    const group = takeAt(at + 1 + Number(isAt(tokens, at + 1, "both")), cue === "to" && groups.length === 0);
    const who = group?.recipients[0]?.who;
    if (
      !group ||
      (cue === "for" &&
        (says(scan.used(), "a draft")
          ? who === "me"
          : who !== "me" && who !== "person" && !(summing && who === "channel"))) ||
      (cue === "at"
        ? who !== "field" && at > 1
        : cue !== "to" && cue !== "with" && cue !== "for" && who !== "channel" && who !== "me")
    )
      continue;
    if (
      scan.isFree(tokens[at - 1]) &&
      !says(scan.used(), "a draft") &&
      isAt(
        tokens,
        at - 1,
        "assigned|sent|addressed|waiting|wait|written|coming|delivered|added|posted|belong~|related, set|equal|changed|moved|up to",
      )
    )
      continue;
    later.push({ ...group, at, cue });
    at += group.tokens.length;
  }
  const hasOther = (group: (typeof groups)[number]): boolean =>
    groups.length > 0 || later.some((other) => other !== group && (other.at > group.at || other.at <= 2));
  for (const group of later) {
    const { at, cue, recipients } = group;
    const isPlace = cue === "in" || cue === "on" || (cue === "to" && recipients[0]?.who === "address");
    const followsItems =
      isAt(tokens, at - 1, cue === "to" ? "email|mail|anything|everything" : BEFORE_A_SOURCE) &&
      scan.isFree(tokens[at - 1]);
    const gap = tokens.slice(Math.max(0, ...groups.map((other) => other.at + other.tokens.length)), at);
    // In "EMEA to #a, the others to #b", the second place is for other items.
    if (
      groups.some((other) => other.cue === cue) &&
      says(gap, "<comma>|and") &&
      gap.some((token) => (scan.isFree(token) && !isGlue(token)) || token.word === "else")
    )
      continue;
    const isBeside = groups.some((other) => other.at + other.tokens.length === at);
    const isSource =
      cue === "to"
        ? followsItems && hasOther(group)
        : !isBeside &&
          (hasOther(group)
            ? followsItems ||
              (groups.length > 0 && says(gap, "about|on|of|for any|each|every|new")) ||
              groups[0]?.recipients[0]?.who === "me" ||
              summing ||
              later.some((other) => other.at > at && other.cue !== "for" && other.at > at + group.tokens.length + 2)
            : followsItems &&
              (summing ||
                isAt(tokens, at - 1, "said|happened|discussed|missed|on") ||
                (isAt(tokens, at - 1, "up") && says(tokens, "catch|came"))));
    if (isPlace && isSource) continue;
    scan.use([tokens[at] as Token, ...group.tokens]);
    groups.push(group);
  }
  const recipients = groups.flatMap((group) => group.recipients);
  const joiner =
    kind?.isPerson &&
    recipients.length === 0 &&
    scan.find(`^ [each|every|all|the] ?([new] (${kind.said})), to [each|every|all] ?([new] (${kind.said}))`);
  if (kind && joiner) return [{ who: "field", name: Object.keys(kind.fields)[0] ?? "" }];
  if (groups.some(({ cue }) => cue === "at")) scan.take("^ them|him|her");
  const pronoun =
    recipients.length === 0 || isAt(tokens, 0, "welcome|greet|thank|congratulate")
      ? scan.find("^ them|him|her, ^ the|that [new] person|user|member|joiner, to them|him|her")
      : undefined;
  const [person] = Object.entries(kind?.fields ?? {}).find(
    ([name, { type }]) => type === "who" && name === (kind?.them ?? name),
  ) ?? [kind?.openAt === undefined ? undefined : "Email"];
  const meansPerson =
    pronoun &&
    (isAt(tokens, 0, ADDRESSING) ||
      scan.unread().length > 0 ||
      isAt(tokens, pronoun.end, "a|an|the|this|<quote>") ||
      pronoun.end === tokens.length) &&
    !isAt(tokens, 0, "post|list|forward|share|show|pass|route|relay");
  if (!meansPerson || !person || (kind?.described && isAt(tokens, pronoun.end, "$") && isAt(tokens, 0, "send")))
    return recipients;
  scan.use(pronoun.tokens);
  return [{ who: "field", name: person }, ...recipients];
}

export function recipientsIn(answer: string, lexicon: Lexicon): Recipient[] {
  const [verb] = lexicon.read("tell");
  const tokens = lexicon.read(answer);
  const scan = new Scan([verb as Token, ...tokens], [verb as Token]);
  const found = takeRecipients(scan, undefined, answer, false).filter(({ who }) => who !== "unknown");
  return scan.unread().length > 0 || tokens.some(({ word }) => word === "or") ? [] : found;
}
