import { MINUTE } from "../../common/duration.js";
import { asText } from "../../common/json.js";
import { getUser } from "../../store/people/users.js";
import { type Gate, settleGate } from "../../store/questions/gates.js";
import { noteChecked, planRecheck, takeDueRecheck } from "../../store/questions/rechecks.js";
import { openAbout } from "../../store/questions/waiting.js";
import { findRun, type Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { getVersion } from "../../store/workflows/versions.js";
import type { Question } from "../../workflow/asking/question.js";
import type { Call } from "../../workflow/catalog/action.js";
import type { Catalog, CatalogAction } from "../../workflow/catalog/index.js";
import { type Definition, firstIdOf } from "../../workflow/format/definition.js";
import type { Item } from "../../workflow/item.js";
import { callOutsideRun } from "../calls/outside-run.js";
import type { Runtime } from "../runtime.js";

const INTERVAL_MS = 5 * MINUTE;
/** A workflow with more open questions than this has them checked in turn. */
const MAX_PER_CHECK = 100;

/** The read action that can tell whether an item of this kind has been dealt with where it lives. */
export function checkerOf(catalog: Catalog, item: Item | undefined): CatalogAction | undefined {
  return [...catalog.actions.values()].find(({ rechecks }) => rechecks && rechecks.kind === item?.kind);
}

/** Starts watching a new question's item, and closes what its step still asks about earlier revisions. */
export async function watchItem(
  tx: Tx,
  run: Run,
  definition: Definition,
  { stepId, kind }: Question,
  item: Item,
): Promise<void> {
  const names = [stepId, firstIdOf(definition, stepId)];
  for (const gate of await openAbout(tx, run.workflowId, item.id, MAX_PER_CHECK)) {
    const { item: earlier, ...question } = gate.question;
    const isOlder = earlier?.revision !== item.revision && asText(earlier?.received_at) <= asText(item.received_at);
    if (!isOlder || !names.includes(question.stepId) || question.kind !== kind) continue;
    await settleGate(tx, gate, {
      status: "closed",
      closedBecause: "A newer message arrived, and I asked about that instead.",
    });
  }
  await planRecheck(tx, run.workflowId, tx.now);
}

async function callFor(tx: Tx, { runId, ownerId, workspaceId, workflowId }: Gate): Promise<Call> {
  const { definition, bindings } = await getVersion(tx, workflowId, (await findRun(tx, runId))?.version ?? 0);
  return callOutsideRun(tx, {
    owner: await getUser(tx, ownerId),
    workspaceId,
    accounts: bindings?.accounts ?? {},
    workflow: { id: workflowId, name: definition.name },
    key: `recheck/${runId}`,
  });
}

interface Check {
  action: CatalogAction;
  call: Call;
  gates: Gate[];
}

/** One call for each action and account, since a question belongs to the account that its run used. */
async function checksFor(tx: Tx, catalog: Catalog, gates: Gate[]): Promise<Check[]> {
  const [calls, checks] = [new Map<string, Call>(), new Map<string, Check>()];
  for (const gate of gates) {
    const action = gate.watchedItem === null ? undefined : checkerOf(catalog, gate.question.item);
    if (!action) continue;
    const call = calls.get(gate.runId) ?? (await callFor(tx, gate));
    calls.set(gate.runId, call);
    const key = JSON.stringify([action.name, gate.ownerId, call.accounts[action.integration.name]]);
    const check = checks.get(key) ?? { action, call, gates: [] };
    check.gates.push(gate);
    checks.set(key, check);
  }
  return [...checks.values()];
}

async function look({ log }: Runtime, { action, call, gates }: Check): Promise<Map<string, string[]> | undefined> {
  try {
    const input = action.input.parse(action.rechecks?.input(gates.flatMap(({ watchedItem }) => watchedItem ?? [])));
    return action.rechecks?.dealtWith(await action.run(input, call));
  } catch (error) {
    log.debug({ err: error }, "Open questions could not be checked, so they stay open");
    return undefined;
  }
}

/**
 * Closes the questions whose items were dealt with since the last look. The first look only takes note: a workflow
 * may well ask about mail that is already archived, or that it archived itself.
 */
export async function recheck(runtime: Runtime, open: Gate[]): Promise<void> {
  const { store, catalog } = runtime;
  for (const check of await store.tx((tx) => checksFor(tx, catalog, open))) {
    const states = await look(runtime, check);
    await store.tx(async (tx) => {
      for (const gate of check.gates) {
        const reasons = states?.get(gate.watchedItem ?? "");
        const closedBecause = reasons?.find((reason) => gate.known && !gate.known.includes(reason));
        if (closedBecause) await settleGate(tx, gate, { status: "closed", closedBecause });
        else await noteChecked(tx, gate, reasons ?? gate.known);
      }
    });
  }
}

/** Checks one workflow's open questions. Returns whether one was due. */
export async function recheckDue(runtime: Runtime): Promise<boolean> {
  const gates = await runtime.store.tx(async (tx) => {
    const due = await takeDueRecheck(tx, MAX_PER_CHECK + 1);
    const moreUnseen = due?.[MAX_PER_CHECK]?.checkedAt === 0;
    if (due?.[0]) await planRecheck(tx, due[0].workflowId, tx.now + (moreUnseen ? MINUTE : INTERVAL_MS));
    // A new question brings the check forward, which is no reason to spend quota on the others.
    return due?.slice(0, MAX_PER_CHECK).filter(({ checkedAt }) => checkedAt <= tx.now - INTERVAL_MS);
  });
  if (gates) await recheck(runtime, gates);
  return gates !== undefined;
}
