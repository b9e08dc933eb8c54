import { asText } from "../../common/json.js";
import { ROTA_MEMO, type Rota, rotaFrom, rotaNames } from "../../integrations/data/rota.js";
import type { Tx } from "../../store/store.js";
import { readMemo, writeMemo } from "../../store/workflows/memos.js";
import { listActive, type Workflow } from "../../store/workflows/workflows.js";
import { callsOf } from "../../workflow/analysis/calls.js";
import { may, type Person } from "./rights.js";

export interface LiveRota {
  workflow: Workflow;
  memo: string;
  /** Slack ids, or names as they were typed. */
  names: string[];
}

/** The rotas that are on, and that this person is in or can see. */
export async function rotasFor(tx: Tx, user: Person): Promise<LiveRota[]> {
  const rotas = (await listActive(tx)).flatMap(({ workflow, definition }) =>
    callsOf(definition).flatMap(({ action, params, node }) =>
      action === "data.rotate" && Array.isArray(params?.people)
        ? { workflow, memo: `step/${node.id}/${ROTA_MEMO}`, names: rotaNames(params.people.map(asText)) }
        : [],
    ),
  );
  return rotas.filter(({ workflow, names }) => may(user, "see", workflow) || names.includes(user.slackId ?? ""));
}

export async function standingOf(tx: Tx, { workflow, memo, names }: LiveRota): Promise<Rota> {
  return rotaFrom(await readMemo(tx, workflow.id, memo), names);
}

export function saveStanding(tx: Tx, { workflow, memo }: LiveRota, rota: Rota): Promise<void> {
  return writeMemo(tx, workflow.id, memo, { ...rota });
}
