import { DAY, MINUTE } from "../../common/duration.js";
import { Refusal } from "../../common/errors.js";
import { oneLine, quote } from "../../common/words.js";
import {
  type ApiToken,
  addApiToken,
  deleteApiToken,
  hasApiToken,
  listApiTokens,
  presentApiToken,
} from "../../store/people/api-tokens.js";
import { audit } from "../../store/people/audit.js";
import { findTicket, issueTicket, spendTicket } from "../../store/people/tickets.js";
import { FIRST_ADMIN_ID, findUser, type User } from "../../store/people/users.js";
import type { Tx } from "../../store/store.js";
import { newToken } from "../../store/vault.js";
import type { Context } from "../context.js";
import { assertInPerson, type Person, withMemberships } from "./rights.js";

export const SIGN_IN_TICKET_MS = 15 * MINUTE;
export const SESSION_MS = 14 * DAY;

const SIGN_IN = "console_sign_in";
const SESSION = "console_session";
const MAX_TOKENS = 50;
const MAX_NAME_LENGTH = 60;

export interface Session {
  user: Person;
  /** For the cookie. Only its hash is kept. */
  session: string;
  expiresAt: number;
}

/** A credential outlives a change of ERRAND_ADMINS, so who is an admin is read from the settings each time. */
async function holderOf({ settings }: Context, tx: Tx, id: string | undefined): Promise<Person | undefined> {
  const user = id === undefined ? undefined : await findUser(tx, id);
  if (!user || user.deactivatedAt !== null) return undefined;
  const admin = user.id === FIRST_ADMIN_ID || settings.admins.includes(user.slackId ?? "");
  return withMemberships(tx, { ...user, admin });
}

export async function holderOfAdminToken(context: Context): Promise<Person> {
  const admin = await context.store.tx((tx) => holderOf(context, tx, FIRST_ADMIN_ID));
  if (admin) return { ...admin, tokenHash: context.settings.adminTokenHash };
  throw new Refusal(
    "unauthorized",
    "The first admin was deactivated in Slack, so this token is switched off. Put someone else first in ERRAND_ADMINS, replace ERRAND_API_TOKEN, remove the old mailbox from the settings, and restart.",
  );
}

export function userOfToken(context: Context, token: string): Promise<Person | undefined> {
  return context.store.tx(async (tx) => {
    const presented = await presentApiToken(tx, token);
    const user = await holderOf(context, tx, presented?.ownerId);
    return user && { ...user, tokenHash: presented?.hash, throughAssistant: presented?.forAssistant };
  });
}

export function assertMayCreateToken({ settings }: Context, user: Person): void {
  // Otherwise revoking a leaked token would leave behind the ones that were made with it.
  if (user.tokenHash && user.tokenHash !== settings.adminTokenHash) {
    throw new Refusal(
      "forbidden",
      `You got in with an API token, and one token can't create another. In Slack, say “${settings.command} token create NAME”.`,
    );
  }
}

/** This is the one time that the token can be shown. */
export async function createToken(
  tx: Tx,
  user: Person,
  written: string,
  forAssistant = false,
): Promise<ApiToken & { token: string }> {
  const name = oneLine(written, MAX_NAME_LENGTH + 1).trim();
  if (name === "" || name.length > MAX_NAME_LENGTH)
    throw new Refusal("invalid", `Give the token a name of up to ${MAX_NAME_LENGTH} characters, such as “laptop”.`);
  await tx.lock(`tokens/${user.id}`);
  const tokens = await listApiTokens(tx, user.id);
  if (tokens.some((other) => other.name.toLowerCase() === name.toLowerCase()))
    throw new Refusal("conflict", `You already have a token called ${quote(name)}. Revoke it, or pick another name.`);
  if (tokens.length >= MAX_TOKENS) throw new Refusal("blocked", `You can have ${MAX_TOKENS} tokens. Revoke one first.`);
  const token = `errand_${newToken()}`;
  const what = `created the API token ${quote(name)}${forAssistant ? " for an assistant" : ""}`;
  await audit(tx, user, user.workspaceId, "token", what);
  return { ...(await addApiToken(tx, { ownerId: user.id, name, forAssistant }, token)), token };
}

/** By id or by name. */
export async function tokenNamed(tx: Tx, user: User, written: string): Promise<ApiToken> {
  const wanted = written.trim().toLowerCase();
  const token = (await listApiTokens(tx, user.id)).find(({ id, name }) =>
    [id, name].some((label) => label.toLowerCase() === wanted),
  );
  if (!token) throw new Refusal("not_found", `You have no token called ${quote(written)}.`);
  return token;
}

export async function revokeToken(tx: Tx, user: User, token: ApiToken): Promise<ApiToken> {
  await deleteApiToken(tx, token.id);
  await audit(tx, user, user.workspaceId, "token", `revoked the API token ${quote(token.name)}`);
  return token;
}

async function issue(tx: Tx, purpose: string, user: Person, expiresAt: number): Promise<string> {
  assertInPerson(user);
  const token = newToken();
  await issueTicket(tx, purpose, token, { ownerId: user.id, details: user.tokenHash ?? null, expiresAt });
  return token;
}

/** A link or session that was got with an API token ends with that token. */
async function holderOfTicket(context: Context, tx: Tx, purpose: string, token: string): Promise<Person | undefined> {
  const ticket = await findTicket<string | null>(tx, purpose, token);
  const user = await holderOf(context, tx, ticket?.ownerId);
  const tokenHash = ticket?.details;
  if (!user || !tokenHash) return user;
  const stands = tokenHash === context.settings.adminTokenHash || (await hasApiToken(tx, tokenHash));
  return stands ? { ...user, tokenHash } : undefined;
}

export function issueSignInTicket({ store }: Context, user: Person): Promise<string> {
  return store.tx((tx) => issue(tx, SIGN_IN, user, tx.now + SIGN_IN_TICKET_MS));
}

/** Spends the ticket, so call it from a POST: chat programs fetch links by themselves. */
export function redeemSignInTicket(context: Context, ticket: string): Promise<Session> {
  return context.store.tx(async (tx) => {
    const user = await holderOfTicket(context, tx, SIGN_IN, ticket);
    if (!user || !(await spendTicket(tx, SIGN_IN, ticket)))
      throw new Refusal("unauthorized", "That sign-in link has expired or was already used. Ask for a new one.");
    const expiresAt = tx.now + SESSION_MS;
    await audit(tx, user, user.workspaceId, "token", "signed in to the console");
    return { user, session: await issue(tx, SESSION, user, expiresAt), expiresAt };
  });
}

export function userOfSession(context: Context, session: string): Promise<Person | undefined> {
  return context.store.tx((tx) => holderOfTicket(context, tx, SESSION, session));
}

export async function endSession({ store }: Context, session: string): Promise<void> {
  await store.tx((tx) => spendTicket(tx, SESSION, session));
}
