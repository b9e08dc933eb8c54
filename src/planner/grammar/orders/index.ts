/** Reads one order: which action it means, with which inputs, for whom, and what is left to name its items. */

import { describeDuration, MINUTE } from "../../../common/duration.js";
import { asText } from "../../../common/json.js";
import { capitalize } from "../../../common/words.js";
import { isAt, type Match, matchAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values.js";
import { isGlue, isManner, trimmed } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { isTitled } from "../../compile/calls.js";
import type { Verb } from "../../lexicon.js";
import { type Ask, type Do, inert, type Node, type Wait } from "../../tree.js";
import type { Clause } from "../clauses/index.js";
import { MESSAGE_NOUNS } from "../clauses/own-words.js";
import { fannedOut, takeInputs } from "../inputs.js";
import { kindIn, readSubject, type Words } from "../items/subject.js";
import { dictated, takeCells, takeLink, takeQuote, takeShown, takeTitle, withPlaceholders } from "./content.js";
import { CONTROLS, type Control } from "./controls.js";
import { type Part, partOf, splitObject } from "./objects.js";
import { deliver, type Recipient, takeRecipients } from "./recipients.js";
import { sortedBy, takeSorting } from "./sorting.js";

export interface Order {
  clause: Clause;
  verb?: Verb | undefined;
  control?: Control | undefined;
  /** What it does with its items, in order. */
  nodes: Node[];
  /** The words that are left to name those items. */
  parts: Part[];
  recipients: Recipient[];
  /** The words that are honoured, whether or not a node holds them. */
  read: Token[];
}

export interface Setting extends Words {
  /** The items at hand, as far as is known before this order is read. */
  kind: ItemKind | undefined;
  /** An earlier order made something that this one can speak of. */
  made: boolean;
  /** An earlier one worked something out, which "the total" then means. */
  derived?: boolean;
  /** The channel that the last order went to. */
  there?: Recipient | undefined;
  isTimed: boolean;
}

const IN_PASSING = `[a|an] [quick|short|little|brief|friendly|private|direct|slack|popup|push|gentle|welcome|new|daily|weekly] [direct|slack] (${MESSAGE_NOUNS}) [pop up]`;
const APPROVED =
  "[but] [only] (with|after|pending|upon my|their approval|ok|okay|confirmation, after|once|if|when i approve|confirm|ok|okay [it], once approved, with|after|pending approval|sign-off from|by <name>|<person>, after asking|checking [with] [me] [first])";

/** The actions that an order could mean, the likeliest first. */
export function verbsFor(
  { tokens, text }: Clause,
  { lexicon }: Words,
  kind: ItemKind | undefined,
): { verb: Verb; match: Match }[] {
  const own = tokens.slice(0, text?.at);
  const isOnward = says(own.slice(2), "to|into");
  const isForSomeone =
    isAt(own, 1, "[for] me|us|<person>, to everyone") ||
    (isAt(own, 1, "<channel>") && !isOnward) ||
    says(own, "!sent|added|posted|assigned to|into [the] <channel>|<person>|me, to <address> $");
  const bonus = isForSomeone ? 8 : says(own, "in <channel> $") ? 0.4 : 0;
  const scored = lexicon.verbs.flatMap((verb) => {
    const match = verb.said ? matchAt(verb.said, own, 0) : undefined;
    if (!match) return [];
    // What is sent to "me" is not filed anywhere.
    const isSentToMe = isAt(own, 1, "me|us") && !match.tokens.includes(own[1] as Token);
    if (verb.takes && !verb.carries && !verb.reaches && !verb.recipe && isSentToMe) return [];
    const fit = !verb.takes || !kind ? 0 : verb.takes.noun === kind.noun ? 0.5 : -10;
    const reach = verb.reaches
      ? bonus - 0.1
      : verb.derives || verb.recipe || (verb.makes && isAt(own, 1, "me"))
        ? bonus
        : 0;
    return [{ verb, match, score: match.weight + fit + reach }];
  });
  return scored.sort((a, b) => b.score - a.score);
}

export function controlOf({ tokens }: Clause): { control: Control; match: Match } | undefined {
  for (const [control, said] of Object.entries(CONTROLS) as [Control, string][]) {
    const match = matchAt(said, tokens, 0);
    if (match) return { control, match };
  }
  return undefined;
}

function takeWait(scan: Scan, said: string, text: string): Wait[] {
  const match = scan.take(said, readerOf("minutes", text));
  return match
    ? [{ kind: "wait", length: describeDuration(Number(match.values[0]) * MINUTE), spans: match.tokens }]
    : [];
}

function askFrom(tokens: Token[]): Ask {
  const named = tokens.filter(
    (_token, at) => at > 0 && isAt(tokens, at, "<person>|<name>") && !isAt(tokens, at, "ok|okay|slack"),
  );
  const channel = tokens.find(({ kind }) => kind === "channel")?.value;
  return {
    kind: "ask",
    who: named.map(({ value }) => value.replace(/['’]s$/, "")),
    ...(channel && { channel }),
    spans: tokens,
  };
}

function readControl(clause: Clause, { control, match }: { control: Control; match: Match }, { text }: Words): Order {
  const { tokens } = clause;
  const scan = new Scan(
    tokens,
    control === "leave" || control === "askWhether" ? match.tokens : control === "wait" ? [] : tokens,
  );
  const nodes =
    control === "approval"
      ? [askFrom(tokens)]
      : control === "wait"
        ? takeWait(scan, "wait|pause|delay|hold [on|off] [for] _", text)
        : [];
  const channel = control === "report" ? tokens.find(({ kind }) => kind === "channel") : undefined;
  const recipients: Recipient[] = channel ? [{ who: "channel", name: channel.value }] : [];
  return { clause, control, nodes, parts: [{ tokens: scan.rest(), derives: [] }], recipients, read: scan.used() };
}

/** Words that are plainly the message, although nothing introduces them: "tell #ops the build is green". */
function takeBareText(scan: Scan, verb: Verb, recipients: Recipient[], setting: Setting): string | undefined {
  const rest = trimmed(scan.rest());
  const { tokens } = scan;
  const about = matchAt("about|of|re|for", rest, 0);
  const said = rest.slice(about?.end ?? 0);
  if (
    said.every(isGlue) ||
    isAt(
      said,
      0,
      "before|after|what|which|who|how|whether|it|them|whatever|whichever|anything|everything|any|those, the ones",
    )
  )
    return undefined;
  const kind = kindIn(said, setting.lexicon);
  const items = kind && readSubject(partOf(said, setting, undefined).tokens, setting, { role: "read", telling: true });
  if (
    items?.unread.length === 0 &&
    !items.about &&
    (Object.keys(items.params).length > 0 || (items.test && items.read.length > 3))
  )
    return undefined;
  const namesItems =
    kind !== undefined &&
    (!isAt(said, 0, "the|a|an") || said.some((token) => token.nouns.length > 1 || token.kind !== "word"));
  const isReminder =
    isAt(tokens, 0, "remind|nag|nudge|poke|bug|prompt|wake|remember") ||
    says(scan.used(), "reminder|alarm|nudge|poke|forget|sure|self");
  // What is to be read is introduced: "the open tickets", "new mail", "about meetings".
  const isIntroduced =
    about !== undefined ||
    isAt(said, 0, "$a|new|open|unread|today|tomorrow|yesterday|anything|everything|<number>") ||
    (says(said.slice(0, 2), kind?.said ?? "<link>") &&
      (said[0]?.nouns.length ?? 0) > 1 &&
      !says(said.slice(1, 2), "is|are|start|begin|end|close"));
  if (
    isReminder
      ? namesItems && isIntroduced
      : kind !== undefined && !verb.takes && (isIntroduced || recipients.every(({ who }) => who === "me"))
  )
    return undefined;
  const isSentence =
    says(said, "!that|which|who is|are|will|must|has|have|start|begin|close|end|need|open") ||
    (kind !== undefined && isAt(tokens, 0, "tell"));
  const isSaid =
    isReminder ||
    isAt(tokens, 0, "say|wish|announce|shout") ||
    (about && setting.isTimed && isAt(tokens, 0, "ping")) ||
    (isSentence && recipients.length > 0 && !about);
  const isGreeting = isAt(said, 0, "good morning|afternoon|evening|night, happy <word>, thanks|thank");
  const isReply = verb.takes && isAt(rest, 0, "with") && !isAt(rest, 1, "$a");
  const isTerse =
    setting.isTimed &&
    !kind &&
    !about &&
    said.length <= 3 &&
    isAt(tokens, 0, "dm|message|ping|tell <person>|<channel>") &&
    !isAt(said, 0, "$a");
  if (!isSaid && !isGreeting && !isReply && !isTerse) return undefined;
  scan.use(rest);
  return inert(capitalize(wordsOf(setting.text, isReply ? rest.slice(1) : said)));
}

/** Words about what a reply should do, and not its text: "politely declining", "in a formal tone". */
function guidanceIn(scan: Scan): { start: number } | undefined {
  const { tokens } = scan;
  const start = tokens.findIndex((token) => scan.isFree(token) && !isManner(token));
  const isDoing =
    tokens[start]?.word.endsWith("ing") &&
    isAt(tokens, start - 1, "reply|response|respond|answer|back|<word>") &&
    !isAt(tokens, start - 1, "to|for") &&
    !isAt(tokens, start, "anything|everything|something");
  return isDoing || isAt(tokens, start, "based on, that|which <word>")
    ? { start }
    : scan.find("in $a .. tone|style|voice|manner $");
}

function readContent(
  scan: Scan,
  clause: Clause,
  verb: Verb,
  recipients: Recipient[],
  setting: Setting,
): Pick<Do, "text" | "show"> & { unknown?: string[] } {
  const { kind, text, made } = setting;
  const isNeeded = verb.takes !== undefined && verb.carries !== undefined;
  const quoted = clause.text || !(verb.carries || verb.reaches) ? undefined : takeQuote(scan, isNeeded);
  const called =
    quoted === undefined && verb.makes && isTitled(verb) && !clause.text
      ? takeTitle(scan, text, setting.isTimed && !says(scan.rest(), "sheet|each|every|mail|email"))
      : undefined;
  const own =
    dictated(clause, text, kind !== undefined) ??
    called ??
    (quoted === undefined ? undefined : withPlaceholders(quoted, kind !== undefined));
  const isNamed = Object.values(verb.inputs ?? {}).some(({ title }) => title);
  const isForOthers =
    isNeeded ||
    recipients.some(({ who }) => who === "field") ||
    (own === undefined && isAt(scan.rest(), 0, "[the|this] [link] <link> $") && !says(scan.tokens, "summary"));
  const link = verb.carries && (isForOthers || own) ? takeLink(scan) : undefined;
  // "The total" and "each person" are to be worked out, and are no fields to show.
  const isSumming =
    !setting.derived &&
    (setting.isTimed || says(scan.tokens, "total|sum|average ... column")) &&
    setting.lexicon.verbs.some(({ derives }) => derives && scan.find(derives));
  const shown =
    kind && (verb.carries || verb.cells || verb.reaches || isNamed)
      ? takeShown(scan, kind, text, { made, isOfOne: !setting.isTimed, mayLead: !isSumming })
      : undefined;
  if (shown?.unknown.length && isNeeded) return { text: "" };
  const bare =
    own === undefined && !link && !shown && verb.carries ? takeBareText(scan, verb, recipients, setting) : undefined;
  const described =
    (own === undefined || /^\S+:\/\/\S+$/.test(own)) && bare === undefined && !link && !shown && isNeeded
      ? (scan.find("with $a ... $") ?? guidanceIn(scan))
      : undefined;
  if (described) scan.use(scan.tokens.slice(described.start));
  const words = [own ?? bare ?? (described && ""), link].filter((part) => part !== undefined);
  return {
    ...(words.length > 0 && { text: words.join(" ") }),
    ...(shown && { show: shown.show, unknown: shown.unknown }),
  };
}

function readAction(clause: Clause, verb: Verb, match: Match, setting: Setting): Order {
  const { text, lexicon, kind, isTimed } = setting;
  const tokens = clause.tokens.slice(0, clause.text?.at);
  const scan = new Scan(tokens, match.tokens);
  const sorting = takeSorting(scan, verb, text);
  const params = { ...verb.fixed, ...(verb.derives || sorting ? {} : takeInputs(scan, verb.inputs, text)) };
  // In "mail that I haven't opened in a month", the month is an age.
  const waits =
    isTimed || says(tokens, "not opened|read|open [yet] in|after")
      ? []
      : takeWait(
          scan,
          "!than|for|within (after|in _, _ later|afterwards) &($, to|in|that|about|and|with|<comma>|if)",
          text,
        );
  const approval = scan.take(APPROVED);
  if (verb.recipe) scan.takeAll(verb.implies);
  if (setting.derived)
    scan.take(
      "the|that|this [same] list|summary|digest|recap|number|total|figure|count|sum|average|result &($, to|in|on|at|and|<comma>)",
    );
  const tells = verb.reaches !== undefined || verb.derives !== undefined || verb.recipe?.tells === true;
  const noun =
    tells || verb.carries ? scan.find(`!of|from|about|for|every|any|each|new|all|the|that ${IN_PASSING}`) : undefined;
  const isOwnNoun =
    noun &&
    (isAt(tokens, noun.start, "a|an|slack") ||
      isAt(tokens, noun.start - 1, "me message") ||
      !isAt(tokens, noun.end - 1, "message|question|note|text|announcement")) &&
    (tokens[noun.end - 1]?.nouns.length === 1 || isAt(tokens, noun.end, "for|of|about|when|to") || !tokens[noun.end]) &&
    !isAt(tokens, noun.end, "from|containing|arrives");
  if (isOwnNoun) scan.use(noun.tokens);
  const named = tells ? takeRecipients(scan, kind, text, verb.derives !== undefined) : [];
  const recipients =
    named.length === 0 && tells && setting.there && scan.take("there, in|to (the same, that|this|the) channel")
      ? [setting.there]
      : named;
  // In "any new messages on Slack", that is where they are, and not how to tell of them.
  const medium =
    tells && !scan.find("message|post on|in slack")
      ? scan.take(
          "(on|in|via|through|over|to|using|by|as [a]) [my] [slack] slack|dm|phone [message|channel] &($, to|that|with|when|for|about|saying|if|and|<channel>|<comma>|<quote>)",
        )
      : undefined;
  const byMail =
    verb.reaches?.who === "address" ||
    (tells && recipients[0]?.who === "field" && scan.take("a|an email|mail") !== undefined) ||
    (tells && scan.take("by|via|through|as [an] email|mail|gmail, to my email|mail|inbox") !== undefined);
  if (verb.carries) scan.take("at|to|onto the end|bottom &(of|$)");
  if (verb.makes && kind) scan.take(`$named after|for the|that (${kind.said}) &($, and|in|<comma>)`);
  if (verb.makes) scan.takeAll("[to be] added|created|made|filed|opened|raised &(to|in|on|for|$)");
  if (verb.cells && !says(tokens, "each|every|whose|where, row from|of"))
    Object.assign(params, takeCells(scan, verb.cells, text));
  const { unknown = [], ...content } = readContent(scan, clause, verb, recipients, setting);
  const implied = scan.takeAll(verb.implies);
  // In "copy the rows of the Leads sheet to the Won sheet", the first row and the first sheet are the order's object.
  const other = implied.find(
    ({ start }) =>
      isAt(tokens, start - 1, "<name>|<quote> sheet|spreadsheet|doc|document|folder") && scan.isFree(tokens[start - 1]),
  );
  const isInName = ({ start }: Match): boolean =>
    isAt(tokens, start - 1, "<name>|label~|tag~|as <name>") && scan.isFree(tokens[start - 1]);
  for (const token of implied
    .filter((each) => isInName(each) || (other && each.start <= other.start))
    .flatMap((each) => each.tokens))
    scan.taken.delete(token);
  const spans = [...scan.used(), ...clause.tokens.slice(tokens.length), ...(clause.text?.cue ?? [])];
  const parts = splitObject(scan.rest(), setting, verb.takes).map((part) =>
    verb.takes && !verb.recipe
      ? { tokens: part, derives: [] }
      : partOf(part, setting, verb.derives ? verb : undefined, match.tokens),
  );

  const node: Do = { kind: "do", verb: verb.name, params, ...content, spans };
  // "Tell Kim that they joined" has to say who.
  const isAboutThem =
    kind?.isPerson && /^they /i.test(node.text ?? "") && recipients.every(({ who }) => who !== "field" && who !== "me");
  if (isAboutThem) node.show ??= ["@default"];
  const extracting: Node[] =
    unknown.length > 0 ? [{ kind: "derive", verb: "ai.extract", params: { fields: unknown }, spans: [] }] : [];
  if (unknown.length > 0) node.show = [...(node.show ?? []), ...unknown.map((name) => `@result.fields.${name}`)];
  const isPassing =
    !isAt(tokens, 0, "tell|notify|alert|let|inform|warn|ping|remind|report|get") &&
    !isAt(scan.rest(), 0, "about|when|if, a list") &&
    !isOwnNoun &&
    !parts.some(({ derives }) => derives.length > 0);
  const isNoted =
    isPassing &&
    (kind ?? verb.takes)?.described === true &&
    recipients[0]?.who === "address" &&
    says(tokens, "with $a note ([saying] <quote>, $)");
  const passesOn =
    isNoted ||
    verb.takes !== undefined ||
    (isPassing &&
      content.text === undefined &&
      !content.show &&
      (!setting.made || isAt(tokens, 0, "forward|fwd")) &&
      !says(match.tokens, "a|an"));
  const needsSomeone = byMail
    ? !says([...clause.lead, ...tokens.slice(0, 1)], "get|receive|be|want|like") && !says(match.tokens, "my")
    : content.text !== undefined &&
      !medium &&
      isAt(tokens, 0, "post|announce|say|tell|send|dm|message") &&
      !isAt(tokens, 0, "send .. reminder");
  // In "remind the designers to vote in #design", the channel is where they are.
  const [, place] =
    (recipients.every(({ who }) => who === "unknown") &&
      recipients.length > 0 &&
      /\sin (#[\p{L}\d_-]+)$/u.exec(node.text ?? "")) ||
    [];
  if (place) {
    node.text = node.text?.slice(0, -place.length - 4) ?? "";
    recipients.push({ who: "channel", name: place });
  }
  const audience =
    recipients.length > 0 ? recipients : [{ who: needsSomeone ? "unknown" : "me", name: "" } as Recipient];
  // What is passed to an address is taken for mail, until the check knows the items.
  const mail = lexicon.kinds.find(({ described }) => described);
  const passed = !isTimed && audience.every(({ who }) => who === "address") ? mail : (kind ?? verb.takes);
  const delivery = {
    lexicon,
    kind: passed,
    byMail: byMail && !(verb.takes && (medium || (kind && !kind.described))),
    passesOn,
  };
  const told = tells ? deliver(node, withMentions(node, audience, tokens), delivery) : [];
  const done: Node[] =
    verb.recipe && !verb.derives
      ? [
          {
            kind: "recipe",
            name: verb.name,
            params,
            steps: told.map((each) => (each.kind === "do" ? { ...each, params: onlyReach(each, setting) } : each)),
            spans,
          },
        ]
      : tells
        ? told
        : fannedOut(params, verb.inputs).map((each) => ({ ...node, params: each }));
  const also: Node[] = verb.also ? [{ kind: "do", verb: verb.also, params: {}, spans: [] }] : [];
  const asks: Node[] = approval ? [askFrom(approval.tokens)] : [];
  const own = sorting ? sortedBy(sorting, node, also) : [...done, ...also];
  return { clause, verb, nodes: [...waits, ...asks, ...extracting, ...own], parts, recipients, read: spans };
}

function onlyReach({ verb, params }: Do, { lexicon }: Words): Do["params"] {
  const { reaches } = lexicon.verb(verb) ?? {};
  return reaches && "input" in reaches ? { [reaches.input]: asText(params[reaches.input]) } : {};
}

/** "Ping @Lee in #ops" is one message there, which mentions Lee. */
function withMentions(node: Do, recipients: Recipient[], tokens: Token[]): Recipient[] {
  const isThere =
    says(tokens, "in <channel>") &&
    !says(tokens, "and [in] <channel>, <channel> and") &&
    recipients.some(({ who }) => who === "channel");
  if (!isThere) return recipients;
  if (isAt(tokens, 0, "welcome|greet") && node.text === undefined) node.text = "Welcome!";
  return recipients.flatMap((recipient): Recipient[] => {
    if (recipient.who === "field") return [{ who: "group", name: `<@{{@slack.${recipient.name}}}>` }];
    return recipient.who === "me" ? [] : [recipient.who === "person" ? { ...recipient, who: "group" } : recipient];
  });
}

/** Without a verb or a control, the order is one that Errand doesn't know. */
export function readOrder(clause: Clause, setting: Setting): Order {
  const control = controlOf(clause);
  const [best] = verbsFor(clause, setting, setting.kind);
  const outweighs =
    best &&
    control &&
    best.match.weight > control.match.weight &&
    !(control.control === "wait" && clause.tokens.length <= 5) &&
    control.control !== "approval" &&
    control.control !== "askRest" &&
    control.control !== "report";
  if (control && !outweighs) return readControl(clause, control, setting);
  if (best) return readAction(clause, best.verb, best.match, setting);
  return { clause, nodes: [], parts: [{ tokens: clause.tokens.slice(1), derives: [] }], recipients: [], read: [] };
}
