import { count, listOf, quote } from "../../../common/words.js";
import { homeOfRules } from "../../../learning/home.js";
import { likenessMatch, likenessOf } from "../../../learning/likeness/judge.js";
import type { LikenessEvidence } from "../../../learning/likeness/teach.js";
import { describeRule } from "../../../learning/wording.js";
import { auditRule } from "../../../store/people/audit.js";
import { type Gate, settleGate } from "../../../store/questions/gates.js";
import { evidenceOf, type RuleOffer } from "../../../store/rules/rule-offers.js";
import { type NewRule, putRule } from "../../../store/rules/rules.js";
import { plainCard } from "../../messages/card.js";
import { openQuestions } from "../rules.js";
import { type OfferKind, offerButtons } from "./kind.js";

function offeredRule(offer: RuleOffer): NewRule {
  const { ownerId, noun, option, label } = offer;
  return { ...likenessMatch(offer, option), ownerId, noun, option, label, explicit: false, gateId: null, reversals: 0 };
}

function recordLines({ answers, sure, right, workflow, words }: LikenessEvidence, label: string): string[] {
  const outcome = right === sure ? "every time" : `${count(right, "time")}`;
  return [
    `I guessed each of your last ${count(answers, "answer")} in ${workflow} before I saw it. I was sure of ${label} ${count(sure, "time")}, and right ${outcome}.`,
    ...(words.length > 0 ? [`In a recent one, I went by ${listOf(words.map((word) => quote(word)))}.`] : []),
  ];
}

export const likenessOffer: OfferKind = {
  async card(tx, _catalog, offer) {
    const habit = describeRule(offeredRule(offer));
    const evidence = evidenceOf<LikenessEvidence>(tx, offer);
    if (offer.status === "declined") return plainCard(`Okay, I'll keep asking, and won't offer again to ${habit}.`);
    if (offer.status === "accepted")
      return plainCard(`You said yes, so I'll ${habit}. Say “rules” to undo or forget it.`);
    if (offer.status !== "open" || !evidence)
      return plainCard(`I've taken back my offer to ${habit}, because the record behind it no longer stands.`);
    const summary = `Shall I ${habit}, without asking?`;
    const limits = [
      "I'd act only when I'm sure and none of your other rules applies, and go back to asking if you correct me often.",
      ...(evidence.hides ? ["I'd never hide anything from a colleague, or from someone you have written to."] : []),
    ];
    return {
      summary,
      blocks: [
        { lines: [[{ strong: summary }], ...recordLines(evidence, offer.label)] },
        { lines: limits },
        { lines: ["Nothing changes unless you say so."], buttons: offerButtons(offer, "Act when sure", offer.label) },
      ],
    };
  },

  async accept(tx, _catalog, user, offer) {
    const rule = await putRule(tx, offeredRule(offer));
    await auditRule(tx, rule, "saved");
    const settled: Gate[] = [];
    for (const gate of await openQuestions(tx, user)) {
      const { item, options, bucket, aboutMail } = gate.question;
      if (!item || bucket !== rule.bucket || gate.ownerId !== rule.ownerId) continue;
      const home = await homeOfRules(tx, gate, bucket, aboutMail);
      if ((await likenessOf(tx, gate.ownerId, home, item, options))?.rule?.id !== rule.id) continue;
      const answer = { option: rule.option, decidedBy: user.id, ruleId: rule.id };
      if (await settleGate(tx, gate, { status: "decided", chosenBy: "rule", ...answer })) settled.push(gate);
    }
    return { rule, settled };
  },
};
