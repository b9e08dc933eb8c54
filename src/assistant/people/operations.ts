import { z } from "zod";
import { instant, instantOrNull, instantSchema } from "../../common/instant.js";
import { type ApiToken, listApiTokens } from "../../store/people/api-tokens.js";
import { listOfSchema, toListing, wholePage } from "../listing.js";
import { noInput, OK, okSchema, operation, presentedOperation } from "../operation.js";
import { workspaceSchema } from "../workspaces/operations.js";
import { workspacesOf } from "../workspaces/workspaces.js";
import { consoleLink } from "./console-link.js";
import { assertMayCreateToken, createToken, revokeToken, tokenNamed } from "./credentials.js";
import { settleDeparture } from "./departures.js";
import { admins, anyone, checking } from "./who.js";

const forAssistantSchema = z.boolean().describe("It can do only what the MCP tools do, wherever it is sent.");
const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  for_assistant: forAssistantSchema,
  created_at: instantSchema,
  last_used_at: instantSchema.nullable().describe("To the hour."),
});

function tokenView({ id, name, forAssistant, createdAt, lastUsedAt }: ApiToken): z.infer<typeof tokenSchema> {
  return {
    id,
    name,
    for_assistant: forAssistant,
    created_at: instant(createdAt),
    last_used_at: instantOrNull(lastUsedAt),
  };
}

export const showMe = operation({
  name: "show_me",
  summary: "Says whose token this is, and which workspaces they are in.",
  input: noInput,
  result: z.object({
    id: z.string(),
    name: z.string(),
    email: z.string().nullable(),
    slack_id: z.string().nullable(),
    timezone: z.string(),
    admin: z.boolean(),
    workspaces: z.array(workspaceSchema),
  }),
  who: anyone,
  async run({ caller: { user } }) {
    const { id, name, email, slackId, timezone, admin } = user;
    return { id, name, email, slack_id: slackId, timezone, admin, workspaces: workspacesOf(user) };
  },
});

export const openConsole = operation({
  name: "open_console",
  summary: "Gives a single-use link that signs the caller in to the console.",
  input: noInput,
  result: z.object({ url: z.string() }),
  who: anyone,
  run: async ({ context, caller }) => ({ url: await consoleLink(context, caller.user) }),
});

export const listTokens = presentedOperation({
  name: "list_tokens",
  summary: "Lists your API tokens by name.",
  input: noInput,
  result: listOfSchema(tokenSchema),
  who: anyone,
  act: ({ context, caller }) => context.store.tx((tx) => listApiTokens(tx, caller.user.id)),
  present: (tokens) => toListing(wholePage(tokens), tokenView),
});

export const addToken = presentedOperation({
  name: "add_token",
  summary: "Creates an API token that acts as you. It is shown only this once. Takes the admin token.",
  input: z.object({ name: z.string().max(200), for_assistant: forAssistantSchema.default(false) }),
  result: tokenSchema.extend({ token: z.string() }),
  who: { level: "signed_in", admit: async (context, { user }) => assertMayCreateToken(context, user) },
  act: ({ context, caller, input }) =>
    context.store.tx((tx) => createToken(tx, caller.user, input.name, input.for_assistant)),
  present: (created) => ({ ...tokenView(created), token: created.token }),
});

export const removeToken = presentedOperation({
  name: "remove_token",
  summary: "Revokes one of your tokens, by id or name.",
  input: z.object({ id: z.string() }),
  result: okSchema,
  who: checking("own", (tx, { user }, { id }: { id: string }) => tokenNamed(tx, user, id)),
  act: ({ context, caller, target }) => context.store.tx((tx) => revokeToken(tx, caller.user, target)),
  present: () => OK,
});

export const settleDeparted = operation({
  name: "settle_departure",
  summary: "For admins: takes over or deletes the workflows of someone who was deactivated in Slack.",
  input: z.object({ slack_id: z.string(), choice: z.enum(["take_over", "delete"]) }),
  result: z.object({ workflows: z.int() }),
  who: admins("do that"),
  run: async ({ context, caller, input }) => ({
    workflows: await context.store.tx((tx) => settleDeparture(tx, caller.user, input.slack_id, input.choice)),
  }),
});
