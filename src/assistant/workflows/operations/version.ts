import { z } from "zod";
import { instant, instantSchema } from "../../../common/instant.js";
import { someVersions } from "../../../store/workflows/versions.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { definitionSchema } from "../../../workflow/format/definition.js";
import { describeChange } from "../../../workflow/preview/diff.js";
import { listOfSchema, pageQuery, toListing, wholePage } from "../../listing.js";
import { operation } from "../../operation.js";
import { ofWorkflow } from "../../people/who.js";
import { changesBetween } from "../cards/changes.js";
import { definitionAsSeenBy, stateOf, versionOf } from "../drafting/drafts.js";
import { restoreVersion } from "../drafting/editing.js";
import { samplesFor } from "../drafting/trials.js";
import { oneWorkflow, savedSchema, savedView } from "../entry.js";

export const listVersions = operation({
  name: "list_versions",
  summary: "Lists a workflow's versions, newest first.",
  input: oneWorkflow.extend({ limit: pageQuery.limit, cursor: z.coerce.number().int().optional() }),
  result: listOfSchema(
    z.object({
      version: z.int(),
      state: z.enum(["draft", "active", "archived"]),
      definition: definitionSchema,
      created_at: instantSchema,
    }),
  ),
  who: ofWorkflow("see"),
  run: ({ context, caller, input, target: workflow }) =>
    context.store.tx(async (tx) => {
      const { limit, cursor = workflow.lastVersion + 1 } = input;
      const items = await someVersions(tx, workflow.id, cursor, limit);
      const oldest = items.at(-1)?.number ?? 1;
      return toListing(
        { items, total: workflow.lastVersion, nextCursor: oldest > 1 ? String(oldest) : null },
        (version) => ({
          version: version.number,
          state: stateOf(workflow, version.number),
          definition: definitionAsSeenBy(caller.user, version),
          created_at: instant(version.createdAt),
        }),
      );
    }),
});

export const compareVersions = operation({
  name: "compare_versions",
  summary: "Says in plain words how two versions differ. By default, what turning on the draft would change.",
  input: oneWorkflow.extend({ from: z.coerce.number().int().optional(), to: z.coerce.number().int().optional() }),
  result: z.object({
    from: z.int(),
    to: z.int(),
    changes: z.array(
      z.object({ part: z.string(), before: z.string().nullable(), after: z.string().nullable(), text: z.string() }),
    ),
  }),
  who: ofWorkflow("see"),
  async run({ context, caller: { user }, input, target: workflow }) {
    const { liveVersion, draftVersion, lastVersion } = workflow;
    const { to = draftVersion ?? liveVersion ?? lastVersion, from = liveVersion ?? Math.max(to - 1, 1) } = input;
    const seen = async (number: number): Promise<Definition> =>
      definitionAsSeenBy(user, await context.store.tx((tx) => versionOf(tx, workflow, number)));
    const changes = await changesBetween(context, await seen(from), await seen(to), user);
    return { from, to, changes: changes.map((change) => ({ ...change, text: describeChange(change) })) };
  },
});

export const restoreWorkflowVersion = operation({
  name: "restore_version",
  summary: "Saves an earlier version as a new draft.",
  input: oneWorkflow.extend({
    version: z.coerce.number().catch(0),
    based_on: z.int().optional().describe("Refuses with 409 if this is no longer the newest version."),
  }),
  result: savedSchema,
  who: ofWorkflow("own"),
  run: async ({ context, caller, input, target }) =>
    savedView(context, caller, await restoreVersion(context, caller, target, input.version, input.based_on)),
});

export const listSamples = operation({
  name: "list_samples",
  summary: "Lists the newest events that the workflow received, redacted.",
  input: oneWorkflow,
  result: listOfSchema(z.object({ source: z.string(), payload: z.unknown(), received_at: instantSchema })),
  who: ofWorkflow("own"),
  run: ({ context, caller, target }) =>
    context.store.tx(async (tx) =>
      toListing(wholePage(await samplesFor(tx, caller.user, target)), ({ source, payload, createdAt }) => ({
        source,
        payload: payload?.shown,
        received_at: instant(createdAt),
      })),
    ),
});
