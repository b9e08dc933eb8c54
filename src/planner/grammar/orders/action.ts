/** Reads an order for an action: with which inputs, for whom, and what is left to name its items. */

import { asText, isEmpty, isObject } from "../../../common/json.js";
import { isAt, type PatternMatch, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Verb } from "../../lexicon.js";
import type { Do, Node } from "../../tree.js";
import type { Clause } from "../clauses/index.js";
import { fannedOut, takeInputs } from "../inputs.js";
import type { Words } from "../words.js";
import { takeAddressing, tellsSomeone } from "./addressing.js";
import { takeCells, takeColumns } from "./content.js";
import { type Part, partOf, splitObject } from "./objects.js";
import type { Order, Setting } from "./order.js";
import { takePauses } from "./pauses.js";
import { readContent } from "./read-content.js";
import { sortedBy, takeSorting } from "./sorting.js";
import { messagesOf, type TakenOrder } from "./telling.js";

const EARLIER_RESULT =
  "the|that|this [same|full|whole] list|summary|digest|recap|number|total|figure|count|sum|average|result &($, to|in|on|at|and|<comma>)";

/** Words that ask for what the action does anyway. */
function takeDefaults(scan: Scan, { carries, makes }: Verb, kind: ItemKind | undefined): void {
  if (carries) scan.take("at|to|onto the end|bottom &(of|$)");
  if (makes && kind) scan.take(`$named after|for the|that (${kind.said}) &($, and|in|<comma>)`);
  if (makes) scan.takeAll("[to be] added|created|made|filed|opened|raised &(to|in|on|for|$)");
}

/** Takes the words that the action implies, but for those that belong to a name or to the order's object. */
function takeImplied(scan: Scan, { implies }: Verb): void {
  const { tokens } = scan;
  const implied = scan.takeAll(implies);
  const follows = ({ start }: PatternMatch, said: string): boolean =>
    isAt(tokens, start - 1, said) && scan.isFree(tokens[start - 1]);
  // In "copy the rows of the Leads sheet to the Won sheet", the first row and the first sheet are the order's object.
  const other = implied.find((each) => follows(each, "<name>|<quote> sheet|spreadsheet|doc|document|folder"));
  const kept = implied.filter(
    (each) => follows(each, "<name>|label~|tag~|as <name>") || (other && each.start <= other.start),
  );
  scan.release(kept.flatMap((each) => each.tokens));
}

function objectOf(scan: Scan, verb: Verb, match: PatternMatch, setting: Setting): Part[] {
  return splitObject(scan.rest(), setting, verb.takes).map((tokens) =>
    verb.takes && !verb.recipe
      ? { tokens, derives: [] }
      : partOf(tokens, setting, verb.derives ? verb : undefined, match.tokens),
  );
}

/** What is to be shown and is no field of the item has to be picked out of its text first. */
function extractionFor(node: Do, fields: string[]): Node[] {
  if (fields.length === 0) return [];
  node.show = [...(node.show ?? []), ...fields.map((name) => `@result.fields.${name}`)];
  return [{ kind: "derive", verb: "ai.extract", params: { fields }, spans: [] }];
}

function callsOf(node: Do, order: TakenOrder, setting: Setting): Node[] {
  const { verb } = order;
  const { params, spans } = node;
  const messages = tellsSomeone(verb) ? messagesOf(node, order, setting) : undefined;
  if (!verb.recipe || verb.derives)
    return messages ?? fannedOut(params, verb.inputs).map((each) => ({ ...node, params: each }));
  const steps = (messages ?? []).map((each) =>
    each.kind === "do" ? { ...each, params: onlyReach(each, setting) } : each,
  );
  return [{ kind: "recipe", name: verb.name, params, steps, spans }];
}

/** Each step takes its words from those that the steps before it left, so their order matters. */
export function readAction(clause: Clause, verb: Verb, match: PatternMatch, setting: Setting): Order {
  const { text, kind } = setting;
  const tokens = clause.tokens.slice(0, clause.text?.at);
  const scan = new Scan(tokens, match.tokens);
  const columns = verb.cells && kind ? takeColumns(scan, kind, text) : {};
  const sorting = takeSorting(scan, verb, text);
  const params = { ...verb.fixed, ...(verb.derives || sorting ? {} : takeInputs(scan, verb.inputs, text)) };
  const pauses = takePauses(scan, setting);
  if (verb.recipe) scan.takeAll(verb.implies);
  if (setting.derived) scan.take(EARLIER_RESULT);
  const addressing = takeAddressing(scan, verb, setting);
  const { recipients } = addressing;
  takeDefaults(scan, verb, kind);
  if (verb.cells && !says(tokens, "each|every|whose|where, row from|of"))
    Object.assign(params, takeCells(scan, verb.cells, text));
  if (verb.cells && !isEmpty(columns)) {
    const given = params[verb.cells];
    params[verb.cells] = { ...(isObject(given) && given), ...columns };
  }
  const { unknown = [], ...content } = readContent(scan, clause, verb, recipients, setting);
  takeImplied(scan, verb);
  const spans = [...scan.used(), ...clause.tokens.slice(tokens.length), ...(clause.text?.cue ?? [])];
  const parts = objectOf(scan, verb, match, setting);

  const node: Do = { kind: "do", verb: verb.name, params, ...content, spans };
  // "Tell Kim that they joined" has to say who.
  const isAboutThem =
    kind?.isPerson && /^they /i.test(node.text ?? "") && recipients.every(({ who }) => who !== "field" && who !== "me");
  if (isAboutThem) node.show ??= ["@default"];
  const extraction = extractionFor(node, unknown);
  const calls = callsOf(node, { ...addressing, clause, verb, match, scan, content, parts }, setting);
  const also: Node[] = verb.also ? [{ kind: "do", verb: verb.also, params: {}, spans: [] }] : [];
  const own = sorting ? sortedBy(sorting, node, also) : [...calls, ...also];
  return { clause, verb, nodes: [...pauses, ...extraction, ...own], parts, recipients, read: spans };
}

function onlyReach({ verb, params }: Do, { lexicon }: Words): Do["params"] {
  const { reaches } = lexicon.verb(verb) ?? {};
  return reaches && "input" in reaches ? { [reaches.input]: asText(params[reaches.input]) } : {};
}
