/** Words that are left once a source and its tests are read, and that narrow nothing. */

import { asText, type JsonObject } from "../../../common/json.js";
import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { CONDITIONS, isGlue, NEGATIONS, splitAt } from "../../../language/words.js";
import { MODIFIERS } from "../../../workflow/catalog/ticket-fields.js";
import { type ItemKind, namesColleagues } from "../../../workflow/catalog/wording.js";
import type { Source } from "../../lexicon.js";
import { fieldTestsIn, partsOf, type Test } from "../../tree.js";

/** Mailboxes that belong to a service, which sends one sort of mail. */
const SERVICE = /s$|no-?reply|billing|payroll|voicemail|tracking|transaction|notif|alert|digest|news|info|support/;

/** A feed of these holds all sorts, so "python jobs" are only some of its entries. */
const OF_MANY_SORTS = "job|vacancy|listing|post|article|story|paper|deal|recipe|review|event|video|episode|news";

/** In "a file lands in Final Artwork", a bare name is the folder that would otherwise have to be asked for. */
export function takeGiven(scan: Scan, { inputs = {} }: Source, params: JsonObject, text: string): Token[] {
  const [name] = Object.entries(inputs).find(([key, { ask, type }]) => ask && type === "name" && !params[key]) ?? [];
  const match = name ? scan.find("?(in|on|to|into|of|from) [the|my|our] &<name> _", readerOf("name", text)) : undefined;
  if (name && match) params[name] = match.values[0] ?? null;
  return match?.tokens ?? [];
}

/** "Road closures from https://…/closures.rss" is what the feed holds. "Remote jobs from https://jobs.example/feed" may be some of it. */
function namesEntries(tokens: Token[], run: Token[]): boolean {
  const from = tokens.indexOf(run[0] as Token);
  const link = matchAt("[<word>] [<word>] [<word>] from|on|at <feed>", tokens, from + run.length - 1);
  if (link && /['’]s$/.test(run[0]?.value ?? "")) return true;
  if (says(tokens, "<feed>") && isAt(tokens, from + run.length, "[of <name>] publishes|posts|releases|announces"))
    return true;
  if (
    !link ||
    says(tokens.slice(Number(isAt(tokens, 0, "about")), from), "about|mention~|with|only|not|except") ||
    says(run.slice(1), "<name>")
  )
    return false;
  const url = link.tokens.at(-1)?.value ?? "";
  const before = isAt(tokens, from - 2, "<plural> to|for") ? tokens.slice(from - 2, from - 1) : [];
  const phrase = [...before, ...tokens.slice(from, link.end - 2)];
  return (
    (isAt(phrase, 0, "<plural> $") && !isAt(tokens, link.end, "that|which|with")) ||
    (phrase.length === 1 && isAt(tokens, from - 1, "each|every|new") && !isAt(phrase, 0, "<name>")) ||
    mentions(url, phrase[0] as Token) ||
    phrase.some((token) => mentions(url.split("/").slice(3).join("/"), token) && !isAt([token], 0, OF_MANY_SORTS))
  );
}

/** "Our booking site https://…": the words only say what the link is. */
function namesLink(tokens: Token[], run: Token[]): boolean {
  const [from, to] = [tokens.indexOf(run[0] as Token), tokens.indexOf(run.at(-1) as Token) + 1];
  const isOwn = isAt(tokens, from - 1, "my|our|the");
  return (
    run.length <= 3 &&
    !says(tokens.slice(0, from), "about|mention~|with|only|not|except") &&
    (isAt(tokens, to, "site|website|page|feed|blog|server|portal|app [<comma>|<bracket>|<colon>|at] <page>") ||
      (isOwn && isAt(tokens, to, "[<comma>|<bracket>] <page>")))
  );
}

/** "The Heron 8x42 binoculars at https://… cost less": the page is the product's own. */
function namesProduct(tokens: Token[], run: Token[]): boolean {
  const next = tokens.indexOf(run.at(-1) as Token) + 1;
  return (
    says(
      tokens,
      "<money>|price|cost~|cheaper|stock|offline|unreachable, $be|go~ down, stop~|not work~|respond~|load~",
    ) &&
    isAt(tokens, next, "at|on|from <page>") &&
    !says(run, "plan|tier|shipping|delivery|postage|fee|used")
  );
}

/** Who sends it, and the keys that it has: "the door sensor calls a webhook with room and time". */
function describesWebhook(tokens: Token[], run: Token[]): boolean {
  const at = tokens.indexOf(run[0] as Token);
  const sending = find("call~|send~|post~|hit~|ping~|trigger~|report~ ... webhook|url|link|json", tokens);
  const keys = find("webhook|url|link|json with|containing", tokens)?.end ?? tokens.length;
  const [listed = []] = splitAt(tokens.slice(keys), ({ start, end, kind }) => start === end || kind === "stop");
  const isList = splitAt(listed, (token) => isAt([token], 0, "and|<comma>")).every(
    (name, _, all) => name.length === 1 && (all.length > 1 || isAt(name, 0, "<key>")),
  );
  return (at < (sending?.start ?? 0) && !says(tokens, "stripe|github")) || (isList && listed.includes(run[0] as Token));
}

/** Who does it and how: "a parent submits the form", "someone sticks :art: on it". A word before the item's noun may narrow it. */
export function idleWords(scan: Scan, kind: ItemKind): Token[] {
  const { tokens } = scan;
  const unread = scan.unread();
  return splitAt(tokens, (token) => !unread.includes(token)).flatMap((run) => {
    const [from, to] = [tokens.indexOf(run[0] as Token), tokens.indexOf(run.at(-1) as Token) + 1];
    const isPlain = run.every(
      ({ kind: type, word }) => type === "word" && !NEGATIONS.has(word) && !CONDITIONS.has(word),
    );
    const isVerb =
      run.length === 1 &&
      isAt(tokens, to, "<emoji>, the|my|our &(<name>|<quote>)") &&
      !isAt(tokens, from, "before|after|<name>");
    const opens = tokens.slice(0, from).every((token) => isGlue(token) || isAt([token], 0, "when|whenever|if|time"));
    const isDoer =
      opens &&
      run.length <= 3 &&
      (kind.openAt === "" || isAt(tokens, from - 1, "a|an")) &&
      isAt(
        tokens,
        to,
        "[system|tool|app|service] [will|can] submit|fill|complete|send|call|come|arrive|upload|join|report|mark|react, get ?[a] <emoji>",
      );
    const isOwner = run.length === 1 && /['’]s$/.test(run[0]?.value ?? "") && isAt(tokens, from - 1, "a|an");
    // Each workflow has its own address, so what a webhook is called narrows nothing. A signer sends many kinds to one.
    const isCaller =
      kind.openAt === "" &&
      run.length <= 3 &&
      !says(tokens, "stripe|github") &&
      !run.some(({ word }) => /..ed$|^(fail|success|error|urgent|critical)/.test(word)) &&
      (says(tokens.slice(0, from), "webhook [url|endpoint, arrive~, come~ in] from|for [$a] $") ||
        isAt(tokens, to, "to [$a] webhook") ||
        isAt(tokens, to, "[tool|system|service|app|form] webhook|hook"));
    return isPlain &&
      (isVerb ||
        isDoer ||
        isOwner ||
        isCaller ||
        namesLink(tokens, run) ||
        namesEntries(tokens, run) ||
        (kind.noun === "web page" && namesProduct(tokens, run)) ||
        (kind.openAt === "" && describesWebhook(tokens, run)))
      ? run
      : [];
  });
}

const ONESELF = `than|except|besides|by me|myself, ($except, not) [for] my own, of mine, i &($be|have|has|do|did|get not, <word>), my &(${MODIFIERS} (ticket|issue|pr, pull request))`;

/** In a tracker, which many people share, "I" and "my" pick out items. Elsewhere they can go unread. */
export function ownWords(scan: Scan, kind: ItemKind, test: Test | undefined): Token[] {
  const isShared = namesColleagues(kind);
  if (!isShared || fieldTestsIn(test).some(({ field, value }) => value === "me" || field === "mine")) return [];
  const match = find(ONESELF, scan.tokens, { taken: scan.taken });
  const isWish =
    match && isAt(scan.tokens, match.start, "i [just|really] want|need|would|like|can|could|should|know|hear");
  return match && !isWish ? match.tokens : [];
}

function mentions(text: string, { nouns }: Token): boolean {
  return nouns.some((noun) => noun.length > 2 && text.toLowerCase().includes(noun));
}

/** In "receipts, the ones with receipt in the subject", the test already says what a receipt is. */
export function echoesOf(scan: Scan, test: Test | undefined): Token[] {
  const parts = partsOf(test);
  const tests = parts.flatMap((each) => ("any" in each ? each.any : each));
  const looked = tests.flatMap((each) => ("op" in each && each.op === "contains" ? asText(each.value) : [])).join(" ");
  const unread = scan.unread();
  return unread.length <= 3 &&
    unread.some((token) => mentions(looked, token)) &&
    !unread.some(({ word }) => NEGATIONS.has(word))
    ? unread
    : [];
}

/** In "bills from bills@example.com", the address is that of a service, and the noun is only what it sends. */
export function nameForSender(scan: Scan, test: Test | undefined): Token[] {
  const unread = scan.unread();
  const [sender, another] = fieldTestsIn(test).filter(({ field }) => field === "sender");
  const [, box = "", host = ""] = /^(.+)@(.+)$/.exec(asText(sender?.value).toLowerCase()) ?? [];
  const next = scan.tokens.indexOf(unread.at(-1) as Token) + 1;
  const isNoun = (unread.at(-1)?.nouns.length ?? 0) > 1 && SERVICE.test(box) && box.length > 5;
  const isOwnName = isNoun || unread.some((token) => mentions(`${box} ${host}`, token));
  const isBefore = isAt(scan.tokens, next, "[email|mail] [that] [come|arrive] [<bracket>] [from] <address>");
  return box && !another && isBefore && unread.length <= 3 && isOwnName ? unread : [];
}
