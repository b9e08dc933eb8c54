import type { Json } from "../../common/json.js";
import { isAt, matchAt, type ValueReader } from "../patterns.js";
import type { Reader } from "./reader.js";

const MAX_LIST = 100;

/** Reads "a, b and c". The value is a list, even of one. */
export function listOf(
  read: Reader,
  joiners = '<comma> [and|or], and|or, [<comma>] [and] then &<name>|<person>, (<arrow>, ">" [">"]) &<person>',
): ValueReader<Json[]> {
  return (tokens, at) =>
    read(tokens, at).flatMap((first, rank) => {
      const ways = [{ value: [first.value], end: first.end }];
      for (let last = ways[0]; last && rank === 0 && ways.length < MAX_LIST; last = ways[0]) {
        // A token with no width stands where two clauses were joined.
        if (tokens[last.end]?.start === tokens[last.end]?.end) break;
        const joined = matchAt(joiners, tokens, last.end)?.end;
        const isMention =
          isAt(tokens, last.end - 1, "<person>|<channel>") && isAt(tokens, last.end, "<person>|<channel>");
        const [next] = joined === undefined && !isMention ? [] : read(tokens, joined ?? last.end);
        // In "Env is prod and Risk is low", Risk opens a test of its own.
        const isOther = isAt(tokens, at, "<repository>") && !isAt(tokens, joined ?? last.end, "<repository>");
        if (
          !next ||
          isOther ||
          isAt(tokens, joined ?? last.end, "more|less|fewer than") ||
          (isAt(tokens, next.end, "$a|it|them") &&
            isAt(tokens, next.end - 1, "<word>") &&
            !isAt(tokens, next.end - 1, "<name>|me")) ||
          (isAt(
            tokens,
            next.end,
            "is|not|contains|equals, set to, of <number>, [of] (over|under|above|below, more|less|greater than, at least|most)",
          ) &&
            !isAt(tokens, last.end - 1, "<team> or <team>"))
        )
          break;
        ways.unshift({ value: [...last.value, next.value], end: next.end });
      }
      return ways;
    });
}
