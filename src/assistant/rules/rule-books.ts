import { offeredBy } from "../../engine/items/sorting.js";
import { hasPersonalRules, homeOfRules } from "../../learning/home.js";
import { workflowsHeldBy } from "../../store/people/workspaces.js";
import { type Bucket, type OwnRules, relabelRules } from "../../store/rules/rules.js";
import type { Tx } from "../../store/store.js";
import { getVersion } from "../../store/workflows/versions.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import { optionsIn } from "../../workflow/analysis/options.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import type { OfferedOption } from "../../workflow/asking/question.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import { bucketOf, type Definition } from "../../workflow/format/definition.js";
import type { Caller } from "../people/access.js";

/** A bucket of rules, with the workflows that follow it and what their gates offer. */
export interface RuleBook extends Bucket {
  workflows: { id: string; name: string }[];
  options: OfferedOption[];
  /** Only webhook entries reach it. */
  onlyWebhooks: boolean;
}

async function booksOf(tx: Tx, catalog: Catalog, workflows: Workflow[]): Promise<RuleBook[]> {
  const books = new Map<string, RuleBook>();
  for (const workflow of workflows.toReversed()) {
    const { id, name, liveVersion } = workflow;
    if (liveVersion === null) continue;
    const { definition } = await getVersion(tx, id, liveVersion);
    const nodes = outlineOf(definition).all;
    const options = nodes.flatMap((node) => (node.kind === "gate" ? offeredBy(node, catalog) : []));
    if (options.length === 0) continue;
    const home = await homeOfRules(tx, workflow, bucketOf(definition), hasPersonalRules(definition, catalog));
    const key = `${home.workspaceId} ${home.bucket}`;
    const book = books.get(key) ?? { ...home, workflows: [], options: [], onlyWebhooks: true };
    books.set(key, {
      ...home,
      workflows: [...book.workflows, { id, name }],
      options: [...new Map([...book.options, ...options].map((option) => [option.id, option])).values()],
      onlyWebhooks:
        book.onlyWebhooks && definition.trigger.type === "webhook" && !hasPersonalRules(definition, catalog),
    });
  }
  return [...books.values()];
}

/**
 * The buckets of the caller's own workflows that ask about items, whether they are on or off. A draft has none yet.
 * Where one key names both their mail rules and the workspace's, it means the mail rules.
 */
export async function ruleBooks(tx: Tx, catalog: Catalog, { user, workspaceId }: Caller): Promise<RuleBook[]> {
  const books = await booksOf(tx, catalog, await workflowsHeldBy(tx, { workspaceId, ownerId: user.id }));
  const own = new Set(books.filter((book) => book.workspaceId === user.workspaceId).map(({ bucket }) => bucket));
  return books.filter((book) => book.workspaceId === user.workspaceId || !own.has(book.bucket));
}

/** Someone's workflows that follow a bucket, in whichever workspace they are. */
export async function bookAt(
  tx: Tx,
  catalog: Catalog,
  home: Bucket & { ownerId: string },
): Promise<RuleBook | undefined> {
  const books = await booksOf(tx, catalog, await workflowsHeldBy(tx, { ownerId: home.ownerId }));
  return books.find(({ workspaceId, bucket }) => workspaceId === home.workspaceId && bucket === home.bucket);
}

/** The caller's own buckets that their workflows in a shared workspace follow: all of one about mail, and any likeness. */
export async function ownBucketsIn(tx: Tx, catalog: Catalog, { user, workspaceId }: Caller): Promise<OwnRules[]> {
  if (workspaceId === user.workspaceId) return [];
  const own: OwnRules[] = [];
  for (const { id, liveVersion } of await workflowsHeldBy(tx, { workspaceId, ownerId: user.id })) {
    const live = liveVersion === null ? undefined : await getVersion(tx, id, liveVersion);
    if (!live) continue;
    const home = { workspaceId: user.workspaceId, bucket: bucketOf(live.definition) };
    own.push(hasPersonalRules(live.definition, catalog) ? home : { ...home, field: "likeness" });
  }
  return own;
}

/** Rules about mail are personal, so a personal workspace's are followed by its owner's mail workflows in others too. */
export async function followersElsewhere(
  tx: Tx,
  catalog: Catalog,
  { user, workspaceId }: Caller,
): Promise<Definition[]> {
  if (workspaceId !== user.workspaceId) return [];
  const followers: Definition[] = [];
  for (const workflow of await workflowsHeldBy(tx, { ownerId: user.id })) {
    if (workflow.workspaceId === workspaceId || workflow.liveVersion === null) continue;
    followers.push((await getVersion(tx, workflow.id, workflow.liveVersion)).definition);
  }
  return followers.filter((definition) => hasPersonalRules(definition, catalog));
}

/** A rule picks an option by its id, so it takes the name that the option has in the version being turned on. */
export async function renameRules(tx: Tx, catalog: Catalog, workflow: Workflow, definition: Definition): Promise<void> {
  const options = optionsIn(definition);
  if (options.length === 0) return;
  const home = await homeOfRules(tx, workflow, bucketOf(definition), hasPersonalRules(definition, catalog));
  for (const option of options.toReversed()) await relabelRules(tx, home, option);
}
