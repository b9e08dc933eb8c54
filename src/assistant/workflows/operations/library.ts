import { z } from "zod";
import { instant, instantSchema } from "../../../common/instant.js";
import { tokensToday } from "../../../store/runs/token-use.js";
import { listShelved, type Shelf } from "../../../store/workflows/library.js";
import { agentSchema, type LibraryKind, skillSchema } from "../../../workflow/format/library.js";
import { listOfSchema, toListing, wholePage } from "../../listing.js";
import type { Operation } from "../../operation.js";
import { noInput, OK, okSchema, operation } from "../../operation.js";
import type { Caller } from "../../people/access.js";
import { checking, members } from "../../people/who.js";
import { getShelved, removeShelved, saveShelved, shelfToChange } from "../library.js";

const stamp = { name: z.string(), updated_at: instantSchema };
const named = z.object({ name: z.string() });

function operationsFor(
  kind: LibraryKind,
  schema: typeof skillSchema | typeof agentSchema,
): Record<"list" | "show" | "save" | "remove", Operation> {
  const shelf = ({ workspaceId }: Caller): Shelf<LibraryKind> => ({ workspaceId, kind });
  const keepers = checking("manage", (tx, caller, { name }: { name: string }) => shelfToChange(tx, caller, kind, name));
  return {
    list: operation({
      name: `list_${kind}s`,
      summary: `Lists the workspace's ${kind}s.`,
      input: noInput,
      result: listOfSchema(z.object(stamp)),
      who: members,
      run: async ({ context, caller }) =>
        toListing(wholePage(await context.store.tx((tx) => listShelved(tx, shelf(caller)))), ({ name, updatedAt }) => ({
          name,
          updated_at: instant(updatedAt),
        })),
    }),
    show: operation({
      name: `show_${kind}`,
      summary: `Gives one ${kind}.`,
      input: named,
      result: z.object({ ...stamp, ...schema.shape }),
      who: members,
      async run({ context, caller, input }) {
        const found = await context.store.tx((tx) => getShelved(tx, shelf(caller), input.name));
        return { name: found.name, updated_at: instant(found.updatedAt), ...found.content };
      },
    }),
    save: operation({
      name: `save_${kind}`,
      summary: `Adds or replaces one ${kind}.`,
      input: named.extend({ content: schema }),
      result: okSchema,
      who: keepers,
      run: ({ context, caller, input: { name, content } }) =>
        context.store
          .tx(async (tx) => saveShelved(tx, await shelfToChange(tx, caller, kind, name), name, content))
          .then(() => OK),
    }),
    remove: operation({
      name: `remove_${kind}`,
      summary: `Removes one ${kind}, unless it is in use.`,
      input: named,
      result: okSchema,
      who: keepers,
      run: ({ context, caller, input: { name } }) =>
        context.store
          .tx(async (tx) => removeShelved(tx, await shelfToChange(tx, caller, kind, name), name))
          .then(() => OK),
    }),
  };
}

export const {
  list: listSkills,
  show: showSkill,
  save: saveSkill,
  remove: removeSkill,
} = operationsFor("skill", skillSchema);
export const {
  list: listAgents,
  show: showAgent,
  save: saveAgent,
  remove: removeAgent,
} = operationsFor("agent", agentSchema);

export const showUsage = operation({
  name: "show_usage",
  summary: "Gives the model tokens that the workspace has used this UTC day, and its cap.",
  input: noInput,
  result: z.object({ tokens_today: z.int(), daily_tokens: z.int().nullable() }),
  who: members,
  run: async ({ context, caller }) => ({
    tokens_today: await context.store.tx((tx) => tokensToday(tx, caller.workspaceId)),
    daily_tokens: context.model?.dailyTokens ?? null,
  }),
});
