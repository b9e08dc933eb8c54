import { z } from "zod";
import { rememberAnswers } from "../../store/people/users.js";
import { handleKey } from "../../workflow/catalog/people.js";
import { operation } from "../operation.js";
import { personNamed } from "./people.js";
import { anyone } from "./who.js";

export const identifyHandle = operation({
  name: "identify_handle",
  summary: "Says who a name on GitHub or Linear is in Slack: for your workflows or, from an admin, for everyone's.",
  input: z.object({
    service: z.enum(["github", "linear"]),
    name: z.string().min(1).max(200),
    person: z.string().max(320).describe("A Slack id, an email address or a name."),
  }),
  result: z.object({
    name: z.string(),
    slack_id: z.string().nullable().describe("Null if they are not in Slack. Nothing is kept then."),
  }),
  who: anyone,
  async run({ context, caller: { user }, input: { person, ...handle } }) {
    const { slackId, name } = await personNamed(context, user, person);
    if (slackId) await context.store.tx((tx) => rememberAnswers(tx, user.id, { [handleKey(handle)]: slackId }));
    return { name, slack_id: slackId };
  },
});
