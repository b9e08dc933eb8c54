import { Refusal } from "../../common/errors.js";
import { capitalize, listOf, quote } from "../../common/words.js";
import type { User } from "../../store/people/users.js";
import type { Account, AccountProvider } from "../../workflow/catalog/accounts.js";
import type { Integration } from "../../workflow/catalog/index.js";
import { scopesAt, serves } from "../connections/accounts.js";
import { type CredentialsProvider, connectWithCredentials, credentialsProviders } from "../connections/credentials.js";
import type { Context } from "../context.js";
import { type Row, type State, signInsFor } from "./row.js";
import type { Changes } from "./saving.js";
import type { OwnService } from "./shared-service.js";
import { causeOf, inTime } from "./trying.js";

function integrationOf({ catalog }: Context, { integration }: OwnService): Integration {
  return catalog.integrations.get(integration) as Integration;
}

function formProvider(context: Context, own: OwnService): CredentialsProvider | undefined {
  return credentialsProviders(context.catalog).find((provider) => serves(provider, integrationOf(context, own)));
}

/** An account that was connected for something else, such as documents alone, is not one of these. */
function isFor({ actions }: Integration, provider: AccountProvider, { scopes }: Account): boolean {
  return !scopes || actions.some((action) => scopesAt(provider, action).every((scope) => scopes.includes(scope)));
}

async function checkAccount(provider: AccountProvider, account: Account, user: User): Promise<[boolean, string]> {
  // An address keeps its own spelling.
  const named = account.setting && !account.name.includes("@") ? capitalize(account.name) : account.name;
  // Trying a refused password again could lock its owner out.
  if (account.problem) return [false, `${named}: ${account.problem}`];
  try {
    await inTime(provider.title, provider.check(account, user, []));
    return [true, `Using ${account.name}.`];
  } catch (error) {
    return [false, `${named}: ${causeOf(error)}`];
  }
}

async function stateOf(integration: Integration, user: User, { next }: OwnService): Promise<State> {
  const checks: Promise<[boolean, string]>[] = [];
  for (const provider of integration.providers ?? [])
    for (const account of await provider.list(user.id))
      if (isFor(integration, provider, account)) checks.push(checkAccount(provider, account, user));
  if (checks.length === 0) return { state: "off", detail: "Not connected.", next_step: next };
  const found = await Promise.all(checks);
  const detail = found.map(([, said]) => said).join(" ");
  if (found.every(([works]) => works)) return { state: "working", detail, next_step: null };
  return { state: "failing", detail, next_step: "Mend that, or connect it again." };
}

export async function ownRow(context: Context, user: User, own: OwnService): Promise<Row> {
  const { name: service, title, purpose } = own;
  const fields = formProvider(context, own)?.credentials.fields ?? [];
  return {
    service,
    title,
    purpose,
    shared: false,
    ...(await stateOf(integrationOf(context, own), user, own)),
    link: null,
    steps: [],
    fields: fields.map(({ name, label, hint = "", secret = false, optional }) => ({
      name,
      label,
      hint,
      secret,
      required: !optional,
      source: null,
      value: null,
    })),
    sign_ins: signInsFor(context, [own]),
    note: null,
    removable: false,
  };
}

/** Connects an account from the row's fields. */
export async function connectOwn(context: Context, user: User, own: OwnService, values: Changes): Promise<Row> {
  const provider = formProvider(context, own);
  if (!provider) throw new Refusal("invalid", `${own.title} is connected by signing in on its provider's page.`);
  const { fields, fromFields } = provider.credentials;
  const filled: Record<string, string> = {};
  for (const [name, value] of Object.entries(values)) {
    const field = fields.find((each) => each.name === name);
    const names = listOf(fields.map((each) => each.name));
    if (!field) throw new Refusal("invalid", `${quote(name)} is not a field of ${own.title}, which has ${names}.`);
    if (value?.trim()) filled[name] = field.secret ? value : value.trim();
  }
  const { note } = await connectWithCredentials(context, user, provider, fromFields?.(filled) ?? filled);
  return { ...(await ownRow(context, user, own)), note };
}
