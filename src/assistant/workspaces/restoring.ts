import { count } from "../../common/words.js";
import { cancelRun } from "../../engine/passes/ending.js";
import { oweUnrecorded } from "../../engine/recovery/half-done.js";
import { SNOOZED_LABEL } from "../../mail/thread-input.js";
import {
  allGrants,
  dropPendingMessages,
  endCredentials,
  listPeople,
  openQuestionCounts,
  restartCursors,
  selfPropelledRuns,
  selfPropelledWorkflows,
} from "../../store/database/restored.js";
import { send } from "../../store/messages/outbox.js";
import { endGrant } from "../../store/rules/grants.js";
import type { Tx } from "../../store/store.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import { asNotice, plainCard } from "../messages/card.js";
import { switchOff } from "../workflows/lifecycle/activation.js";

/** A backup can't tell who has set something up since, so everyone hears this. */
const UNKNOWN = `Anything that you set up after the backup is gone. If it snoozed mail, look for that under ${SNOOZED_LABEL}.`;

interface Losses {
  workflows: Workflow[];
  questions: number;
  hadTokens: boolean;
  hadGrants: boolean;
}

function newsOf({ workflows, questions, hadTokens, hadGrants }: Losses): string[] {
  const lines = [
    workflows.length > 0 &&
      `I turned off your ${count(workflows.length, "workflow")}, because I don't know what was done after the backup was made. When you turn one back on, it goes on from the restore, so look through what arrived before that yourself.`,
    workflows.some(({ webhookTokenHash }) => webhookTokenHash) &&
      "A webhook gets a new token when you turn it on. Give that to its sender.",
    questions > 0 && `You may already have answered the ${count(questions, "open question")}, so check before you do.`,
    hadGrants && "I'll ask again where you had said “Always allow this”.",
    hadTokens && "Your API tokens no longer work. Say “token create NAME” for a new one.",
  ];
  return lines.filter((line) => line !== false);
}

function byOwner<Row extends { ownerId: string }>(rows: Row[]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>(rows.map(({ ownerId }) => [ownerId, []]));
  for (const row of rows) groups.get(row.ownerId)?.push(row);
  return groups;
}

/** A backup does not know what was done after it, so nothing goes on until a person says so. Returns how many it held. */
export async function holdEverything(tx: Tx): Promise<number> {
  await dropPendingMessages(tx);
  for (const run of await selfPropelledRuns(tx)) {
    await cancelRun(
      tx,
      run,
      "Errand was restored from a backup, and this may have been done since. Check before you retry it.",
    );
  }
  const workflows = await selfPropelledWorkflows(tx);
  for (const workflow of workflows) {
    await switchOff(tx, workflow);
    await oweUnrecorded(tx, workflow);
  }
  await restartCursors(tx);
  const grants = await allGrants(tx);
  for (const grant of grants) await endGrant(tx, grant);

  const [held, granted, tokens] = [byOwner(workflows), byOwner(grants), byOwner(await endCredentials(tx))];
  const questions = await openQuestionCounts(tx);
  for (const { id, workspaceId } of await listPeople(tx)) {
    const news = newsOf({
      workflows: held.get(id) ?? [],
      questions: questions.get(id) ?? 0,
      hadTokens: tokens.has(id),
      hadGrants: granted.has(id),
    });
    const text = ["Errand was restored from a backup.", ...news, UNKNOWN].join(" ");
    const card = plainCard(text, [{ label: "Show my workflows", press: { do: "more", view: "list" } }]);
    await send(tx, { ownerId: id, workspaceId }, { notice: asNotice(card) });
  }
  return workflows.length;
}
