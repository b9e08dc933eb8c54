import { count, listOf, oneLine, uncapitalize } from "../../../common/words.js";
import { originOf } from "../../../learning/match.js";
import type { User } from "../../../store/people/users.js";
import {
  countOpenIn,
  type Group,
  MAX_COUNTED,
  membersOf,
  openIn,
  outcomesIn,
} from "../../../store/questions/gate-groups.js";
import { MAX_ALIKE } from "../../../store/questions/gate-places.js";
import { findGate, type Gate } from "../../../store/questions/gates.js";
import type { Tx } from "../../../store/store.js";
import { quotedLabel } from "../../../workflow/analysis/options.js";
import type { Question } from "../../../workflow/asking/question.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Block, Line } from "../../messages/card.js";
import { answerButtons, describeSettled, gateBlock, lessonOf, type Showing, titleSpan } from "./gate.js";

export const TITLES_SHOWN = 3;
export const ON_CARD = "card";

/** How a button names the group that its question was shown in. */
function tokenOf(group: Group): string {
  return "batch" in group ? ON_CARD : group.through;
}

/** Only the owner sees across runs, since an approver may be named on one card and not on the next. */
export function groupAt(gate: Gate, token: string | undefined, user: User): Group | undefined {
  const { id, batch, place, ruleKey, coverKey, ownerId } = gate;
  if (token === ON_CARD) return batch && place !== null ? { batch, place } : undefined;
  return token && ruleKey && coverKey && ownerId === user.id ? { coverKey, from: id, through: token } : undefined;
}

export function roughly(amount: number, noun: string): string {
  return amount > MAX_COUNTED ? `over ${count(MAX_COUNTED, noun)}` : count(amount, noun);
}

/** Their senders differ, so each is listed with its own. */
function alikeOverview(members: Gate[], { options, suggestion }: Question): Line[] {
  const label = options.find(({ id }) => id === suggestion)?.label;
  const items = members.flatMap(({ question }) => question.item ?? []);
  return [
    [{ strong: `${count(items.length, "item")} like your earlier ${quotedLabel(label ?? "")} answers` }],
    ...items.map((item): Line => ["• ", titleSpan(item), item.sender && ` · from ${oneLine(item.sender, 60)}`]),
  ];
}

function overview(members: Gate[], total: number): Line[] {
  if (members[0]?.question.alike) return alikeOverview(members, members[0].question);
  const shown = members.slice(0, TITLES_SHOWN);
  const items = shown.flatMap(({ question }) => question.item ?? []);
  const origin = items[0] && originOf(items[0]);
  const source = `${origin?.field === "list" ? "the list " : ""}${origin?.value}`;
  const rest = total > MAX_COUNTED ? "…and many more." : `…and ${total - shown.length} more.`;
  return [
    [{ strong: `${roughly(total, "item")} from ${source}` }],
    ...items.map((item): Line => ["• ", titleSpan(item)]),
    ...(total > shown.length ? [rest] : []),
  ];
}

async function settledBlock(tx: Tx, group: Group, catalog: Catalog, showing: Showing): Promise<Block | undefined> {
  const shown = await membersOf(tx, group, MAX_ALIKE);
  const [first] = shown;
  if (!first || shown.length === 1) return first && gateBlock(tx, first, catalog, showing);
  const outcomes = await outcomesIn(tx, group);
  const taught = outcomes.findLast(({ lesson }) => lesson) ?? outcomes.find(({ chosenBy }) => chosenBy === "person");
  const speaker = (taught && (await findGate(tx, taught.id))) ?? first;
  const tally = new Map<string, number>();
  for (const { option } of outcomes) {
    const label = first.question.options.find(({ id }) => id === option)?.label ?? "No answer";
    tally.set(label, (tally.get(label) ?? 0) + 1);
  }
  const mixed = `${listOf([...tally].map(([label, times]) => `${label} for ${times}`))}.`;
  const outcome = tally.size > 1 ? mixed : await describeSettled(tx, speaker, showing.viewer);
  return { lines: [...overview(shown, outcomes.length), outcome], ...(await lessonOf(tx, speaker)) };
}

/** Questions that one rule would cover, with one set of buttons. Undefined when the group has nobody in it. */
export async function groupBlock(
  tx: Tx,
  group: Group,
  catalog: Catalog,
  showing: Showing = {},
): Promise<Block | undefined> {
  const shown = await openIn(tx, group, MAX_ALIKE);
  const [first] = shown;
  if (!first) return settledBlock(tx, group, catalog, showing);
  if (shown.length === 1) return gateBlock(tx, first, catalog, showing);
  return {
    lines: overview(shown, await countOpenIn(tx, group)),
    note: first.question.alike
      ? `One answer settles them all. Take the first: ${uncapitalize(first.question.message)}`
      : first.question.message,
    buttons: answerButtons(first, catalog, { ...showing, group: tokenOf(group) }),
  };
}
