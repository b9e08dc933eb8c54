/** "Pull the vendor and total out of the PDF, and add them to…": details that are named before the order that takes them. */

import { find, isAt, matchAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { splitAt } from "../../../../language/words.js";
import type { ItemKind } from "../../../../workflow/catalog/wording.js";
import { type Node, nodesOf, rewrite } from "../../../tree.js";
import { fieldAt } from "../../items/known-fields.js";
import { type PhraseReader, spanOver } from "../phrase.js";

const PICKING = "(^, ?<comma>|<colon>|<stop>|and|then|please) (extract, pull|pick|read|take|get|grab|copy|find [out])";
const ONWARD = "([<comma>] and [then], <comma> [then]) ?(<word> [me|us] (them|those|these|that|it, a [new] row|line))";
const THE_ITEM = "it|them $, the|its|that|each [attached] pdf|attachment|email|mail|message|text [attachment] $";
const MAX_NAME_WORDS = 4;

/** None, unless all of the words are a list of short names. */
function namesIn(list: Token[]): Token[][] {
  const names = splitAt(list, (token) => isAt([token], 0, "and|<comma>")).map((name) =>
    name.slice(Number(isAt(name, 0, "the|its|their"))),
  );
  const isName = (name: Token[]): boolean =>
    name.length > 0 &&
    name.length <= MAX_NAME_WORDS &&
    name.every((token) => token.kind === "word") &&
    !says(name, "attachment|file|pdf|row|message|mail|in|with|that|for|on|to|me");
  return names.every(isName) && !(names.length === 1 && says(list, "email")) ? names : [];
}

/** A detail is a field where the item is sure of one, and is otherwise picked out of its text. */
function detailOf(said: Token[], kind: ItemKind, text: string): { name: string; isField: boolean } {
  const own = fieldAt(new Scan(said), 0, kind);
  const isOwn = own?.match.end === said.length && !own.field.isGuess && own.field.type !== "date";
  const [listed] =
    Object.entries(kind.fields).find(([, each]) => each.calledInList && isAt(said, 0, `(${each.calledInList}) $`)) ??
    [];
  const field = kind.openAt === undefined ? (isOwn ? own.key : listed) : wordsOf(text, said);
  return { name: field ?? wordsOf(text, said), isField: field !== undefined };
}

export const readPicking: PhraseReader = (tokens, { text, lexicon }) => {
  const verb = find(`${PICKING} &(the|its, <word> <comma>|and)`, tokens);
  const start = verb?.end ?? tokens.length;
  const onward = tokens.map((_token, at) => (at > start ? matchAt(ONWARD, tokens, at) : undefined)).find(Boolean);
  if (!verb || !onward) return undefined;
  const said = tokens.slice(start, onward.start);
  const from = find("from, out of, off", said);
  const names = namesIn(said.slice(0, from?.start));
  const items = from ? said.slice(from.end) : [];
  const namesItems = items.length > 0 && !isAt(items, 0, THE_ITEM);
  if (names.length === 0) return undefined;
  const whole = spanOver([...verb.tokens, ...onward.tokens]);
  const own = spanOver(items);
  const before = namesItems ? "for".padEnd(own.start - whole.start) + text.slice(own.start, own.end) : "";
  const spans = [...verb.tokens, ...said.filter((token) => !namesItems || !items.includes(token)), ...onward.tokens];
  return {
    spans,
    standIn: { at: whole.start, words: `${before},` },
    complete([chore, another]) {
      const [origin, second] = [
        chore?.when.kind === "event" ? [chore.when] : [],
        nodesOf(chore?.steps ?? [], "read"),
      ].flat();
      const kind = origin && !second ? lexicon.source(origin.source)?.gives : undefined;
      const orders = nodesOf(chore?.steps ?? [], "do");
      const order = orders.find((node) => node.spans.some((span) => span.start >= whole.end));
      const { cells, carries } = lexicon.verb(order?.verb ?? "") ?? {};
      if (!chore || another || !kind || !order || order.text !== undefined || !(cells || carries)) return false;
      const details = names.map((name) => detailOf(name, kind, text));
      const fields = details.filter(({ isField }) => !isField).map(({ name }) => name);
      if (fields.length > 0 && !kind.files) return false;
      const picking: Node[] =
        fields.length > 0 ? [{ kind: "derive", verb: "ai.extract", params: { fields }, spans: [] }] : [];
      order.show = details.map(({ name, isField }) => (isField ? name : `@result.fields.${name}`));
      chore.spans.push(...spans);
      rewrite(chore.steps, (node) => (node === order ? [...picking, node] : [node]));
      return true;
    },
  };
};
