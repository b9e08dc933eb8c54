import { listOf, quote } from "../../../common/words.js";
import type { Bindings } from "../../../store/schema.js";
import { type Account, partsOf, signInFix } from "../../../workflow/catalog/accounts.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import type { Integration } from "../../../workflow/catalog/index.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { accountsAt } from "../../connections/accounts.js";
import type { Context } from "../../context.js";
import { needsOf } from "./needs.js";

type Served = Omit<Integration, "actions" | "events">;

/** The accounts that a definition's words for one could mean. */
export interface Meant {
  served: Served;
  accountWord: string | undefined;
  among: Account[];
  /** The owner has accounts, and none of them can be it. */
  problem?: string;
}

export function isNickname({ accountWording }: Served, accountWord: string): boolean {
  const kinds = Object.keys(accountWording?.kinds ?? {});
  return !/[@.]/.test(accountWord) && !kinds.some((kind) => kind.toLowerCase() === accountWord.toLowerCase());
}

/** The surest reading wins. The last resort is every account that is not known to be something else. */
function accountsMeant(served: Served, accountWord: string, held: Account[]): Account[] {
  const word = accountWord.toLowerCase();
  const readings: ((account: Account) => boolean)[] = [
    ({ name }) => name.toLowerCase() === word,
    ({ nickname }) => nickname?.toLowerCase() === word,
    ({ kind }) => kind?.toLowerCase() === word,
    ({ name }) => partsOf(name).includes(word),
    ({ nickname, kind }) => (isNickname(served, accountWord) ? !nickname : !kind && !/[@.]/.test(accountWord)),
  ];
  return readings.map((fits) => held.filter(fits)).find(({ length }) => length > 0) ?? [];
}

/** For each integration of the definition that is used through an account. Those that it names one for come first. */
export async function meantIn(context: Context, definition: Definition, ownerId: string): Promise<Meant[]> {
  const needs = needsOf(context, definition).filter(({ of }) => of.integration.providers);
  const meant: Meant[] = [];
  for (const served of new Set(needs.map(({ of }) => of.integration))) {
    const [held, accountWord] = [await accountsAt(served, ownerId), definition.accounts?.[served.name]];
    const fitting = accountWord ? accountsMeant(served, accountWord, held) : held;
    const asked = needs.filter(({ of }) => of.integration === served).map(({ of }) => of.name ?? "");
    const lacks = ({ cannot }: Account): number => asked.filter((name) => cannot?.[name]).length;
    // One that can do none of it is meant only if no other can be, and then its own refusal says why.
    const able = fitting.filter((account) => lacks(account) < asked.length);
    const among = able.length > 0 ? able.toSorted((one, other) => lacks(one) - lacks(other)) : fitting;
    const { noun = "account" } = served.accountWording ?? {};
    const problem = `I know of no ${noun} of yours that is ${quote(accountWord ?? "")}, only ${listOf(held.map(({ name }) => name))}.`;
    const fix = signInFix(served.providers?.[0]?.name ?? "");
    meant.push({
      served,
      accountWord,
      among,
      ...(held.length > 0 && among.length === 0 && { problem: `${problem} ${fix}` }),
    });
  }
  return meant.toSorted((one, other) => Number(!one.accountWord) - Number(!other.accountWord));
}

/** Until a version is turned on, it is checked and tried on the first account that it could mean. */
export function likelyAccounts(meant: Meant[], bound: Actor["accounts"]): Actor["accounts"] {
  const likely = meant.flatMap(({ served, among: [first] }) => (first ? [[served.name, first.name]] : []));
  return { ...Object.fromEntries(likely), ...bound };
}

/** What a preview says of the accounts that were named. */
export function describeMeant(meant: Meant[], bound: Actor["accounts"]): string[] {
  return meant.flatMap(({ served, accountWord, among }) => {
    if (!accountWord) return [];
    const { noun = "account" } = served.accountWording ?? {};
    const sure = bound[served.name] ?? (among.length === 1 ? among[0]?.name : undefined);
    if (sure) return `The ${noun} ${sure}.`;
    return `Your ${accountWord} ${noun}.${among.length > 1 ? " I'll ask which that is when you turn this on." : ""}`;
  });
}

/** The accounts that were bound before, but for those that the definition now has other words for. */
export function stillMeant(earlier: Bindings | null, { accounts: accountWords = {} }: Definition): Actor["accounts"] {
  const isKept = ([name]: [string, string]): boolean =>
    !accountWords[name] || accountWords[name] === earlier?.wishes?.[name];
  return Object.fromEntries(Object.entries(earlier?.accounts ?? {}).filter(isKept));
}
