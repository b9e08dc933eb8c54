import { scopesBoundTo } from "../../assistant/connections/connections.js";
import type { Context } from "../../assistant/context.js";
import { sharedRow } from "../../assistant/setup/rows.js";
import type { SharedService } from "../../assistant/setup/shared-service.js";
import { describeIssue } from "../../assistant/workflows/cards/issue.js";
import { ActionError } from "../../common/errors.js";
import { connectionOwners } from "../../store/connections/connections.js";
import { FIRST_ADMIN_ID, getUser, type User } from "../../store/people/users.js";
import { listStopped } from "../../store/workflows/stopped.js";
import type { AccountProvider } from "../../workflow/catalog/accounts.js";
import { examine, type Finding, off } from "./finding.js";
import { tryTools } from "./model.js";

const REACH = "Check this machine's network, and any *_API_URL setting for it.";
const MAX_STOPPED = 100;

/** A lasting fault brings its own fix. One that may pass does not. */
function reaching(check: string, work: () => Promise<string>): Promise<Finding> {
  return examine(check, () =>
    work().catch((error: unknown) => {
      const mayPass = error instanceof ActionError && (error.code === "unavailable" || error.code === "uncertain");
      throw mayPass ? new Error(`${error.message} ${REACH}`) : error;
    }),
  );
}

async function checkShared(context: Context, service: SharedService): Promise<Finding> {
  const { title, state, detail, next_step, note, fields } = await sharedRow(context, service);
  const command = `“errand setup ${service.name}”`;
  if (state === "off") return off(title, `${detail} ${command} adds it.`);
  const said = [detail, ...(note ? [note] : [])].join(" ");
  const isSetHere = fields.some(({ secret, source }) => secret && source !== "environment");
  const fix = isSetHere ? `${next_step} ${command} does that.` : next_step;
  if (state === "failing") return { check: title, status: "fault", message: `${said} ${fix}` };
  const { model } = context;
  return examine(title, () => (service.name === "model" && model ? tryTools(model) : said));
}

async function checkAccounts(context: Context, provider: AccountProvider): Promise<Finding[]> {
  const { title, standIn } = provider;
  const owners = await context.store.tx(async (tx) => {
    const users: User[] = [];
    for (const id of new Set([FIRST_ADMIN_ID, ...(await connectionOwners(tx, provider.name))]))
      users.push(await getUser(tx, id));
    return users;
  });
  const checks: Promise<Finding>[] = [];
  for (const owner of owners) {
    for (const account of await provider.list(owner.id)) {
      const check = async (): Promise<string> =>
        provider.check(account, owner, await scopesBoundTo(context, owner, provider, account.name));
      checks.push(reaching(standIn ? title : `${title} (${account.setting ?? account.name})`, check));
    }
  }
  if (checks.length > 0 || standIn || provider.consent?.isSetUp === false) return Promise.all(checks);
  return [off(title, `No account is connected. Run “errand connect ${provider.name}”.`)];
}

async function checkWorkflows({ store }: Context): Promise<Finding[]> {
  const stopped = await store.tx((tx) => listStopped(tx, MAX_STOPPED));
  if (stopped.length === 0) return [{ check: "Workflows", status: "ok", message: "None needs attention." }];
  return stopped.map(({ name, issue }) => ({
    check: "Workflows",
    status: "fault",
    message: `${name} has stopped. ${issue ? describeIssue(issue) : ""} Its owner finds the buttons under “list”.`,
  }));
}

export async function checkServices(context: Context): Promise<Finding[]> {
  const { providers } = context.catalog;
  const findings = await Promise.all([
    ...context.setup.services.map((service) => checkShared(context, service)),
    ...[...providers.values()].map((provider) => checkAccounts(context, provider)),
    checkWorkflows(context),
  ]);
  return findings.flat();
}
