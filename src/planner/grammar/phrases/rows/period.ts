/** "This month's total", "the average for last week": only the rows that are dated in that period count. */

import { find, isAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { isCapitalized } from "../../../../language/words.js";
import { nodesOf } from "../../../tree.js";
import { crossingIn } from "../../assembly/totals.js";
import { comparisonAt } from "../../items/comparing.js";
import type { PhraseReader } from "../phrase.js";

const UNIT = "week|month|quarter";

export const readPeriod: PhraseReader = (tokens, { lexicon }) => {
  const period = find(`[for|from|of|in|during] [so far] this|last ${UNIT} [s] [so far]`, tokens);
  // "Last month's refunds" are those dated in it, with or without a total.
  const isOwning =
    says(period?.tokens ?? [], "^ last month|quarter") && /['’]s$/.test(period?.tokens.at(-1)?.value ?? "");
  if (!period || !(isOwning || says(tokens, "total~|sum~|average|avg, add~ up, how many|much"))) return undefined;
  // "Due this week" goes by a column of its own, and a second period makes a comparison.
  if (isAt(tokens, period.start - 1, "due|is|are|expire~|renew~|start~|end~|than|on|vs|versus|against|since"))
    return undefined;
  if (says(tokens.slice(period.end), `this|last ${UNIT}, vs|versus|against|compare~`)) return undefined;
  return {
    spans: period.tokens,
    complete(chores) {
      const steps = chores.flatMap((chore) => chore.steps);
      const [read, another] = nodesOf(steps, "read");
      if (!read || another || (!isOwning && nodesOf(steps, "derive").length === 0)) return false;
      const { inputs, single } = lexicon.source(read.source) ?? {};
      if (!inputs?.dated_by || single) return false;
      read.params.period = UNIT.split("|").find((unit) => says(period.tokens, unit)) ?? "week";
      read.params.dated_by = "date";
      if (says(period.tokens, "this")) read.params.so_far = true;
      read.spans.push(...period.tokens);
      return true;
    },
  };
};

/** "If this month's total goes past 600": the rest asks for the total, which is then told only if it passes. */
export const readTotalLimit: PhraseReader = (tokens, { text }) => {
  const opening = find(
    `if|when|whenever|once &([the|our|my] [this|last ${UNIT} [s]] [<name>] (total|sum|average, number of))`,
    tokens,
  );
  const sum = opening && tokens.slice(opening.end).find((token) => isAt([token], 0, "total|sum|average|number"));
  // With a capital, it is the name of a column.
  if (!opening || !sum || isCapitalized(sum) || !says(tokens, "sheet|spreadsheet|<spreadsheet>")) return undefined;
  const scan = new Scan(tokens);
  const limit = tokens
    .map((_, at) => (at > opening.end ? comparisonAt(scan, at, "number", text) : undefined))
    .find(Boolean);
  const [value] = limit?.values ?? [];
  if (!limit || limit.negated || typeof value !== "number" || !/^[gl]te?$/.test(limit.op)) return undefined;
  const article = isAt(tokens, opening.end, "the|our|my total|sum|average|number")
    ? tokens.slice(opening.end, opening.end + 1)
    : [];
  const spans = [...opening.tokens, ...article, ...tokens.slice(limit.match.start, limit.match.end)];
  return {
    spans,
    complete([chore, another]) {
      const end = (chore?.steps.findLastIndex(({ kind }) => kind === "derive") ?? -1) + 1;
      if (!chore || another || nodesOf(chore.steps, "read").length === 0 || end === 0 || end === chore.steps.length)
        return false;
      const test = { count: limit.op as "gt", value, ofResult: true, ...crossingIn(tokens) } as const;
      chore.steps.push({ kind: "where", test, steps: chore.steps.splice(end), otherwise: [], spans });
      // It is to be watched, and is no question for now.
      if (chore.when.kind === "now") chore.when = { kind: "schedule", text: "", spans: [] };
      return true;
    },
  };
};
