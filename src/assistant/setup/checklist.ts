import { z } from "zod";
import type { User } from "../../store/people/users.js";
import type { AccountProvider } from "../../workflow/catalog/accounts.js";
import { accountsOf, tryConnection } from "../connections/connections.js";
import type { Context } from "../context.js";
import { operation } from "../operation.js";
import { anyone } from "../people/who.js";
import { type Row, rowSchema } from "./row.js";
import { everyService, rowOf, serviceNamed } from "./rows.js";

const boxSchema = z.object({
  name: z.string(),
  label: z.string(),
  hint: z.string().optional(),
  optional: z.boolean().optional(),
  secret: z.boolean().optional(),
});

const formSchema = z.object({
  provider: z.string(),
  label: z.string(),
  fields: z.array(boxSchema),
  help: z.array(z.object({ title: z.string(), text: z.string() })),
});

const stepSchema = rowSchema.extend({
  state: z.enum([...rowSchema.shape.state.options, "available"]).describe("Available: an admin has set it up."),
  accounts: z.array(z.object({ provider: z.string(), account: z.string(), removable: z.boolean() })),
  forms: z.array(formSchema),
  awaited: z
    .array(z.object({ service: z.string(), title: z.string() }))
    .describe("Sign-ins that an admin must set up first."),
});

export type Step = z.infer<typeof stepSchema>;

/** Whose accounts a person can connect under this heading. */
export function providersOf({ catalog, setup }: Context, service: string): AccountProvider[] {
  const own = setup.own.find((each) => each.name === service);
  if (own) return catalog.integrations.get(own.integration)?.providers ?? [];
  return [catalog.providers.get(service) ?? []].flat();
}

/** What keeps a member from using it, if anything. */
async function obstacleTo(context: Context, user: User, service: string): Promise<string | undefined> {
  const [provider] = providersOf(context, service);
  const integration = context.catalog.integrations.get(service);
  if (provider || !integration) {
    const isSetUp = provider ? provider.consent?.isSetUp : context.model;
    return isSetUp ? undefined : "Ask an admin to set it up.";
  }
  const connection = await tryConnection(integration, user);
  return connection.connected ? undefined : connection.fix;
}

/** A member learns only whether they can use it. */
async function memberRow(
  context: Context,
  user: User,
  service: string,
): Promise<Omit<Row, "state"> & Pick<Step, "state">> {
  const { title, purpose } = serviceNamed(context, service);
  const obstacle = await obstacleTo(context, user, service);
  const state = obstacle
    ? ({ state: "off", detail: "You can't use it yet.", next_step: obstacle } as const)
    : ({ state: "available", detail: "An admin has set it up.", next_step: null } as const);
  return {
    service,
    title,
    purpose,
    shared: true,
    ...state,
    link: null,
    steps: [],
    fields: [],
    sign_ins: [],
    note: null,
    removable: false,
  };
}

async function stepFor(context: Context, user: User, service: string): Promise<Step> {
  const own = context.setup.own.find((each) => each.name === service);
  const row = await (own || user.admin
    ? rowOf(context, user, serviceNamed(context, service))
    : memberRow(context, user, service));
  const providers = providersOf(context, service);
  const accounts = (await accountsOf(context, user)).flatMap(({ service: provider, account, removable }) =>
    account && providers.some(({ name }) => name === provider) ? [{ provider, account, removable }] : [],
  );
  const awaitsSignIn = providers.some(({ consent }) => consent?.isSetUp) && accounts.length === 0;
  return {
    ...row,
    next_step: row.next_step ?? (awaitsSignIn ? "Sign in with your own account, if your chores need it." : null),
    accounts,
    awaited: providers.flatMap(({ name, title, consent }) =>
      own && consent?.isSetUp === false ? [{ service: name, title }] : [],
    ),
    forms: providers.flatMap(({ name, credentials }) =>
      credentials
        ? [{ provider: name, label: credentials.label, fields: credentials.fields, help: credentials.help ?? [] }]
        : [],
    ),
    sign_ins: providers.flatMap(({ name, title, consent }) =>
      consent?.isSetUp ? [{ provider: name, title, services: own ? [own.integration] : [] }] : [],
    ),
  };
}

export const showChecklist = operation({
  name: "show_checklist",
  summary: "Gives each service's state for the caller, and the ways in which they can connect it.",
  input: z.object({ service: z.string().max(40).optional() }),
  result: z.array(stepSchema),
  who: anyone,
  run: ({ context, caller, input: { service } }) =>
    Promise.all(
      (service ? [service] : everyService(context).map(({ name }) => name)).map((name) =>
        stepFor(context, caller.user, name),
      ),
    ),
});
