import { HOUR } from "../../../common/duration.js";
import { toInstant, toWall } from "../../../common/wall-clock.js";
import { quote } from "../../../common/words.js";
import { nextFire, shortestGapMs } from "../../../schedule/next-fire.js";
import type { Timing } from "../../../schedule/timing.js";
import { send } from "../../../store/messages/outbox.js";
import { audit } from "../../../store/people/audit.js";
import { getUser } from "../../../store/people/users.js";
import type { Store, Tx } from "../../../store/store.js";
import { readMemo, writeMemo } from "../../../store/workflows/memos.js";
import { addDraft, bindVersion, getVersion } from "../../../store/workflows/versions.js";
import { listWithShortZone, lockWorkflow, updateWorkflow, type Workflow } from "../../../store/workflows/workflows.js";
import { timingOf } from "../../../workflow/format/definition.js";
import { keepSameTime, misreadZone } from "../../people/zone-names.js";

const TOLD = "doubtful-zone";

/** A daily slot moves within its day, so that no day runs twice. A frequent one just goes on. */
function movedSlot(due: number, written: string, timing: Timing & { timezone: string }, now: number): number | null {
  if (shortestGapMs(timing, now) < 23 * HOUR) return nextFire(timing, Math.min(now, due - 1));
  return toInstant(toWall(due, written), timing.timezone);
}

async function settle(tx: Tx, target: Workflow): Promise<void> {
  const workflow = await lockWorkflow(tx, target);
  const { id, name, draftVersion, nextRunAt } = workflow;
  const { definition, bindings } = await getVersion(tx, id, workflow.liveVersion ?? 0);
  const timing = timingOf(definition);
  const written = timing?.timezone ?? "UTC";
  const owner = await getUser(tx, workflow.ownerId);
  const misread = misreadZone(written, owner.timezone);
  if (!timing || !misread || keepSameTime(written, owner.timezone)) return;
  const kept = new Intl.DateTimeFormat("en", { timeZone: written }).resolvedOptions().timeZone;
  const tell = (text: string): Promise<void> => send(tx, workflow, { notice: { kind: "text", workflowId: id, text } });
  const otherwise = "If that is wrong, change the time zone of its trigger in the console.";
  if (!misread.meant) {
    if ((await readMemo(tx, id, TOLD)) === written) return;
    await writeMemo(tx, id, TOLD, written);
    return tell(
      `${name} has the time zone ${quote(written)}, which has several meanings. It runs by the clock of ${kept}. ${otherwise}`,
    );
  }
  const trigger = { ...timing, timezone: misread.meant };
  const { lastVersion } = await addDraft(tx, workflow, { ...definition, trigger });
  if (bindings) await bindVersion(tx, await getVersion(tx, id, lastVersion), bindings);
  await updateWorkflow(tx, workflow, {
    liveVersion: lastVersion,
    draftVersion,
    nextRunAt: nextRunAt === null ? null : movedSlot(nextRunAt, written, trigger, tx.now),
  });
  const change = `${name} now follows ${misread.meant}`;
  await audit(tx, owner, workflow.workspaceId, "activation", `${change}, as version ${lastVersion}, set by Errand`);
  await tell(`${change}. I had been reading its time zone, ${quote(written)}, as ${kept}. ${otherwise}`);
}

/** Turn on refuses an abbreviation that misleads, but a stored schedule may have one. Its earlier version is kept. */
export async function settleMisreadZones(store: Store): Promise<void> {
  for (const { workflow } of await store.tx(listWithShortZone)) await store.tx((tx) => settle(tx, workflow));
}
