/** "After an hour ping @Lee, after two @Kim": a later stage of waiting for an answer. */

import { describeDuration, MINUTE, parseDuration } from "../../../../common/duration.js";
import type { Json } from "../../../../common/json.js";
import { find, isAt, type PatternMatch, says } from "../../../../language/patterns.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { type Node, nodesOf } from "../../../tree.js";
import { objection, type PhraseReader, spanOver } from "../phrase.js";
import { CHECK, ifUnansweredAfter, UNCLEAR_STAGE, unansweredFor } from "./silence.js";

const UNCHANGED =
  "if [there|it] [is|are|has] still (nothing|unanswered|quiet|silent|ignored, no reply|answer|response, nobody|noone [has] [answer~|reply~])";
const STILL = `(${UNCHANGED}, if he|she|they|<person> do|does|has|have not answer~|reply~|respond~ [either])`;
const JOINT = "(<comma>|<stop> [and] [then], and [then], then)";
const TELLING = "ping|tell|dm|message|notify|alert|tag|page|escalate|email|post|let|nudge";

const LENGTH = "(after [another, a further] _ [more], within|in (another, a further) _, _ (later, after that))";

/** The last stage. The reader is run again on what is left, so earlier stages are in place before it is added. */
function lastStage(
  tokens: Token[],
  text: string,
  from: number,
): (PatternMatch<Json> & { isBare: boolean }) | undefined {
  const stage = (said: string, type: "minutes" | "number"): PatternMatch<Json> | undefined =>
    find(
      `${JOINT} [${STILL}] (?(<person>|me) ${said}, ${said} [<comma>] [${STILL}] [<comma>])`,
      tokens,
      { read: readerOf(type, text) },
      from,
    );
  const [timed, bare] = [stage(LENGTH, "minutes"), stage(`after _ &(<person>|<comma>|${TELLING})`, "number")];
  const match = bare && bare.start < (timed?.start ?? Infinity) ? bare : timed;
  return match && (lastStage(tokens, text, match.end) ?? { ...match, isBare: match === bare });
}

export const readEscalation: PhraseReader = (tokens, { text }) => {
  const first = says(tokens, "<channel>") && find(`!(unanswered|a|an|any|the|my) ${TELLING}`, tokens);
  const match = first && lastStage(tokens, text, first.end);
  if (!match) return undefined;
  const own = tokens.slice(match.start, match.end);
  const span = spanOver(own);
  // In "then @Kim an hour later", the person stands within the stage.
  const who = wordsOf(
    text,
    own.filter((token) => !match.tokens.includes(token)),
  );
  return {
    spans: [span],
    standIn: { at: span.start, words: who || isAt(tokens, match.end, "<person>|me") ? `, ping ${who}`.trim() : "," },
    repeats: true,
    complete(chores): boolean {
      const chore = chores.find(({ steps }) =>
        nodesOf(steps, "opaque").some(({ written }) => written.id === "answers"),
      );
      const stages = nodesOf(chore?.steps ?? [], "opaque").filter(({ written }) => written.action === CHECK).length;
      const waits = nodesOf(chore?.steps ?? [], "wait").slice(0, stages);
      if (!chore || waits.length === 0) return false;
      const waited = waits.reduce((sum, { length }) => sum + (parseDuration(length) ?? 0), 0);
      // A bare number counts in the unit of the stage before.
      const unit = match.isBare ? (parseDuration(describeDuration(waited).replace(/^\d+/, "1")) ?? 0) : MINUTE;
      const said = Number(match.values[0]) * unit;
      const total = says(match.tokens, "later|another|further|more|that") ? waited + said : said;
      const isLater = (node: Node): boolean => node.spans.length > 0 && node.spans.every(({ end }) => end > span.start);
      const body = nodesOf(chore.steps, "where")
        .map(({ steps }) => steps)
        .find((steps) => steps.some((node) => node.kind === "do" && isLater(node)));
      const at = body?.findIndex(isLater) ?? 0;
      chore.spans.push(span);
      if (!body || at < 1 || total <= waited) {
        chore.steps.push(objection([span], UNCLEAR_STAGE, {}));
        return true;
      }
      const later = body.splice(at);
      for (const order of nodesOf(later, "do"))
        if (order.text === unansweredFor(describeDuration(waited))) order.text = unansweredFor(describeDuration(total));
      body.push(...ifUnansweredAfter(describeDuration(total - waited), `answers_${stages + 1}`, later));
      return true;
    },
  };
};
