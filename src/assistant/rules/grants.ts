import { Refusal } from "../../common/errors.js";
import { audit } from "../../store/people/audit.js";
import type { User } from "../../store/people/users.js";
import type { Page, PageRequest } from "../../store/queries.js";
import type { Gate } from "../../store/questions/gates.js";
import { endGrant, findGrant, type Grant, listGrants } from "../../store/rules/grants.js";
import { listRules, type Rule } from "../../store/rules/rules.js";
import type { Tx } from "../../store/store.js";
import { findVersion } from "../../store/workflows/versions.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { type GrantOffer, hasFingerprint } from "../../workflow/asking/grant.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import { type Caller, mayUse } from "../people/access.js";
import { ownBucketsIn } from "./rule-books.js";

/** What this person may always allow from this approval. Refuses when that is nothing. */
export async function allowable(tx: Tx, user: User, gate: Gate): Promise<GrantOffer> {
  const { grant } = gate.question;
  if (!grant) throw new Refusal("invalid", "This step has to ask every time. You can approve just this one.");
  if (gate.ownerId !== user.id) {
    throw new Refusal("forbidden", "Only the workflow's owner can always allow this. You can approve just this one.");
  }
  const { liveVersion } = await getWorkflow(tx, gate.workflowId);
  const live = await findVersion(tx, gate.workflowId, liveVersion ?? 0);
  if (live && hasFingerprint(live.definition, grant.fingerprint)) return grant;
  throw new Refusal(
    "conflict",
    "This question is not from the step as it is turned on now. You can approve just this one.",
  );
}

/** Undefined when no grant in force has this id. */
export async function grantFor(tx: Tx, user: User, id: string): Promise<Grant | undefined> {
  const grant = await findGrant(tx, id);
  if (grant && !mayUse(user, grant)) throw new Refusal("forbidden", "Only this rule's owner can remove it.");
  return grant;
}

export async function revokeGrant(tx: Tx, user: User, id: string): Promise<Grant | undefined> {
  const grant = await grantFor(tx, user, id);
  if (!grant) return undefined;
  await endGrant(tx, grant);
  await audit(tx, user, grant.workspaceId, "rule", "removed an “Always allow” rule");
  return grant;
}

export function isGrant(entry: object): entry is Grant {
  return "fingerprint" in entry;
}

/** The workspace's rules, with the caller's own mail rules and grants there, newest first. A bucket has no grants. */
export async function rulesSeenBy(
  tx: Tx,
  catalog: Catalog,
  caller: Caller,
  request: PageRequest & { bucket?: string | undefined },
): Promise<Page<Rule | Grant>> {
  const { workspaceId, user } = caller;
  const rules = await listRules(tx, workspaceId, { ...request, own: await ownBucketsIn(tx, catalog, caller) });
  if (request.bucket) return rules;
  const grants = await listGrants(tx, { workspaceId, ownerId: user.id }, request);
  const both = [...rules.items, ...grants.items].sort((a, b) => (a.id < b.id ? 1 : -1));
  const items = both.slice(0, request.limit);
  const more = both.length > items.length || rules.nextCursor !== null || grants.nextCursor !== null;
  return { items, total: rules.total + grants.total, nextCursor: more ? (items.at(-1)?.id ?? null) : null };
}

export async function describeGrant(tx: Tx, { workflowId, wording }: Grant): Promise<string> {
  return `Always allow ${(await getWorkflow(tx, workflowId)).name} to ${wording}`;
}
