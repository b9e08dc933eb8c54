/** Finds where a message says which of the person's accounts it means: "my work inbox", "in Outlook". */

import { canonical } from "../common/json.js";
import { copyOf } from "../common/long-numbers.js";
import { isAt, matchAt } from "../language/patterns.js";
import { Scan } from "../language/scan.js";
import { asWord, type Token, wordsOf } from "../language/tokens.js";
import { isGlue, isLight } from "../language/words.js";
import { outlineOf } from "../workflow/analysis/outline.js";
import { type Account, type AccountWording, partsOf } from "../workflow/catalog/accounts.js";
import type { Definition } from "../workflow/format/definition.js";
import { toolsOf } from "./compile/index.js";
import type { Lexicon, Mention } from "./lexicon.js";
import type { Plan, PlanContext } from "./types.js";

const USUAL_NICKNAMES =
  "work|personal|home|private|business|office|company|corporate|school|university|uni|college|family|freelance";
/** These say what state it is in, or which part, and not which one. */
const QUALIFIERS =
  "main|primary|priority|focused|usual|normal|regular|current|full|messy|busy|overflowing|cluttered|unread|new|imap|morning|today";
const OWN = "my|our";
const INSIDE = "in|into|inside|within|on|through|via|using|use";
/** "Forward it to my work inbox" names a recipient. */
const ARRIVING = "come~|arrive~|land~|delivered|switch~|change~|move~ [in|it|over] to";

interface Looking {
  tokens: Token[];
  wording: AccountWording;
  held: Account[];
  lexicon: Lexicon;
}

type Found = { accountWord: string; end: number; word: string };

function follows(tokens: Token[], at: number, pattern: string): boolean {
  return [1, 2, 3].some((back) => at >= back && matchAt(pattern, tokens, at - back)?.end === at);
}

const nounsOf = ({ holder, contents }: AccountWording): string => `${holder}, ${contents}`;

function kindAt({ tokens, wording }: Looking, at: number): Found | undefined {
  for (const [accountWord, { said }] of Object.entries(wording.kinds)) {
    const end = matchAt(said, tokens, at)?.end;
    if (!end) continue;
    const place = isAt(tokens, end, nounsOf(wording)) ? undefined : wording.plainPlace;
    return { accountWord, end, word: place ?? wording.plainKind };
  }
  return undefined;
}

/** In "my Outlook calendar" and "my Zoho invoices", the name goes with the next word. */
function endsName({ tokens, wording, lexicon }: Looking, at: number): boolean {
  const next = tokens[at];
  if (!next || isGlue(next) || isAt(tokens, at, nounsOf(wording))) return true;
  if (isAt(tokens, at, "<word> me|us")) return true;
  return (
    lexicon.verbWords.has(next.word) || isAt(tokens, at, "if|when|whenever|unless|except|today|get~|receive~|instead")
  );
}

function byKind(looking: Looking, at: number): Found | undefined {
  const { tokens, wording } = looking;
  const found = kindAt(looking, at);
  if (!found || !endsName(looking, found.end)) return undefined;
  // "Yahoo emails" may be mail that Yahoo sent.
  const isSure =
    !wording.kinds[found.accountWord]?.alsoSends &&
    !follows(tokens, at, "from|by|about|of|mention~|contain~|say~|label~|as|it|them");
  const isPlace = follows(tokens, at, `${OWN}|${INSIDE}`) || isAt(tokens, found.end, wording.holder);
  const isSource =
    wording.hasNoSenders &&
    !wording.kinds[found.accountWord]?.alsoSends &&
    follows(tokens, at, `(${nounsOf(wording)}) from`);
  return isPlace || isSource || (isSure && isAt(tokens, found.end, wording.contents)) ? found : undefined;
}

function nicknameEnd({ tokens, held, wording }: Looking, at: number): number | undefined {
  const typed = (length: number): string =>
    tokens
      .slice(at, at + length)
      .map(({ value }) => value.toLowerCase())
      .join(" ");
  const known = held.flatMap(({ name, nickname = "" }) => [nickname.toLowerCase(), ...partsOf(name)]);
  const length = [3, 2, 1].find((each) => at + each <= tokens.length && known.includes(typed(each)));
  if (length) return at + length;
  // To someone with several, "my client inbox" is one of them.
  const word = tokens[at] as Token;
  const isNew =
    held.length > 1 &&
    follows(tokens, at, OWN) &&
    isAt(tokens, at, `<word> ${wording.plainHolder}|${wording.noun}`) &&
    !(isGlue(word) || isLight(word) || isAt(tokens, at, `${QUALIFIERS}, ${nounsOf(wording)}`));
  return isNew || isAt(tokens, at, `${USUAL_NICKNAMES}|<domain>|<address>`) ? at + 1 : undefined;
}

function byNickname(looking: Looking, at: number): Found | undefined {
  const { tokens, wording } = looking;
  const isOwn = follows(tokens, at, OWN);
  // "The support@example.com inbox" may be an alias, which is a test on the recipient.
  if (
    isAt(tokens, at, "<address>") ||
    kindAt(looking, at) ||
    !(isOwn || at === 0 || follows(tokens, at, `the|${INSIDE}`))
  )
    return undefined;
  const end = nicknameEnd(looking, at);
  if (!end) return undefined;
  const accountWord = tokens
    .slice(at, end)
    .map(({ value }) => value.toLowerCase())
    .join(" ");
  const kind = kindAt(looking, end);
  if (kind) return endsName(looking, kind.end) ? { ...kind, accountWord } : undefined;
  const holder = matchAt(wording.holder, tokens, end);
  if (holder) return { accountWord, end: holder.end, word: wording.plainHolder };
  // "Archive my work emails" tells some mail from other mail, and "in my work email" is a place.
  const isPlace = isOwn && follows(tokens, at - 1, `${INSIDE}|check~|triage|search|watch|monitor, ${ARRIVING}`);
  const last = tokens[end];
  return isPlace && last?.nouns.length === 1 && isAt(tokens, end, wording.contents)
    ? { accountWord, end: end + 1, word: wording.plainHolder }
    : undefined;
}

function byName({ tokens, wording, held }: Looking, at: number): Found | undefined {
  const account = held.find(({ name }) => name.toLowerCase() === tokens[at]?.value.toLowerCase());
  const holder = account && matchAt(wording.holder, tokens, at + 1);
  // "For ana@example.com, archive…" opens with where, and "mail for ana@example.com" names a recipient.
  const opens = isAt(tokens, at - 1, "for <address> <comma>|<colon>") && (at === 1 || isAt(tokens, at - 2, "<stop>"));
  if (!account || !(holder || opens || follows(tokens, at, `in|into|inside|within|${OWN}|triage|check~`)))
    return undefined;
  return { accountWord: account.name, end: holder?.end ?? at + 1, word: wording.plainHolder };
}

function isRecipient(tokens: Token[], at: number): boolean {
  const start = follows(tokens, at, `${OWN}|the`) ? at - 1 : at;
  return follows(tokens, start, "to|cc|bcc, me at|on|in|via|through") && !follows(tokens, start, ARRIVING);
}

/** "In Outlook" may be said of several integrations. It goes with the one last spoken of, or else the next. */
function distanceTo({ integration, token }: Mention, tokens: Token[], lexicon: Lexicon): number {
  const wording = lexicon.catalog.integrations.get(integration)?.accountWording;
  const verbs = lexicon.verbs.filter(({ of }) => of?.integration.name === integration).map(({ said }) => said);
  const patterns = wording ? [nounsOf(wording), ...verbs] : [];
  const at = tokens.findIndex(({ start }) => start === token.start);
  const after = tokens.findLastIndex(({ end }) => end <= token.end) + 1;
  if (wording && isAt(tokens, after, nounsOf(wording))) return 0;
  const distances = tokens.flatMap((_token, index) => {
    if ((index >= at && index < after) || !patterns.some((pattern) => isAt(tokens, index, pattern))) return [];
    return index < at ? at - index : index;
  });
  return Math.min(...distances);
}

function mentionsIn(text: string, tokens: Token[], context: PlanContext, lexicon: Lexicon): Mention[] {
  const mentions: Mention[] = [];
  for (const { name: integration, accountWording: wording } of context.catalog.integrations.values()) {
    if (!wording) continue;
    const held = context.accounts?.[integration] ?? [];
    const looking = { tokens, wording, held, lexicon };
    for (let at = 0; at < tokens.length; at += 1) {
      const found = byName(looking, at) ?? byNickname(looking, at) ?? byKind(looking, at);
      if (!found) continue;
      const words = tokens.slice(at, found.end);
      const span = { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
      const token = asWord({ kind: "word", value: wordsOf(text, words), ...span }, found.word);
      // People say the usual kind for any account, until they have one of another.
      const isUsual =
        found.accountWord.toLowerCase() === wording.plainKind && held.every(({ kind }) => kind === found.accountWord);
      if (!isUsual && !isRecipient(tokens, at)) mentions.push({ integration, accountWord: found.accountWord, token });
      at = found.end - 1;
    }
  }
  return mentions.filter((mention) => {
    const rivals = mentions.filter((other) => other !== mention && other.token.start === mention.token.start);
    return rivals.every((rival) => distanceTo(mention, tokens, lexicon) <= distanceTo(rival, tokens, lexicon));
  });
}

/** A lexicon that reads each mention as a plain word, so that the grammar need know no provider and no nickname. */
export function withAccountNames(lexicon: Lexicon, context: PlanContext): Lexicon {
  let last: { text: string; tokens: Token[]; mentions: Mention[] } | undefined;
  function look(text: string): NonNullable<typeof last> {
    if (last?.text === text) return last;
    const plain = lexicon.read(text);
    const mentions = mentionsIn(text, plain, context, lexicon);
    const tokens = plain.flatMap((each) => {
      const token = mentions.find(({ token }) => each.start >= token.start && each.end <= token.end)?.token;
      return token ? (token.start === each.start ? token : []) : each;
    });
    last = { text, tokens, mentions };
    return last;
  }
  return { ...lexicon, read: (text) => [...look(text).tokens], mentions: (text) => look(text).mentions };
}

function asPattern({ token }: Mention): string {
  return token.value.toLowerCase().replace(/\W/g, "\\$&");
}

/** A model that sorts "mail about travel in my work inbox" cannot tell which inbox it is in, and need not. */
function withPlainDescriptions(definition: Definition, mentions: Mention[], { catalog }: Lexicon): Definition {
  const plainly = (description: string): string =>
    mentions.reduce((text, mention) => {
      const holder = catalog.integrations.get(mention.integration)?.accountWording?.plainHolder;
      const place = `(?<=\\b(?:in|into|inside|within|from|on|to) (?:my|our|the) )${asPattern(mention)}(?: ${holder})?`;
      return text.replace(new RegExp(place, "i"), holder ?? "");
    }, description);
  const copy = copyOf(definition);
  for (const node of outlineOf(copy).all)
    for (const category of node.kind === "classify" ? node.categories : [])
      if (typeof category !== "string" && category.description) category.description = plainly(category.description);
  return copy;
}

/** The mentions that choose an account for this definition. One that became a message's words or a value does not. */
export function choosing(mentions: Mention[], definition: Definition, lexicon: Lexicon): Mention[] {
  const used = toolsOf(definition, lexicon.catalog);
  const written = canonical([definition.trigger, definition.steps]).toLowerCase();
  const isValue = (mention: Mention, index: number): boolean =>
    new Set(mentions.slice(index).flatMap(({ token }) => (token.value === mention.token.value ? token.start : [])))
      .size < written.split(new RegExp(`(?<![\\w.])${asPattern(mention)}(?![\\w]|\\.\\w)`)).length;
  return mentions.filter((mention, index) => used.includes(mention.integration) && !isValue(mention, index));
}

/** "All my inboxes" asks for more than one workflow can use, so it is quoted back to someone who has several. */
export function withoutEveryAccount(plan: Plan, text: string, context: PlanContext, lexicon: Lexicon): Plan {
  const used = plan.workflow ? toolsOf(plan.workflow, lexicon.catalog) : [];
  for (const name of used) {
    const wording = lexicon.catalog.integrations.get(name)?.accountWording;
    if (!wording || (context.accounts?.[name]?.length ?? 0) < 2) continue;
    const said = `all|both|each|every|any|either [one] [of] [${OWN}|the] [<number>|two|three|connected] (${wording.holder}), ${OWN} (${wording.holder})`;
    const match = new Scan(lexicon.read(text))
      .takeAll(said)
      .find(({ tokens }) => isAt(tokens, 0, "both|each|every|either") || (tokens.at(-1)?.nouns.length ?? 0) > 1);
    if (!match) continue;
    return {
      ...plan,
      notUnderstood: [...plan.notUnderstood, wordsOf(text, match.tokens)],
      assumptions: [...plan.assumptions, `A workflow uses one ${wording.noun}, so ask once for each.`],
    };
  }
  return plan;
}

/** A workflow uses one account of each integration, so the words about a second are quoted back. */
export function withNamedAccounts(plan: Plan, mentions: Mention[], lexicon: Lexicon): Plan {
  if (!plan.workflow || mentions.length === 0) return plan;
  const workflow = withPlainDescriptions(plan.workflow, mentions, lexicon);
  const accounts: Record<string, string> = {};
  const others: string[] = [];
  for (const { integration, accountWord, token } of choosing(mentions, workflow, lexicon)) {
    accounts[integration] ??= accountWord;
    if (accounts[integration] !== accountWord) others.push(token.value);
  }
  if (Object.keys(accounts).length === 0) return plan;
  return {
    ...plan,
    workflow: { ...workflow, accounts },
    notUnderstood: [...new Set([...plan.notUnderstood, ...others])],
  };
}
