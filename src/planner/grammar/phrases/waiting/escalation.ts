/** "After an hour ping @Lee, after two @Kim": a later stage of waiting for an answer. */

import { describeDuration, MINUTE, parseDuration } from "../../../../common/duration.js";
import type { Json } from "../../../../common/json.js";
import { find, isAt, type PatternMatch, says } from "../../../../language/patterns.js";
import { readerOf } from "../../../../language/values/index.js";
import { type Node, nodesOf } from "../../../tree.js";
import { objection, type PhraseReader, spanOver } from "../phrase.js";
import { ifUnansweredAfter, unansweredFor } from "./silence.js";

const STILL =
  "if [there|it] [is|are|has] still (nothing|unanswered|quiet|silent|ignored, no reply|answer|response, nobody|noone [has] [answer~|reply~])";
const JOINT = "(<comma>|<stop> [and] [then], and [then], then)";
const TELLING = "ping|tell|dm|message|notify|alert|tag|page|escalate|email|post|let|nudge";

export const readEscalation: PhraseReader = (tokens, { text }) => {
  const first = says(tokens, "<channel>") && find(TELLING, tokens);
  if (!first) return undefined;
  const read = readerOf("minutes", text);
  const length = `(after [another, a further] _ [more], _ (later, after that))`;
  const stage = (said: string, reader = read, from = first.end): PatternMatch<Json> | undefined =>
    find(`${JOINT} [${STILL}] ${said} [<comma>] [${STILL}] [<comma>]`, tokens, { read: reader }, from);
  const timed = stage(length);
  const counted = (from?: number): PatternMatch<Json> | undefined =>
    stage(`after _ &(<person>|<comma>|${TELLING})`, readerOf("number", text), from);
  const match = timed ?? counted();
  if (!match) return undefined;
  const third = stage(length, read, match.end) ?? (timed ? counted() : counted(match.end));
  const span = spanOver(match.tokens);
  return {
    spans: [span],
    standIn: { at: span.start, words: isAt(tokens, match.end, "<person>|me") ? ", ping" : "," },
    complete(chores): boolean {
      const chore = chores.find(({ steps }) =>
        nodesOf(steps, "opaque").some(({ written }) => written.id === "answers"),
      );
      const [wait, , check] = chore?.steps ?? [];
      if (!chore || wait?.kind !== "wait" || check?.kind !== "where") return false;
      const waited = parseDuration(wait.length) ?? 0;
      // A bare number counts in the unit of the first stage.
      const unit = timed ? MINUTE : (parseDuration(wait.length.replace(/^\d+/, "1")) ?? 0);
      const said = Number(match.values[0]) * unit;
      const total = says(match.tokens, "later|another|further|more|that") ? waited + said : said;
      const isLater = (node: Node): boolean => node.spans.length > 0 && node.spans.every(({ end }) => end > span.start);
      const inner = nodesOf(check.steps, "where").map(({ steps }) => steps);
      const body = [check.steps, ...inner].find((steps) => steps.some((node) => node.kind === "do" && isLater(node)));
      const at = body?.findIndex(isLater) ?? 0;
      chore.spans.push(span);
      if (third)
        chore.steps.push(
          objection(third.tokens, "I can chase an answer in two stages. Please say it again with two.", {}),
        );
      if (!body || at < 1 || total <= waited) {
        const question = "I can't tell what comes later. Say it like “and after 2 hours ping @Kim”.";
        chore.steps.push(objection([span], question, {}));
        return true;
      }
      const later = body.splice(at);
      for (const order of nodesOf(later, "do"))
        if (order.text === unansweredFor(wait.length)) order.text = unansweredFor(describeDuration(total));
      body.push(...ifUnansweredAfter(describeDuration(total - waited), "answers_later", later));
      return true;
    },
  };
};
