import { find, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";

const PICKING =
  "that|which [do|does] [not] mention~|contain~|include~|match~, mentioning|containing|matching, <link> ... but not";
const INTRODUCING =
  "$be|has|have|i|we|they|publishes|lives|feed|blog|rss|podcast|follow|watch|check|track|monitor|appear~|come~|go~, ^ the|our|my|their <word> [<word>] <plural> <word> &<word>";

/** Words that say which items are meant are never background. "Python jobs on https://…/feed" states nothing else. */
export function narrowsItems(part: Token[]): boolean {
  const place = find("<word> on|from|in|at <feed>|<blog>", part);
  return says(part, PICKING) || (place !== undefined && !says(part.slice(0, place.end), INTRODUCING));
}
