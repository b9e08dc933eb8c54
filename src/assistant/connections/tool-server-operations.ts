import { z } from "zod";
import { listToolServers } from "../../store/connections/tool-servers.js";
import { toolServerSchema, toolServerUrlSchema } from "../../workflow/format/tool-server.js";
import { listOfSchema, toListing, wholePage } from "../listing.js";
import { noInput, OK, okSchema, operation } from "../operation.js";
import { admins, anyone, checking, members } from "../people/who.js";
import {
  beginToolSignIn,
  finishToolSignIn,
  isSignedIn,
  pendingToolSignIn,
  signOutOfToolServer,
} from "./tool-server-sign-in.js";
import { installToolServer, removeToolServer } from "./tool-servers.js";

const toolSchema = z.object({ name: z.string(), description: z.string(), input_schema: z.unknown() });

const entrySchema = z.object({
  name: z.string(),
  tools: z.array(z.string()),
  signed_in: z.boolean().optional().describe("Whether the caller is. Only for a server that people sign in to."),
});
const linkSchema = z.object({ url: z.string() });
const draft = z.string().max(100).optional().describe("The workflow to go back to afterwards.");
const state = z.string().max(200);

const installers = admins("install or remove a tool server");
const whoeverBeganIt = checking("own", (tx, { user }, input: { state: string }) =>
  pendingToolSignIn(tx, user, input.state),
);

export const listServers = operation({
  name: "list_tool_servers",
  summary: "Lists the installed MCP servers and the names of their tools. Their settings are never returned.",
  input: noInput,
  result: listOfSchema(entrySchema),
  who: members,
  run: ({ context, caller }) =>
    context.store.tx(async (tx) => {
      const entries: z.output<typeof entrySchema>[] = [];
      for (const installed of await listToolServers(tx)) {
        const signedIn = await isSignedIn(tx, caller.user, installed);
        entries.push({
          name: installed.name,
          tools: installed.tools,
          ...(signedIn !== null && { signed_in: signedIn }),
        });
      }
      return toListing(wholePage(entries), (entry) => entry);
    }),
});

export const installServer = operation({
  name: "install_tool_server",
  summary: "Connects to an MCP server, installs it and gives its tools. For admins.",
  input: z.object({ name: z.string(), server: toolServerSchema }),
  result: z.object({ name: z.string(), tools: z.array(toolSchema) }),
  who: installers,
  async run({ context, caller, input }) {
    const { name, tools } = await installToolServer(context, caller, input.name, input.server);
    return { name, tools: tools.map(({ inputSchema, ...tool }) => ({ ...tool, input_schema: inputSchema })) };
  },
});

export const removeServer = operation({
  name: "remove_tool_server",
  summary: "Removes an MCP server, unless a workflow that is on uses it. For admins.",
  input: z.object({ name: z.string() }),
  result: okSchema,
  who: installers,
  run: ({ context, caller, input }) => removeToolServer(context, caller, input.name).then(() => OK),
});

export const beginServerInstall = operation({
  name: "begin_tool_server_install",
  summary: "Gives a link to a hosted MCP server's sign-in, which installs the server once it has worked. For admins.",
  input: z.object({ name: z.string(), url: toolServerUrlSchema, draft }),
  result: linkSchema,
  who: installers,
  run: async ({ context, caller, input }) => ({ url: await beginToolSignIn(context, caller, input) }),
});

export const beginServerSignIn = operation({
  name: "begin_tool_server_sign_in",
  summary: "Gives the caller a single-use link to an installed MCP server's sign-in.",
  input: z.object({ name: z.string(), draft }),
  result: linkSchema,
  who: anyone,
  run: async ({ context, caller, input }) => ({ url: await beginToolSignIn(context, caller, input) }),
});

export const showServerSignIn = operation({
  name: "show_tool_server_sign_in",
  summary: "Says which MCP server one of the caller's open sign-ins is for.",
  input: z.object({ state }),
  result: z.object({ name: z.string(), url: z.string() }),
  who: whoeverBeganIt,
  run: async ({ target: { registration } }) => ({ name: registration.name, url: registration.url }),
});

export const finishServerSignIn = operation({
  name: "finish_tool_server_sign_in",
  summary: "Finishes the caller's sign-in to an MCP server, and gives the tools that it offers them.",
  input: z.object({ state, code: z.string().max(8000) }),
  result: z.object({ name: z.string(), tools: z.array(z.string()), repaired: z.array(z.string()), draft }),
  who: whoeverBeganIt,
  run: ({ context, caller, input }) => finishToolSignIn(context, caller.user, input),
});

export const signOutOfServer = operation({
  name: "sign_out_of_tool_server",
  summary: "Ends the caller's sign-in to an MCP server, and stops their workflows that use it.",
  input: z.object({ name: z.string() }),
  result: z.object({ stopped: z.array(z.string()), revoked: z.boolean() }),
  who: anyone,
  run: ({ context, caller, input }) => signOutOfToolServer(context, caller.user, input.name),
});
