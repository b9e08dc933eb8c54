import { z } from "zod";
import { setViewing } from "../../store/people/workspaces.js";
import { OK, okSchema, operation } from "../operation.js";
import { callerIn } from "../people/access.js";
import { withMemberships } from "../people/rights.js";
import { checking } from "../people/who.js";

export const switchWorkspace = operation({
  name: "switch_workspace",
  summary: "Changes which workspace chat and the console list, and where they save new drafts.",
  input: z.object({ name: z.string().describe("The workspace's name or id.") }),
  result: okSchema,
  who: checking("see", async (tx, { user }, { name }: { name: string }) =>
    callerIn(await withMemberships(tx, user), name),
  ),
  run: ({ context, target }) =>
    context.store.tx((tx) => setViewing(tx, target.user.id, target.workspaceId)).then(() => OK),
});
