import { MINUTE } from "../../common/duration.js";
import { Refusal } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import { answerIn, codeIn, WrongAddress } from "../../net/consent-address.js";
import { send } from "../../store/messages/outbox.js";
import { findTicket, issueTicket, spendTicket } from "../../store/people/tickets.js";
import { getUser, type User } from "../../store/people/users.js";
import { currentDefinitions } from "../../store/workflows/workflows.js";
import type { Context } from "../context.js";
import { asNotice, plainCard } from "../messages/card.js";
import { needsOf } from "../workflows/readiness/needs.js";
import { type ConsentProvider, choicesFor, consentProviders, scopesAt, servedBy } from "./accounts.js";
import { repairWorkflowsOf } from "./connections.js";

export const LINK_MINUTES = 15;
const SPENT = "That sign-in link has expired or was already used. Ask Errand to connect again for a new one.";

interface SignIn {
  verifier: string;
  redirectUri: string;
  scopes: string[];
}

export interface SignInLink {
  url: string;
  scopes: string[];
  expiresAt: number;
}

export interface SignedIn {
  account: string;
  /** The names of the workflows that are running again. */
  repaired: string[];
  /** What the account cannot do. */
  note?: string | null;
}

/** Where the provider sends the browser back to. */
export function callbackPath(provider: string): string {
  return `/connect/${provider}`;
}

/** For a message about a sign-in whose provider is not known yet. */
function signInTitle({ catalog }: Context): string {
  return (
    listOf(
      consentProviders(catalog).flatMap(({ title, consent }) => (consent.isSetUp ? [title] : [])),
      "or",
    ) || "the provider"
  );
}

function scopesOfService({ catalog }: Context, provider: ConsentProvider, written: string): string[] {
  const word = written.trim().toLowerCase();
  const served = servedBy(catalog, provider);
  const integration = served.find(({ name }) => name === word || name === `${provider.name}_${word}`);
  if (!integration) {
    const names = listOf(
      served.map(({ name }) => name),
      "or",
    );
    throw new Refusal("invalid", `${quote(written)} is not a ${provider.title} service. Use ${names}.`);
  }
  const { name, actions, events } = integration;
  return provider.consent.usualScopes?.[name] ?? [...actions, ...events].flatMap((each) => scopesAt(provider, each));
}

async function scopesInUse(context: Context, user: User, provider: ConsentProvider): Promise<string[]> {
  const definitions = await context.store.tx((tx) => currentDefinitions(tx, user.id));
  const needs = definitions.flatMap((definition) => needsOf(context, definition));
  const scopes: string[] = [];
  for (const integration of new Set(needs.map(({ of }) => of.integration))) {
    const others = integration.providers?.filter(({ name }) => name !== provider.name) ?? [];
    const isElsewhere = (await choicesFor([{ providers: others }], user.id)).length > 0;
    const isHere = (await provider.list(user.id)).some((account) => integration.permits?.(provider.name, account));
    // Someone whose mail is elsewhere is not asked for their mail here.
    if (isElsewhere && !isHere) continue;
    scopes.push(...needs.flatMap(({ of }) => (of.integration === integration ? scopesAt(provider, of) : [])));
  }
  return scopes;
}

/** What these services, or else this person's workflows and drafts, need. Nothing that was granted is lost. */
export async function scopesToAsk(
  context: Context,
  user: User,
  provider: ConsentProvider,
  services: string[] = [],
): Promise<string[]> {
  const needed =
    services.length > 0
      ? services.flatMap((name) => scopesOfService(context, provider, name))
      : await scopesInUse(context, user, provider);
  const granted = (await provider.list(user.id)).flatMap(({ scopes = [] }) => scopes);
  return provider.consent.scopesFor([...needed, ...granted]);
}

/** The link leads to the provider, so a program that fetches it spends nothing. */
export async function beginSignIn(
  context: Context,
  user: User,
  name: string,
  services?: string[],
): Promise<SignInLink> {
  const provider = consentProviders(context.catalog).find((known) => known.name === name);
  if (!provider) throw new Refusal("not_found", `Errand cannot sign in to ${quote(name)}.`);
  const base = context.settings.hasPublicUrl
    ? context.publicUrl()
    : `http://${provider.consent.loopbackHost ?? "127.0.0.1"}:${new URL(context.publicUrl()).port || 80}`;
  const request = {
    scopes: await scopesToAsk(context, user, provider, services),
    redirectUri: `${base}${callbackPath(name)}`,
  };
  const { url, state, verifier } = provider.consent.begin(request);
  const expiresAt = context.now() + LINK_MINUTES * MINUTE;
  const details: SignIn = { ...request, verifier };
  await context.store.tx((tx) => issueTicket(tx, name, state, { ownerId: user.id, details, expiresAt }));
  return { url, scopes: request.scopes, expiresAt };
}

export type OpenSignIn = SignIn & { state: string; owner: User; provider: ConsentProvider };

/** The sign-in that the browser's final address belongs to. Looking changes nothing. */
export async function openSignIn(context: Context, address: string): Promise<OpenSignIn> {
  const state = answerIn(address, signInTitle(context)).get("state");
  if (!state) throw new WrongAddress("That address is cut short. Copy all of it from the browser.");
  return context.store.tx(async (tx) => {
    for (const provider of consentProviders(context.catalog)) {
      const ticket = await findTicket<SignIn>(tx, provider.name, state);
      if (!ticket) continue;
      codeIn(address, state, provider.title);
      return { ...ticket.details, state, provider, owner: await getUser(tx, ticket.ownerId) };
    }
    throw new Refusal("invalid", SPENT);
  });
}

export async function finishSignIn(context: Context, open: OpenSignIn, pastedAddress: string): Promise<SignedIn> {
  const { owner: user, provider, ...signIn } = open;
  if (!(await context.store.tx((tx) => spendTicket(tx, provider.name, signIn.state))))
    throw new Refusal("invalid", SPENT);
  const { account, note } = await provider.consent.finish({ ...signIn, userId: user.id, pastedAddress });
  return { account, repaired: await repairWorkflowsOf(context, user, provider, account), ...(note && { note }) };
}

export function describeSignIn({ account, repaired, note }: SignedIn): string {
  const again = `${listOf(repaired)} ${repaired.length === 1 ? "is" : "are"} running again.`;
  return [`Connected ${account}.`, repaired.length > 0 && again, note].filter(Boolean).join(" ");
}

/** The address alone says whose sign-in it is, so they are told where they chat too. */
export async function finishInBrowser(context: Context, address: string): Promise<string> {
  const open = await openSignIn(context, address);
  const { owner } = open;
  const text = describeSignIn(await finishSignIn(context, open, address));
  const from = { workspaceId: owner.workspaceId, ownerId: owner.id };
  await context.store.tx((tx) => send(tx, from, { notice: asNotice(plainCard(text)) }));
  return text;
}
