/** In “check the People sheet and post whose birthday it is”, the sheet is only where to look. */

import { canonical, isEmpty } from "../../common/json.js";
import type { Lexicon } from "../lexicon.js";
import { type Chore, fieldTestsIn, type Node, type Read } from "../tree.js";

function bodyOf(read: Read, steps: Node[]): Node[] {
  const rest = steps.slice(steps.indexOf(read) + 1);
  const end = rest.findIndex(({ kind }) => kind === "read");
  return end < 0 ? rest : rest.slice(0, end);
}

/** Gives a read that lacks its sheet the one whose rows nothing else is asked of. Those rows then go nowhere. */
export function lendPlaces(chore: Chore, lexicon: Lexicon): void {
  const reads = chore.steps.filter((node) => node.kind === "read");
  const lacking = reads.find(
    ({ source, params }) => lexicon.source(source)?.inputs?.spreadsheet && isEmpty(params.spreadsheet),
  );
  if (!lacking) return;
  const shared = bodyOf(lacking, chore.steps).map((node) => canonical(node.spans.map(({ start }) => start)));
  const isIdle = ({ kind, spans }: Node): boolean =>
    kind === "do" && (spans.length === 0 || shared.includes(canonical(spans.map(({ start }) => start))));
  const place = reads.find(
    (read) => read.source !== lacking.source && read.params.spreadsheet && bodyOf(read, chore.steps).every(isIdle),
  );
  if (!place) return;
  Object.assign(lacking.params, place.params);
  lacking.spans.push(...place.spans);
  chore.steps.splice(chore.steps.indexOf(place), 1 + bodyOf(place, chore.steps).length);
}

/** In "tomorrow's agenda and any meetings that overlap", the clashes are those of that day. */
export function lendDay({ steps }: Chore, lexicon: Lexicon): void {
  const [first, ...later] = steps.filter(
    (node): node is Read => node.kind === "read" && lexicon.source(node.source)?.gives.fields.clash !== undefined,
  );
  for (const read of later) {
    const [next] = bodyOf(read, steps);
    const isUndated = !read.written && !lexicon.source(read.source)?.fixed && Object.values(read.params).every(isEmpty);
    if (first && isUndated && next?.kind === "where" && fieldTestsIn(next.test).some(({ field }) => field === "clash"))
      Object.assign(read, { source: first.source, params: { ...first.params } });
  }
}
