import { isEmpty } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { type Chore, fieldTestsIn, nodesOf } from "../tree.js";
import { ask, type Checking } from "./asking.js";
import { withOrigins } from "./sources.js";

function orderIn(answer: string): string | undefined {
  const first = /\b(day|dd?|month|mm?)\b/i.exec(answer)?.[1]?.toLowerCase();
  return first && (first.startsWith("d") ? "day first" : "month first");
}

/** Asks how to read a column that the chore goes by, if its dates have two readings. */
export async function settleDateOrder(chore: Chore, checking: Checking): Promise<void> {
  const placed = withOrigins(chore, checking.lexicon);
  for (const read of nodesOf(chore.steps, "read")) {
    const source = checking.lexicon.source(read.source);
    const tested = placed
      .flatMap(({ node, origin }) => (node.kind === "where" && origin?.node === read ? fieldTestsIn(node.test) : []))
      .flatMap(({ op, field }) => (/^(days|[gl]te?)$/.test(op) ? field : []));
    const named = Object.entries(source?.inputs ?? {}).flatMap(
      ([name, { isField }]) => (isField && read.params[name]) || [],
    );
    const used = [...tested, ...named];
    if (!source || used.length === 0 || isEmpty(read.params.spreadsheet) || read.params.date_order) continue;
    const columns = await checking.context.contentsOf?.(source.uses, read.params);
    const column = columns?.find(({ header, isUnclear }) => isUnclear && used.includes(header))?.header;
    if (!column) continue;
    const text = `Some dates under ${quote(column)} can be read two ways, as 3/4 can be 3 April or March 4. Which comes first in them?`;
    const order = ask(checking, { field: `order of ${column}`, text, choices: ["The day", "The month"] }, orderIn);
    if (order) read.params.date_order = order;
  }
}
