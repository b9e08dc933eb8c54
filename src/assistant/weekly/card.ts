import { called, capitalize, count } from "../../common/words.js";
import { describeRule } from "../../learning/wording.js";
import type { User } from "../../store/people/users.js";
import { handledIn, learnedIn, type Period, repeatedAnswers, runByHand } from "../../store/people/weekly-notes.js";
import type { Tx } from "../../store/store.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import type { Notice } from "../../workflow/runs/notices.js";
import { type Block, type Button, bullets, type Card } from "../messages/card.js";
import { offerCard } from "../rules/offers/index.js";
import { describeCounts } from "../runs/summaries.js";

const MAX_WORKFLOWS = 5;
const MAX_RULES = 3;
const MAX_IDEAS = 2;

export function switchButton(on: boolean): Button {
  return { label: `Turn ${on ? "on" : "off"} weekly notes`, press: { do: "weekly_note", on } };
}

function withRest(lines: string[], total: number, noun: string): string[] {
  return total > lines.length ? [...lines, `…and ${count(total - lines.length, `more ${noun}`)}`] : lines;
}

async function ideasFor(tx: Tx, user: User, period: Period): Promise<string[]> {
  const answers = (await repeatedAnswers(tx, user, period, MAX_IDEAS)).map(
    ({ sender, noun, label, times }) =>
      `You chose ${label} for ${noun} from ${sender} ${times} times, and nothing else. To stop being asked, say “always ${label?.toLowerCase()} ${noun} from ${sender}”.`,
  );
  const runs = (await runByHand(tx, user, period, MAX_IDEAS)).map(
    ({ name, times }) =>
      `You ran ${called(name)} by hand ${times} times. Tell me when it should run, and I'll start it for you.`,
  );
  return [...answers, ...runs];
}

/** Undefined for a week in which nothing happened. An offer alone is no news. */
export async function weeklyCard(
  tx: Tx,
  catalog: Catalog,
  user: User,
  { offerId, ...period }: Notice & { kind: "weekly" },
): Promise<Card | undefined> {
  const handled = await handledIn(tx, user, period);
  const learned = await learnedIn(tx, user, period, MAX_RULES);
  const ideas = await ideasFor(tx, user, period);
  if (handled.length + learned.total + ideas.length === 0) return undefined;

  const work = handled.slice(0, MAX_WORKFLOWS).map(({ name, counts }) => `${called(name)}: ${describeCounts(counts)}.`);
  const rules = learned.rules.map((rule) => `${capitalize(describeRule(rule))}.`);
  const offer = offerId === undefined ? undefined : await offerCard(tx, catalog, offerId);
  const items = handled.flatMap(({ counts }) => Object.values(counts)).reduce((sum, amount) => sum + amount, 0);
  const figures = [items > 0 && count(items, "item"), learned.total > 0 && count(learned.total, "new rule")].filter(
    Boolean,
  );
  const summary = `Your last week with Errand${figures.length > 0 ? `: ${figures.join(" and ")}` : ""}.`;
  const seeRules: Button[] = rules.length > 0 ? [{ label: "Show my rules", press: { do: "rules_list" } }] : [];
  const blocks: Block[] = [
    { lines: [[{ strong: summary }]] },
    ...bullets("Handled", withRest(work, handled.length, "workflow")),
    ...bullets("Learned", withRest(rules, learned.total, "rule")),
    ...bullets("Worth automating next", ideas),
    ...(offer ? [{ lines: [[{ strong: "An earlier suggestion" }]] }, ...offer.blocks] : []),
    { lines: ["I send this on Mondays, unless the week was empty."], buttons: [...seeRules, switchButton(false)] },
  ];
  return { summary, blocks };
}
