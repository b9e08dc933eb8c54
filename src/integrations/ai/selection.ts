import { asText } from "../../common/json.js";
import type { Item } from "../../workflow/item.js";

export interface Selection {
  /** In the order in which they were given. */
  kept: Item[];
  /** Which these are, unless they are simply the first: "the 30 newest". */
  which?: string;
}

function responsesTo({ reply_count, reaction_count }: Item): number {
  return (Number(reply_count) || 0) + (Number(reaction_count) || 0);
}

/** The list from its newest item on, if it is in order of time. Any other order is someone's choice. */
function newestFirst(items: Item[]): Item[] | undefined {
  return [items.toReversed(), items].find((list) => {
    const times = list.map(({ received_at }) => Date.parse(asText(received_at)));
    return times.every((time, index) => time <= (times[index - 1] ?? Infinity));
  });
}

/** The items most worth the room: those that people responded to, and then the newest. */
export function select(items: Item[], limit: number): Selection {
  const byTime = items.length > limit && newestFirst(items);
  if (!byTime) return { kept: items.slice(0, limit) };
  const chosen = new Set(byTime.toSorted((a, b) => responsesTo(b) - responsesTo(a)).slice(0, limit));
  const kept = items.filter((item) => chosen.has(item));
  const answered = kept.filter((item) => responsesTo(item) > 0).length;
  if (answered === 0) return { kept, which: `the ${limit} newest` };
  if (answered === limit) return { kept, which: `the ${limit} with the most replies and reactions` };
  return { kept, which: `the ${answered} with replies or reactions, and the newest of the rest` };
}
