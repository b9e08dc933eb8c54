import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { asText } from "../../common/json.js";
import type { Store, Tx } from "../../store/store.js";
import { readMemo } from "../../store/workflows/memos.js";
import { listActive, type Workflow } from "../../store/workflows/workflows.js";
import { callsOf } from "../../workflow/analysis/calls.js";
import { type Action, type Actor, defineAction } from "../../workflow/catalog/action.js";
import { firstIdOf } from "../../workflow/format/definition.js";
import { comingTurns, ROTA_MEMO, ROTA_ROLES, type Rota, rotaFrom, rotaNames } from "./rota.js";

export interface LiveRota {
  workflow: Workflow;
  memo: string;
  /** Slack ids, or names as they were typed. */
  names: string[];
}

export async function liveRotas(tx: Tx): Promise<LiveRota[]> {
  return (await listActive(tx)).flatMap(({ workflow, definition }) =>
    callsOf(definition).flatMap(({ action, params, node }) =>
      action === "data.rotate" && Array.isArray(params?.people)
        ? {
            workflow,
            memo: `step/${firstIdOf(definition, node.id)}/${ROTA_MEMO}`,
            names: rotaNames(params.people.map(asText)),
          }
        : [],
    ),
  );
}

export async function standingOf(tx: Tx, { workflow, memo, names }: LiveRota): Promise<Rota> {
  return rotaFrom(await readMemo(tx, workflow.id, memo), names);
}

export function idOf({ workflow, memo }: LiveRota): string {
  return `${workflow.id}/${memo}`;
}

export function dutyOf({ workflow }: LiveRota): string {
  return workflow.name.replace(/^Rotation: (.)/, (_whole, first: string) => first.toUpperCase());
}

function letters(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}

const input = z.object({
  rota: z.string().trim().min(1).max(200).optional().describe("the duty that the rota is for, if there are several"),
});

export function onDuty(store: Store): Action<undefined> {
  // Being on someone else's rota is not enough, or its owner could choose who gets these messages.
  const trusted = async ({ owner, workspaceId }: Actor): Promise<LiveRota[]> =>
    (await store.tx(liveRotas)).filter(
      ({ workflow }) => workflow.ownerId === owner.id || workflow.workspaceId === workspaceId,
    );
  const missing = (duty: string): ActionError =>
    new ActionError(
      "resource_gone",
      `You have no rota for ${duty} that is on. Turn it on first, or start one: “every Monday at 9 rotate ${duty} between @Ana and @Ben in #team”.`,
    );
  return defineAction<undefined, typeof input>({
    name: "data.on_duty",
    description:
      "Says whose turn it is on a rota of yours or of this workspace, without moving it on. Until its first turn, that is you.",
    risk: "read",
    input,
    output: z.object({ turn: z.string(), next: z.string() }),
    literalInputs: ["rota"],
    roles: ROTA_ROLES,
    finds: {
      rota: {
        noun: "rota",
        findsDefault: true,
        async search(name = "", _service, actor) {
          const meant = (await trusted(actor)).filter(
            (live) => idOf(live) === name || letters(dutyOf(live)).includes(letters(name)),
          );
          if (meant.length === 0) throw missing(name || "this duty");
          return meant.map((live) => ({ id: idOf(live), label: dutyOf(live) }));
        },
      },
    },
    preview: ({ rota }) => `Look up whose turn it is on ${rota ? `the ${rota}` : "your"} rota`,
    async run(_input, _service, call) {
      const { id, label } = call.found("rota");
      const live = (await trusted(call)).find((each) => idOf(each) === id);
      if (!live) throw missing(label);
      const rota = await store.tx((tx) => standingOf(tx, live));
      const turn = live.names.find((name) => name === rota.on) ?? "me";
      return { turn, next: comingTurns(rota, live.names, 1)[0] ?? "" };
    },
  });
}
