import { quote } from "../../../common/words.js";
import { describeInstant } from "../../../schedule/wording.js";
import { describeZone } from "../../../schedule/zone-names.js";
import { askingTimingOf, OWN_ZONES } from "../../../workflow/asking/own-clock.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import { type Definition, timingOf } from "../../../workflow/format/definition.js";
import { previewOf, shownTime, upcomingRuns } from "../../../workflow/preview/index.js";
import type { Context } from "../../context.js";
import { type Block, bullets, cardText } from "../../messages/card.js";
import { namedBlocks, surroundingsOf } from "../../messages/slack-names.js";
import { describeReading } from "../../rules/past/reading.js";
import { describeMeant, likelyAccounts, meantIn } from "../readiness/named-accounts.js";
import { accountNotes } from "../readiness/needs.js";
import { blockersShown } from "../readiness/readiness.js";

export interface PlanNotes {
  assumptions: string[];
  notUnderstood: string[];
}

/** `isIdle`: it was turned on, and is now off or paused, so its schedule promises nothing. */
export type Notes = Partial<PlanNotes> & { isIdle?: boolean };

export function describeTime(at: number, definition: Definition, now: number): string {
  return describeInstant(shownTime(at, definition), timingOf(definition)?.timezone ?? "UTC", now);
}

/** Names the schedule's zone, for a text that does not and a reader who is in another. */
export function zoneLabel(definition: Definition, readersZone: string): string {
  if (askingTimingOf(definition)) return `, ${OWN_ZONES}`;
  const zone = timingOf(definition)?.timezone ?? "UTC";
  return zone === readersZone ? "" : ` (${describeZone(zone)})`;
}

export async function previewBlocks(
  context: Context,
  definition: Definition,
  actor: Actor,
  notes?: Notes,
): Promise<Block[]> {
  const now = context.now();
  const known = await surroundingsOf(context, [definition], actor.owner);
  const { when, reads, automatic, asks, shares, reports } = previewOf(definition, context.catalog, known);
  const next = (notes?.isIdle ? [] : upcomingRuns(definition, now, 3)).map((at) => describeTime(at, definition, now));
  const blockers = (await blockersShown(context, definition, actor, notes?.isIdle)).map(({ message }) => message);
  const meant = await meantIn(context, definition, actor.owner.id);
  const likely = { ...actor, accounts: likelyAccounts(meant, actor.accounts) };
  const uses = [...describeMeant(meant, actor.accounts), ...(await accountNotes(context, definition, likely))];
  const unreachable =
    !context.settings.hasSlack && definition.completion?.notify !== "sns" && definition.completion?.channel;
  const instead = unreachable ? " Slack isn't connected, so it arrives here for now." : "";
  const blocks: Block[] = [
    {
      lines: [
        [{ strong: "When:" }, ` ${when}.`],
        ...(next.length > 0 ? [`Next: ${next.join("; ")}${askingTimingOf(definition) ? `, ${OWN_ZONES}` : ""}.`] : []),
      ],
    },
    ...(uses.length > 0 ? [{ lines: [[{ strong: "Uses:" }, ` ${uses.join(" ")}`]] }] : []),
    ...bullets("Reads and prepares", [...reads, ...(await describeReading(context, definition, actor))]),
    ...bullets("Does without asking", automatic),
    ...bullets("Asks first", asks),
    ...(shares.length > 0 ? [{ lines: [[{ strong: "Who sees it:" }, ` ${shares.join(" ")}`]] }] : []),
    ...(reports ? [{ lines: [[{ strong: "Reports:" }, ` ${reports}${instead}`]] }] : []),
    ...bullets("I assumed", notes?.assumptions ?? []),
    ...bullets(
      "Not understood, so left out",
      (notes?.notUnderstood ?? []).map((words) => quote(words, 300)),
    ),
    ...bullets("Before it can run", [...new Set(blockers)]),
  ];
  return namedBlocks(context, blocks, actor.owner);
}

export async function previewText(
  context: Context,
  definition: Definition,
  actor: Actor,
  notes?: Notes,
): Promise<string> {
  return cardText({ summary: definition.name, blocks: await previewBlocks(context, definition, actor, notes) });
}
