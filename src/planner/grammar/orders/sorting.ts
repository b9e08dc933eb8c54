/** "Label it Work, Personal or Finance": each value is a category too. With "and", the item gets them all. */

import { asText } from "../../../common/json.js";
import { says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import { readerOf } from "../../../language/values/index.js";
import { listOf } from "../../../language/values/lists.js";
import type { Verb } from "../../lexicon.js";
import type { Do, Node } from "../../tree.js";

interface Sorting {
  input: string;
  names: string[];
  isChoice: boolean;
}

export function takeSorting(scan: Scan, { inputs = {} }: Verb, text: string): Sorting | undefined {
  const [input] = Object.entries(inputs).find(([, { sorts }]) => sorts) ?? [];
  if (!input) return undefined;
  const match = scan.find(
    "(as|into|under, with|as one of [these|the following] [label|category], ^ $it) [either] [<colon>] _ [label|folder|category] [accordingly, as appropriate] $",
    listOf(readerOf("proper", text)),
  );
  const names = match?.values.flat().map(asText) ?? [];
  if (!match || names.length < 2) return undefined;
  scan.use(match.tokens);
  const isChoice =
    says(match.tokens, "or|one|accordingly|appropriate|into") || says(scan.tokens, "^ categorize|classify|sort");
  return { input, names, isChoice };
}

export function sortedBy({ input, names, isChoice }: Sorting, order: Do, then: Node[]): Node[] {
  const doing = (name: string): Do => ({ ...order, params: { ...order.params, [input]: name } });
  if (!isChoice) return [...names.map(doing), ...then];
  const categories = names.map((name) => ({ name, description: name, steps: [doing(name), ...structuredClone(then)] }));
  return [{ kind: "judge", categories, spans: order.spans }];
}
