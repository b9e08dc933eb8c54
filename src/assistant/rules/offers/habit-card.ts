import { capitalize, count, listOf, quote } from "../../../common/words.js";
import type { Findings, Habit } from "../../../learning/habits/find.js";
import type { PackedWeights } from "../../../learning/likeness/storage.js";
import { describeRule } from "../../../learning/wording.js";
import type { Fate } from "../../../mail/fates.js";
import type { RuleOffer } from "../../../store/rules/rule-offers.js";
import { habitOf } from "../../../workflow/analysis/options.js";
import { type Block, type Card, plainCard } from "../../messages/card.js";

export type OfferedHabit = Habit & { accepted: boolean };

export type HabitEvidence = {
  workflow: string;
  mails: number;
  /** How many of them the mailbox's filters take. Null where it does not show its filters. */
  filtered: number | null;
  habits: OfferedHabit[];
  unusable: Findings["unusable"];
  /** For the likenesses among the habits, until the offer is closed. */
  weights?: PackedWeights;
};

function deed(fate: Fate, what: string): string {
  switch (fate.did) {
    case "archived unread":
      return `archived ${what} unread`;
    case "answered":
      return `wrote in ${what}`;
    case "labelled":
      return `labelled ${what} ${quote(fate.label)}`;
    case "filed":
      return `filed ${what} under ${quote(fate.label)}`;
    default:
      return `${fate.did} ${what}`;
  }
}

function ruleWords(habit: Habit): string {
  if (habit.field !== "likeness") return describeRule({ ...habit, noun: "mail" });
  return `${habitOf({ id: habit.option, label: habit.label })} mail like what you ${deed(habit.fate, "").replace("  ", " ").trim()}`;
}

function habitBlock({ id }: RuleOffer, habit: OfferedHabit, place: number): Block {
  const { field, fate, times, of, accepted } = habit;
  const rule = capitalize(ruleWords(habit));
  if (accepted) return { lines: [`Accepted: ${rule}.`] };
  const grounds =
    field === "likeness"
      ? `Tried on your past mail, by sender and subject, I was sure ${count(of, "time")} and right ${times === of ? "every time" : count(times, "time")}. I'd act only when sure, and never on mail from a colleague or someone you have written to.`
      : `You ${deed(fate, `${times} of ${fate.did === "answered" ? count(of, "conversation") : of}`)}.`;
  const about = field === "likeness" ? rule : habit.value;
  return {
    lines: [[{ strong: `${rule}.` }, ` ${grounds}`]],
    buttons: [{ label: "Accept", about, press: { do: "accept_offer", offer: id, habit: place } }],
  };
}

function smallPrint({ workflow, filtered, unusable }: HabitEvidence): string[] {
  const deeds = unusable.map(({ fate, value }) =>
    fate.did === "answered" ? `answered mail from ${value}` : deed(fate, `mail from ${value}`),
  );
  return [
    ...(deeds.length > 0 ? [`You also ${listOf(deeds)}, but ${workflow} has no choice for that.`] : []),
    ...(filtered ? [`I left out ${count(filtered, "mail")} that your own filters handle.`] : []),
    ...(filtered === null
      ? ["I can't see this mailbox's filters, so pass over anything that a filter does for you."]
      : []),
  ];
}

export function habitCard(offer: RuleOffer, evidence: HabitEvidence | undefined): Card {
  if (!evidence) return plainCard("I no longer have the habits that I found in your mail.");
  const { workflow, mails, habits } = evidence;
  const accepted = habits.filter((habit) => habit.accepted);
  if (offer.status !== "open") {
    if (accepted.length === 0) return plainCard("Okay, I'll use none of those habits, and learn from your answers.");
    const summary = `From your habits, ${workflow} will now:`;
    const rules = accepted.map((habit) => `• ${capitalize(ruleWords(habit))}`);
    return { summary, blocks: [{ lines: [summary, ...rules, "Say “rules” to undo or forget any of them."] }] };
  }
  const summary = `I found ${count(habits.length, "habit")} in your mail. Shall ${workflow} follow ${habits.length > 1 ? "them" : "it"}?`;
  const [yes, no] = accepted.length > 0 ? ["Accept the rest", "Leave the rest"] : ["Accept all", "No thanks"];
  const about = "your habits";
  const notes = smallPrint(evidence);
  return {
    summary,
    blocks: [
      {
        lines: [
          [{ strong: summary }],
          `I read the headers of ${count(mails, "recent mail")}. Nothing changes unless you say so.`,
        ],
        buttons: [
          { label: yes, about, style: "primary", press: { do: "accept_offer", offer: offer.id } },
          { label: no, about, press: { do: "decline_offer", offer: offer.id } },
        ],
      },
      ...habits.map((habit, place) => habitBlock(offer, habit, place)),
      ...(notes.length > 0 ? [{ lines: notes }] : []),
    ],
  };
}
