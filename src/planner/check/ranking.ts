/** Settles what a list is sorted by. */

import { asText } from "../../common/json.js";
import { says } from "../../language/patterns.js";
import { isWithin, type Token } from "../../language/tokens.js";
import type { ItemKind } from "../../workflow/catalog/wording.js";
import { fieldCalled } from "../compile/scope.js";
import { LEAVE_OUT } from "../grammar/holes.js";
import type { Chore, Derive, Hole } from "../tree.js";
import type { Checking } from "./asking.js";
import { contentsAt, isMeasure } from "./rows/cells.js";
import { pick } from "./rows/figures.js";
import { withOrigins } from "./sources.js";

const BY_AGE = "oldest|newest";

function dateOf({ datedAt, fields }: ItemKind): string | undefined {
  return (
    datedAt ??
    Object.values(fields).find(({ type, paths }) => type === "date" && paths?.[0]?.endsWith("_at"))?.paths?.[0]
  );
}

/** False unless the words give one order that these items can be put in. */
function sortByField({ params }: Derive, kind: ItemKind, said: Token[]): boolean {
  const named = asText(params.sort_by).replace(/^\{\{@path\.|\}\}$/g, "");
  const field = kind.fields[fieldCalled(named, kind) ?? ""];
  // "The five oldest, sorted by priority" would take two sortings.
  if (field && field.type !== "date" && field.type !== "days" && says(said, BY_AGE)) return false;
  if (field?.rankAt) {
    Object.assign(params, { sort_by: field.rankAt, descending: !says(said, "lowest|ascending") });
    return true;
  }
  const isByAge = named ? field?.type === "days" || (!field && /^(date|age)$/i.test(named)) : says(said, BY_AGE);
  if (!isByAge) return Boolean(named) || !params.descending;
  const date = dateOf(kind);
  if (date) params.sort_by = date;
  // The highest age is the earliest date.
  if (/^age$/i.test(named)) params.descending = says(said, "newest|lowest|ascending");
  return date !== undefined;
}

/** "The three biggest" are not the first three, so they need a column or a field to be sorted by. */
export async function settleRanking(chore: Chore, checking: Checking): Promise<Hole[]> {
  const tokens = checking.lexicon.read(checking.request.text);
  const holes: Hole[] = [];
  for (const { node, origin } of withOrigins(chore, checking.lexicon)) {
    if (node.kind !== "derive" || node.written || !origin || !checking.lexicon.verb(node.verb)?.inputs?.sort_by)
      continue;
    const kind = origin.source.gives;
    if (kind.openAt === undefined) {
      const said = tokens.filter((token) => isWithin(token, node.spans));
      const question = `Which one order should the ${kind.plural} be in? For example, ${dateOf(kind) ? "“oldest first” or " : ""}“sorted by title”.`;
      if (!sortByField(node, kind, said))
        holes.push({ kind: "hole", role: "condition", question, fixes: { [LEAVE_OUT]: "" }, spans: node.spans });
      continue;
    }
    const isByAge = says(tokens, BY_AGE);
    if (node.params.sort_by || !(isByAge || node.params.descending)) continue;
    const columns = await contentsAt(origin, checking);
    const fitting = columns.filter((column) => (isByAge ? column.holds === "dates" : isMeasure(column)));
    const header =
      fitting.length > 0 && pick("sort_by", "Which column should I rank them by?", fitting, columns, checking);
    if (header) node.params.sort_by = `{{@path.${header}}}`;
  }
  return holes;
}
