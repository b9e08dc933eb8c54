import { count, listOf } from "../../../common/words.js";
import { send } from "../../../store/messages/outbox.js";
import type { User } from "../../../store/people/users.js";
import type { Tx } from "../../../store/store.js";
import { type LiveWorkflow, listLive } from "../../../store/workflows/workflows.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import { timingOf } from "../../../workflow/format/definition.js";
import { asNotice, type Card, plainCard } from "../../messages/card.js";

const MAX_NAMED = 10;

/** A schedule that posts for other people keeps their hours, wherever its owner is. */
export async function personalSchedules(tx: Tx, user: User, zone: string): Promise<LiveWorkflow[]> {
  return (await listLive(tx, user.workspaceId)).filter(({ workflow, definition }) => {
    const timing = timingOf(definition);
    const forOthers = callsOf(definition).some(
      ({ action, params }) => action.endsWith(".post_message") && params?.channel !== user.slackId,
    );
    return workflow.nextRunAt !== null && timing && (timing.timezone ?? "UTC") === zone && !forOthers;
  });
}

export async function newZoneCard(tx: Tx, user: User, from: string): Promise<Card | undefined> {
  const names = (await personalSchedules(tx, user, from)).map(({ workflow }) => workflow.name);
  if (names.length === 0 || from === user.timezone) return undefined;
  const to = user.timezone;
  const shown = [
    ...names.slice(0, MAX_NAMED),
    ...(names.length > MAX_NAMED ? [count(names.length - MAX_NAMED, "other")] : []),
  ];
  return plainCard(
    `Your ${user.zoneSetBy === "person" ? "" : "Slack "}time zone changed from ${from} to ${to}. Should ${listOf(shown)} follow, at the same clock times?`,
    [
      { label: "Yes, follow me", press: { do: "follow_zone", from, to }, style: "primary" },
      { label: "No, keep the times", press: { do: "keep" } },
    ],
  );
}

/** Sent in the transaction that records the new zone, so it is asked exactly once. */
export async function offerNewZone(tx: Tx, user: User, from: string): Promise<void> {
  const card = await newZoneCard(tx, user, from);
  if (card) await send(tx, { workspaceId: user.workspaceId, ownerId: user.id }, { notice: asNotice(card) });
}
