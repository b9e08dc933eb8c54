/** Where a workflow's messages go. */

import { asText, isObject } from "../../common/json.js";
import { capitalize } from "../../common/words.js";
import { isAt } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { withNames } from "../../language/tokens.js";
import { ask } from "../check/asking.js";
import { fromAnswer } from "../check/inputs.js";
import { withOrigins } from "../check/sources.js";
import { deliver } from "../grammar/orders/delivery.js";
import type { Recipient } from "../grammar/orders/recipients.js";
import { type Do, type Node, nodesOf, rewrite } from "../tree.js";
import { EDIT_WORDS, type Editing, type Editor, freshId, isTopic, unbound } from "./editing.js";

const SENDING =
  "$send|notify|alert|remind|report|announce|email|mail|forward|cc|copy|go~|nudge, report|result|summary|digest|alert|list|message|reminder";
const SPARED = "(do|does not, no longer) need|want [to know|see|get|hear]";
const SOME_CHANNEL = "in|into|to|use a|another|some [different|other] [slack] channel";
const ALL = "All of them";

function placeOf(node: Do, { lexicon }: Editing): string | undefined {
  const { reaches } = lexicon.verb(node.verb) ?? {};
  if (!reaches || node.written?.id === "warn" || node.written?.id === "nothing") return undefined;
  const place = "input" in reaches ? node.params[reaches.input] : "me";
  return typeof place === "string" ? place : undefined;
}

function isAtPlace(place: string | undefined, { who, name }: Recipient): boolean {
  const plain = (written = ""): string => (/^<[@#](\w+)/.exec(written)?.[1] ?? written).toLowerCase();
  return who === "me" ? place === "me" : plain(place) === plain(name);
}

/** The same message for someone else. Within Slack it stays word for word. */
function sentTo(node: Do, recipient: Recipient, byMail: boolean, editing: Editing, id: string): Node[] {
  const { lexicon } = editing;
  const { carries, reaches, takes } = lexicon.verb(node.verb) ?? {};
  const delivery = {
    lexicon,
    kind: takes,
    byMail: byMail || (reaches?.who === "address" && recipient.who !== "channel" && recipient.who !== "person"),
    passesOn: takes !== undefined,
  };
  const [same] = deliver(node, [recipient], delivery) as Do[];
  const isAlike =
    same && lexicon.verb(same.verb)?.carries === carries && !asText(Object.values(same.params)).includes('"me"');
  const { input } = (reaches ?? {}) as { input?: string };
  const { input: next } = (lexicon.verb(same?.verb ?? "")?.reaches ?? {}) as { input?: string };
  if (!same || !isAlike) return deliver(unbound(node, carries, true), [recipient], delivery);
  if (input && input !== next) delete same.params[input];
  return [{ ...same, written: { ...node.written, ...(node.written?.id ? { id } : {}) } }];
}

/** The messages that an edit is about. With several that differ, it asks. */
function chosen(messages: Do[], editing: Editing): Do[] {
  const origins = new Map(withOrigins(editing.chore, editing.lexicon).map(({ node, origin }) => [node, origin]));
  const byPlace = (node: Do): string => withNames(placeOf(node, editing) ?? "").replace(/^me$/, "Me");
  const label =
    new Set(messages.map(byPlace)).size > 1 && !editing.adds
      ? byPlace
      : (node: Do): string => capitalize(origins.get(node)?.source.gives.plural ?? "message");
  const labels = [...new Set(messages.map(label))];
  if (labels.length < 2) return messages;
  const question = {
    field: "channel",
    text: "It sends more than one message. Which do you mean?",
    choices: label === byPlace ? labels : [...labels, ALL],
  };
  const read = (answer: string): Do[] | undefined => {
    const meant =
      answer === ALL
        ? messages
        : messages.filter((node) => label(node).toLowerCase() === withNames(answer).toLowerCase());
    return meant.length > 0 ? meant : undefined;
  };
  return ask(editing, question, read) ?? [];
}

function askChannel(editing: Editing): Recipient | undefined {
  const question = { field: "new channel", text: "Which channel should it go to?", choices: [] };
  const name = ask(editing, question, (answer) => fromAnswer(answer, { type: "channel" }, editing));
  return name === undefined ? undefined : { who: "channel", name: asText(name) };
}

export const changePlaces: Editor = (editing) => {
  const { chore, scan, adds } = editing;
  const trial = new Scan(scan.tokens, scan.taken);
  const [old, next] = [[] as Recipient[], [] as Recipient[]];
  const places = nodesOf(chore.steps, "do")
    .flatMap((node) => placeOf(node, editing) ?? [])
    .filter((place) => place.startsWith("<@"));
  let isLeaving = false;
  for (const [at, token] of trial.tokens.entries()) {
    if (isAt(trial.tokens, at, "instead of, rather than, from|not|stop|remove|drop|take|replace|swap"))
      isLeaving = true;
    else if (isLeaving && old.length > 0 && isAt(trial.tokens, at, "to|with|for|in|but|<comma>")) isLeaving = false;
    const known = token.kind === "word" && places.find((place) => withNames(place).replace(/^@/, "") === token.value);
    const who = known
      ? "person"
      : token.word === "me"
        ? "me"
        : (["channel", "person", "address"] as const).find((kind) => kind === token.kind);
    if (!who || !trial.isFree(token)) continue;
    if (isTopic(trial.tokens, at)) return;
    const isSpared = isAt(trial.tokens, at + 1, SPARED);
    if (known && !isLeaving && !isSpared) continue;
    (isLeaving || isSpared ? old : next).push({ who, name: known || token.value });
    trial.use([token]);
  }
  const isUnnamed = next.length === 0 && trial.take(SOME_CHANNEL) !== undefined;
  const byMail = trial.find("email|mail") !== undefined;
  const reports = trial.find("report|digest") !== undefined;
  for (const said of [
    SPARED,
    EDIT_WORDS,
    SENDING,
    "not|stop|remove|drop|take|replace|swap|also|too|keep, send~|post~|tell~|get|see|receive",
  ])
    trial.takeAll(said);
  if ((old.length + next.length === 0 && !isUnnamed) || trial.unread().length > 0) return;
  if (isUnnamed) {
    const channel = askChannel(editing);
    if (!channel) return scan.use(trial.used());
    next.push(channel);
  }

  const all = nodesOf(chore.steps, "do").filter((node) => placeOf(node, editing) !== undefined);
  const { completion } = chore.settings;
  const [only, another] = next;
  if (
    isObject(completion) &&
    (all.length === 0 || reports) &&
    only &&
    !another &&
    !adds &&
    (only.who === "channel" || only.who === "me")
  ) {
    const { channel: _old, ...rest } = completion;
    chore.settings.completion = { ...rest, notify: "slack", ...(only.who === "channel" && { channel: only.name }) };
    scan.use(trial.used());
    return;
  }
  const named = all.filter((node) => old.some((each) => isAtPlace(placeOf(node, editing), each)));
  const isPointless =
    next.length === 0 &&
    named.length ===
      nodesOf(chore.steps, "do").filter(
        (node) => editing.lexicon.verb(node.verb)?.of?.risk !== "read" && node.written?.id !== "warn",
      ).length;
  const isOtherWork =
    old.length === 0 && !editing.replaces && !adds && all.every(({ verb }) => editing.lexicon.verb(verb)?.takes);
  if (all.length === 0 || (old.length > 0 && named.length === 0) || isPointless || isOtherWork) return;
  scan.use(trial.used());
  const meant = old.length > 0 ? named : chosen(all, editing);
  const firsts = meant.filter((node) => placeOf(node, editing) === placeOf(meant[0] as Do, editing));
  rewrite(chore.steps, (node) => {
    if (node.kind !== "do" || !(adds ? firsts : meant).includes(node)) return [node];
    const idFor = (at: number): string =>
      at === 0 && !adds ? asText(node.written?.id) : freshId(`${asText(node.written?.id)}_too${at || ""}`, chore);
    return [
      ...(adds ? [node] : []),
      ...next.flatMap((recipient, at) => sentTo(node, recipient, byMail, editing, idFor(at))),
    ];
  });
};
