import { z } from "zod";
import { calendarSignIn } from "../../calendar/sign-in.js";
import { Refusal } from "../../common/errors.js";
import { instantSchema } from "../../common/instant.js";
import { quote } from "../../common/words.js";
import { mailSignInSchema } from "../../mail/sign-in.js";
import { nicknameSchema } from "../../workflow/catalog/accounts.js";
import { listOfSchema, toListing, wholePage } from "../listing.js";
import { noInput, operation, presentedOperation } from "../operation.js";
import { anyone, type Who } from "../people/who.js";
import { connectionNamed, connectionsOf, type Disconnection, disconnectAccount } from "./connections.js";
import { connectedSchema, connectWithCredentials, credentialsOperation, credentialsProvider } from "./credentials.js";
import { alongside, nameAccount } from "./nicknames.js";
import { beginSignIn, finishSignIn, type OpenSignIn, openSignIn } from "./sign-in.js";

const entrySchema = z.object({
  service: z.string(),
  title: z.string(),
  connected: z.boolean(),
  account: z.string().nullable(),
  nickname: z.string().optional(),
  scopes: z.array(z.string()).nullable(),
  removable: z.boolean(),
  fix: z.string().nullable(),
});

const whoeverBeganIt: Who<{ address: string }, OpenSignIn> = {
  level: "own",
  async admit(context, { user }, { address }) {
    const open = await openSignIn(context, address);
    if (open.owner.id === user.id) return open;
    throw new Refusal("forbidden", "That sign-in is someone else's. Ask for your own link.");
  },
};

const itsHolder: Who<Omit<Disconnection, "confirm">, unknown> = {
  level: "own",
  admit: ({ store, catalog }, { user }, named) => store.tx((tx) => connectionNamed(tx, catalog, user, named)),
};

const cannotName = (account: string): string => `You haven't connected ${quote(account)}, or it takes no nickname.`;

export const listConnections = presentedOperation({
  name: "list_connections",
  summary: "Lists what the caller has connected, and the fix for what is not.",
  input: noInput,
  result: listOfSchema(entrySchema),
  who: anyone,
  act: ({ context, caller }) => connectionsOf(context, caller.user),
  present: (entries) => toListing(wholePage(entries), (entry) => entry),
});

export const beginConsent = operation({
  name: "begin_sign_in",
  summary: "Gives a single-use link to the consent page of a provider that has one.",
  input: z.object({ provider: z.string(), services: z.array(z.string().max(40)).max(20).optional() }),
  result: z.object({ url: z.string(), scopes: z.array(z.string()), expires_at: instantSchema }),
  who: anyone,
  async run({ context, caller, input }) {
    const { expiresAt, ...link } = await beginSignIn(context, caller.user, input.provider, input.services);
    return { ...link, expires_at: new Date(expiresAt).toISOString() };
  },
});

export const finishConsent = presentedOperation({
  name: "finish_sign_in",
  summary: "Connects an account, given the address that the browser ended on.",
  input: z.object({ provider: z.string().optional(), address: z.string().max(8000) }),
  result: connectedSchema.partial({ note: true }),
  who: whoeverBeganIt,
  act: ({ context, target, input }) => finishSignIn(context, target, input.address),
  present: (signedIn) => signedIn,
});

export const connectCalendar = credentialsOperation(
  "calendar",
  calendarSignIn,
  "Connects a private ICS link or a CalDAV server. It is read before it is saved, and 422 gives the cause.",
);

export const connectMail = credentialsOperation(
  "mail",
  mailSignInSchema,
  "Signs in to a mailbox over IMAP, and saves it if that works. Otherwise 422 gives the cause.",
);

export const connectFromForm = operation({
  name: "connect_from_form",
  summary: "Connects an account, given what was typed into the boxes of its provider's form.",
  input: z.object({ provider: z.string().max(40), values: z.record(z.string().max(40), z.string().max(8000)) }),
  result: connectedSchema,
  who: anyone,
  run({ context, caller, input }) {
    const provider = credentialsProvider(context.catalog, input.provider);
    const { fields, fromFields = (filled) => filled } = provider.credentials;
    const typed = fields.map(({ name, secret }) => [name, secret ? input.values[name] : input.values[name]?.trim()]);
    const filled = Object.fromEntries(typed.filter(([, value]) => value));
    return connectWithCredentials(context, caller.user, provider, fromFields(filled));
  },
});

export const setNickname = operation({
  name: "set_account_nickname",
  summary: "Gives an account the nickname by which a chore can name it, or with null takes that away.",
  input: z.object({ provider: z.string(), account: z.string(), nickname: nicknameSchema.nullable() }),
  result: z.object({ nickname: z.string().nullable() }),
  who: {
    level: "own",
    admit: ({ store, catalog }, { user }, { account }) =>
      store.tx((tx) => connectionNamed(tx, catalog, user, { account }, cannotName(account))),
  },
  async run({ context, caller, input: { provider, account, nickname } }) {
    if (await nameAccount(context, caller.user.id, { account, nickname }, alongside(context, provider)))
      return { nickname };
    throw new Refusal("not_found", cannotName(account));
  },
});

export const removeAccount = presentedOperation({
  name: "disconnect_account",
  summary: "Disconnects an account. If workflows use it, 409 names them until confirm=true is given.",
  input: z.object({ provider: z.string().optional(), account: z.string(), confirm: z.boolean().default(false) }),
  result: z.object({
    stopped: z.array(z.string()),
    revoked: z.boolean().describe("Its provider has ended its grant too."),
  }),
  who: itsHolder,
  act: ({ context, caller, input }) => disconnectAccount(context, caller.user, input),
  present: ({ stopped, revocation }) => ({ stopped: stopped.map(({ slug }) => slug), revoked: revocation.revoked }),
});
