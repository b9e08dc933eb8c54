import { setTimeout as delay } from "node:timers/promises";
import { Refusal } from "../../common/errors.js";
import { setUpFix } from "../../common/set-up-fix.js";
import { connectionOwners, listConnections, saveConnection } from "../../store/connections/connections.js";
import { audit } from "../../store/people/audit.js";
import { FIRST_ADMIN_ID, findUser } from "../../store/people/users.js";
import type { Store } from "../../store/store.js";
import type { Account } from "../../workflow/catalog/accounts.js";
import type { Connection } from "../../workflow/catalog/index.js";
import { CONNECT_FIX } from "./errors.js";
import type { Clock } from "./pacer.js";
import { withImplied } from "./scopes.js";
import { createSession, type GoogleSession } from "./session.js";
import { type GoogleSettings, requestTokens } from "./token.js";

const SERVICE = "google";
/** The settings hold a token but no address, so a version is bound to this name. */
const SETTINGS_ACCOUNT = "the Google account in Errand's settings";

export const CLIENT_FIX = `Google is not set up yet. ${setUpFix("google", "add its client")}`;

export interface GoogleAccount extends Account {
  /** Unknown, like the scopes, for the account in the settings. */
  address?: string;
  session: GoogleSession;
}

export interface GoogleAccounts {
  settings: GoogleSettings;
  hasClient: boolean;
  now(): number;
  /** This person's own accounts, oldest first. */
  list(userId: string): Promise<GoogleAccount[]>;
  /** Asks Google what one of them may still do. */
  grantedScopes(userId: string, name: string): Promise<string[]>;
  /** One of this person's own accounts: the bound one, or else their first. It never uses the network. */
  find(userId: string, bound: string | undefined): Promise<GoogleAccount | undefined>;
  /** What to tell an owner for whom `find` gave nothing. */
  missing(bound: string | undefined): Connection & { connected: false };
  save(userId: string, grant: { address: string; scopes: string[]; refreshToken: string }): Promise<void>;
}

interface Dependencies {
  store: Store;
  settings: GoogleSettings;
  now: Clock["now"];
  sleep?: Clock["sleep"];
}

function realSleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return delay(ms, undefined, { signal });
}

export function createGoogleAccounts({ store, settings, now, sleep = realSleep }: Dependencies): GoogleAccounts {
  const hasClient = Boolean(settings.clientId && settings.clientSecret);
  const sessions = new Map<string, { refreshToken: string; session: GoogleSession }>();

  function sessionFor(userId: string, name: string, refreshToken: string): GoogleSession {
    const key = JSON.stringify([userId, name]);
    const known = sessions.get(key);
    if (known?.refreshToken === refreshToken) return known.session;
    const session = createSession(settings, refreshToken, { now, sleep });
    sessions.set(key, { refreshToken, session });
    return session;
  }

  async function accountsOf(userId: string): Promise<GoogleAccount[]> {
    const stored = await store.tx((tx) => listConnections(tx, userId, SERVICE));
    const connected = stored.map(({ account, scopes, secret, nickname }) => ({
      name: account,
      nickname,
      kind: "Gmail",
      address: account,
      scopes: withImplied(scopes),
      session: sessionFor(userId, account, secret),
    }));
    if (userId !== FIRST_ADMIN_ID || !settings.refreshToken) return connected;
    const session = sessionFor(userId, SETTINGS_ACCOUNT, settings.refreshToken);
    return [...connected, { name: SETTINGS_ACCOUNT, kind: "Gmail", setting: "GOOGLE_REFRESH_TOKEN", session }];
  }

  return {
    settings,
    hasClient,
    now,
    list: async (userId) => (hasClient ? accountsOf(userId) : []),
    async grantedScopes(userId, name) {
      const stored = await store.tx((tx) => listConnections(tx, userId, SERVICE));
      const fromSettings = userId === FIRST_ADMIN_ID && name === SETTINGS_ACCOUNT;
      const token = fromSettings ? settings.refreshToken : stored.find(({ account }) => account === name)?.secret;
      if (!token) return [];
      const { scope } = await requestTokens(settings, { grant_type: "refresh_token", refresh_token: token }, now());
      return scope.split(" ").filter(Boolean);
    },
    async find(userId, bound) {
      const accounts = hasClient ? await accountsOf(userId) : [];
      return accounts.find(({ name }) => bound === undefined || name === bound);
    },
    missing(bound) {
      if (!hasClient) return { connected: false, fix: `${CLIENT_FIX} ${CONNECT_FIX.replace("Run", "Then run")}` };
      const fix = bound ? `This workflow uses ${bound}, which is no longer connected. ${CONNECT_FIX}` : CONNECT_FIX;
      return { connected: false, fix };
    },
    async save(userId, { address, scopes, refreshToken }) {
      const connection = { userId, service: SERVICE, account: address, scopes, secret: refreshToken, now: now() };
      await store.tx(async (tx) => {
        if ((await connectionOwners(tx, SERVICE, address)).some((owner) => owner !== userId)) {
          throw new Refusal(
            "conflict",
            `Someone else has already connected ${address}. They must disconnect it first.`,
          );
        }
        await saveConnection(tx, connection);
        const user = await findUser(tx, userId);
        if (user) await audit(tx, user, user.workspaceId, "connection", `connected the Google account ${address}`);
      });
    },
  };
}
