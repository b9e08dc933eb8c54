import { listOf, quote } from "../../../common/words.js";
import type { AccountProvider } from "../../../workflow/catalog/accounts.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import type { Catalog, Integration } from "../../../workflow/catalog/index.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { boundIn, choicesFor, serves } from "../../connections/accounts.js";
import { nameAccount } from "../../connections/nicknames.js";
import type { Context } from "../../context.js";
import { type Answers, NeedsChoice } from "./choice.js";
import { isNickname, meantIn } from "./named-accounts.js";
import { Blocked } from "./readiness.js";

type Accounts = Actor["accounts"];
type Served = Pick<Integration, "name" | "providers">;

/** The account that another part of the workflow has, if it serves this part too. One that is gone is not replaced unasked. */
async function inherited(
  catalog: Catalog,
  served: Served,
  kept: Accounts,
  ownerId: string,
): Promise<string | undefined> {
  for (const other of boundIn(catalog, kept)) {
    const { providers = [] } = other;
    const name = kept[other.name] ?? "";
    if (providers.some(({ standIn }) => standIn === name) || !providers.some((each) => serves(each, served))) continue;
    const isGone = !(await choicesFor([other], ownerId)).includes(name);
    if (isGone || (await choicesFor([served], ownerId)).includes(name)) return name;
  }
  return undefined;
}

/** For each integration: the account that was chosen, else the one that it had, else the only one that it can mean. */
export async function accountsFor(
  context: Context,
  definition: Definition,
  ownerId: string,
  kept: Accounts,
  { account, chosen }: Answers,
): Promise<Accounts> {
  const meant = await meantIn(context, definition, ownerId);
  const used = meant.map(({ served }) => served);
  const isNamed = (name: string): boolean => name.toLowerCase() === account?.trim().toLowerCase();
  const all = await choicesFor(used, ownerId);
  if (used.length > 0 && account !== undefined && !all.some(isNamed)) {
    const others = all.length > 0 ? `Use ${listOf(all, "or")}, or connect it first.` : "Connect it first.";
    throw new Blocked(definition, [{ path: "account", message: `You haven't connected ${quote(account)}. ${others}` }]);
  }
  const accounts = { ...kept };
  for (const { served, accountWord, among, problem } of meant) {
    const [names, held] = [among.map(({ name }) => name), await choicesFor([served], ownerId)];
    // Where the named account does not serve every part, the other parts' answers travel with the other choices.
    const key = `account/${served.name}`;
    const settled =
      held.find(isNamed) ??
      held.find((name) => name === chosen?.[key]?.id) ??
      kept[served.name] ??
      (accountWord ? undefined : await inherited(context.catalog, served, accounts, ownerId));
    if (!settled && problem) throw new Blocked(definition, [{ path: "accounts", message: problem }]);
    // Where there was a choice, the other parts follow it.
    const taken = settled ?? (names.length === 1 && held.length > 1 ? names[0] : undefined);
    if (taken) accounts[served.name] = taken;
    if (
      settled &&
      accountWord &&
      !kept[served.name] &&
      isNickname(served, accountWord) &&
      names.includes(settled) &&
      !among.some(({ nickname }) => nickname)
    )
      await nameAccount(context, ownerId, { account: settled, nickname: accountWord }, served.providers);
    if (settled || names.length < 2) continue;
    const offering: AccountProvider[] = [];
    for (const provider of served.providers ?? [])
      if (!provider.standIn && (await provider.list(ownerId)).length > 0) offering.push(provider);
    const [only, ...more] = offering;
    const noun = only && more.length === 0 ? `${only.title} account` : "account";
    const message = `You have several ${noun}s. Give one as “account”: ${listOf(names, "or")}.`;
    const options = names.map((id) => ({
      label: id,
      answer: account === undefined ? { account: id } : { chosen: { [key]: { id, label: id } } },
    }));
    const purpose = account === undefined ? "" : ` for ${served.private ?? served.title}`;
    throw new NeedsChoice(
      { path: "account", message },
      accountWord
        ? `Which is your ${accountWord} ${served.accountWording?.noun ?? "account"}?`
        : `Which ${noun} should ${definition.name} use${purpose}?`,
      options,
    );
  }
  return accounts;
}
