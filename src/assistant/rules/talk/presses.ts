import { z } from "zod";
import { Refusal } from "../../../common/errors.js";
import { count } from "../../../common/words.js";
import { describeRule } from "../../../learning/wording.js";
import { onPress, type PressHandler } from "../../conversation/press-handler.js";
import type { Turn } from "../../conversation/turn.js";
import { isGrant } from "../grants.js";
import { answerRuleOffer, forgetLikeness, removeRule, stateRule } from "../operations.js";
import { type Saved, statedRuleSchema } from "../rules.js";
import { proposeRule } from "./hear.js";
import { wordedRuleSchema } from "./wording.js";

const FORGET_WORDS =
  "Forget what I have learned from the words in your items, in all your workflows? Any rule about closely matching items goes too. Your other rules stay.";

function saySaved(turn: Turn, { rule, others = [], settled }: Saved): void {
  turn.runIds.push(...new Set(settled.map(({ runId }) => runId)));
  const also = settled.length > 0 ? ` That settles ${count(settled.length, "open question")}.` : "";
  const where = turn.isLocal || turn.cardShowsOutcome ? " Say “rules” to see them." : "";
  if (others.length > 0) turn.say(`Saved ${count(others.length + 1, "rule")}.${also}${where}`);
  else
    turn.say(`Saved. From now on I'll ${describeRule(rule)}.${also}`, [
      { label: "Forget this rule", about: rule.value, press: { do: "forget", rule: rule.id } },
    ]);
}

function onOffer(accept: boolean): PressHandler {
  return onPress({ offer: z.string(), habit: z.int().optional() }, async (turn, { offer, habit }) => {
    const needsReply = !turn.cardShowsOutcome;
    turn.memory.yesNo = undefined;
    const saved = await turn.carryOut(answerRuleOffer, { id: offer, accept, habit });
    if (saved && (needsReply || saved.settled.length > 0)) saySaved(turn, saved);
    else if (needsReply) turn.say("Okay, I'll keep asking, and won't suggest that again.");
  });
}

export const RULE_PRESSES: Record<string, PressHandler> = {
  word_rule: onPress(
    { wish: wordedRuleSchema, bucket: z.string().optional() },
    (turn, { wish, bucket }) => proposeRule(turn, wish, bucket),
    { private: true },
  ),
  save_rule: onPress({ workspace: z.string(), rule: statedRuleSchema }, async (turn, { workspace, rule }) => {
    if (workspace !== turn.caller.workspaceId)
      throw new Refusal("forbidden", "Only the person who asked for this rule can save it.");
    turn.memory.yesNo = undefined;
    saySaved(turn, await turn.carryOut(stateRule, rule));
  }),
  forget: onPress(
    { rule: z.string() },
    async (turn, press) => {
      const rule = await turn.carryOut(removeRule, { id: press.rule });
      if (isGrant(rule)) return turn.say(`Stopped. I'll ask again before I ${rule.wording}.`);
      if (rule.field === "likeness")
        return turn.say(
          `Forgotten, with all that I had learned there from the words in ${rule.noun}. I'll ask again, unless a rule for its sender or subject applies.`,
        );
      turn.say(`Forgotten. I'll no longer ${describeRule(rule)}${rule.option === null ? "" : " without asking"}.`);
    },
    { private: true },
  ),
  forget_words: onPress(
    { confirm: z.boolean().optional() },
    async (turn, { confirm }) => {
      if (!confirm) {
        return turn.say(FORGET_WORDS, [
          { label: "Forget them", style: "danger", press: { do: "forget_words", confirm: true } },
          { label: "Keep it", press: { do: "keep" } },
        ]);
      }
      await turn.carryOut(forgetLikeness, {});
      turn.say("Forgotten. I'll start afresh with your next answer.");
    },
    { private: true },
  ),
  accept_offer: onOffer(true),
  decline_offer: onOffer(false),
};
