import { MINUTE } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { suggest } from "../../common/schema-issues.js";
import { oneLine, quote } from "../../common/words.js";
import { createPolicy } from "../../net/policy.js";
import { readSecret } from "../../store/connections/secrets.js";
import { findToolServer, type InstalledServer, toolServerNames } from "../../store/connections/tool-servers.js";
import type { Store, Tx } from "../../store/store.js";
import { checkArguments } from "./arguments.js";
import { titleOf, Unauthorized, withoutCredentials } from "./failures.js";
import { accessToken, notSignedIn } from "./grants.js";
import { removeHomesOfLeavers } from "./homes.js";
import { createOAuth, type OAuth } from "./oauth.js";
import { outputOf, textOf } from "./output.js";
import { createPool, type Holder, type SessionLimits } from "./pool.js";
import { openSession, type Tool } from "./session.js";
import type { Endpoint } from "./transport.js";

/** An admin wrote the address, so it may be a private one. */
const EVERY_ADDRESS = ["0.0.0.0/0", "::/0"];

type Candidate = Omit<InstalledServer, "tools">;

export interface ToolServerSettings {
  store: Store;
  blockHosts: string[];
  /** For the addresses that a server names for its sign-in. */
  allowHosts?: string[];
  folder: string;
  sessions?: SessionLimits;
  callTimeoutMs?: number;
}

/** Failures are thrown as `ActionError`s. */
export interface ToolServers {
  /** Connects once to a server that need not be installed. One with `oauth` needs a person who has signed in. */
  inspect(candidate: Candidate, userId?: string): Promise<Tool[]>;
  oauth: OAuth;
  /** The live tools of an installed server, with their schemas. */
  tools(server: string, holder: Holder, signal?: AbortSignal): Promise<Tool[]>;
  call(server: string, holder: Holder, tool: string, input: JsonObject, signal: AbortSignal): Promise<JsonObject>;
  disconnect(server: string): Promise<void>;
  /** Removes what programs have kept on this disk for people who were deactivated. */
  clearAfterLeavers(): Promise<void>;
  close(): Promise<void>;
}

export async function notInstalled(tx: Tx, name: string): Promise<string> {
  const hint = suggest(name, await toolServerNames(tx));
  return `${titleOf(name)} isn't installed.${hint} An admin can install it under Settings, Tool servers, in the console.`;
}

export function noSuchTool(server: string, tool: string, known: string[]): string {
  return `${titleOf(server)} has no tool ${quote(tool)}.${suggest(tool, known)}`;
}

async function endpointOf(tx: Tx, { name, server, workspaceId }: Candidate): Promise<Endpoint> {
  const { command = "", args = [], url } = server;
  const values: Record<string, string> = {};
  for (const [key, setting] of Object.entries({ ...server.env, ...server.headers })) {
    const value = typeof setting === "string" ? setting : await readSecret(tx, workspaceId, setting.secret);
    if (value === undefined) {
      const secret = quote(typeof setting === "string" ? key : setting.secret);
      throw new ActionError("refused", `${titleOf(name)} needs the secret ${secret}. An admin can add it.`);
    }
    if (url && /[^\t -~]/.test(value.trim())) {
      throw new ActionError("refused", `The header ${key} holds a line break or a character that is not ASCII.`);
    }
    values[key] = url ? value.trim() : value;
  }
  return url ? { name, url, headers: values } : { name, command, args, env: values };
}

export function createToolServers(settings: ToolServerSettings): ToolServers {
  const { store, blockHosts, allowHosts = [], folder, sessions, callTimeoutMs = 2 * MINUTE } = settings;
  const surroundings = { folder, policy: createPolicy({ allowHosts: EVERY_ADDRESS, blockHosts }) };
  const pool = createPool(surroundings, sessions);
  const oauth = createOAuth({ allowHosts, blockHosts });
  const installed = (name: string): Promise<Candidate> =>
    store.tx(async (tx) => {
      const found = await findToolServer(tx, name);
      if (!found) throw new ActionError("refused", await notInstalled(tx, name));
      return found;
    });

  /** `work` runs a second time, with a renewed token, when the server turned the first one down. */
  async function reach<Result>(
    candidate: Candidate,
    userId: string | undefined,
    work: (endpoint: Endpoint) => Promise<Result>,
  ): Promise<Result> {
    const { name, server } = candidate;
    const { url } = server;
    if (!server.oauth || !url) return work(await store.tx((tx) => endpointOf(tx, candidate)));
    if (!userId) throw new ActionError("connection_lost", notSignedIn(name));
    const tokenFor = (refused?: string): Promise<string> =>
      accessToken({ store, oauth }, userId, { name, url }, refused);
    const workWith = (token: string): Promise<Result> =>
      work({ name, url, headers: { Authorization: `Bearer ${token}` }, isPersonal: true });
    const token = await tokenFor();
    return workWith(token).catch(async (error: unknown) => {
      if (!(error instanceof Unauthorized)) throw error;
      return workWith(await tokenFor(token));
    });
  }

  return {
    oauth,
    inspect: (candidate, userId) =>
      reach(candidate, userId, async (endpoint) => {
        const session = await openSession(endpoint, surroundings);
        return session.ready.then(() => session.tools()).finally(session.close);
      }),
    tools: async (server, holder, signal) =>
      reach(await installed(server), holder.owner.id, (endpoint) =>
        pool.use({ endpoint, holder, signal }, (session) => session.tools(signal)),
      ),
    call: async (server, holder, name, input, signal) =>
      reach(await installed(server), holder.owner.id, async (endpoint) => {
        const result = await pool.use({ endpoint, holder, signal }, async (session) => {
          const tools = new Map((await session.tools(signal)).map((tool) => [tool.name, tool]));
          const tool = tools.get(name);
          if (!tool) throw new ActionError("refused", noSuchTool(server, name, [...tools.keys()]));
          await checkArguments(tool, input);
          return session.call(name, input, { timeout: callTimeoutMs, signal });
        });
        if (!result.isError) return outputOf(result);
        const reason = oneLine(withoutCredentials(textOf(result), endpoint), 1000) || "it gave no reason.";
        throw new ActionError("refused", `The tool ${quote(name)} of ${server} failed: ${reason}`);
      }),
    disconnect: pool.drop,
    clearAfterLeavers: () => removeHomesOfLeavers(store, folder),
    close: pool.close,
  };
}
