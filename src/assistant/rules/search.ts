import { searchable } from "../../common/searchable.js";
import { describeRule } from "../../learning/wording.js";
import { type Page, type PageRequest, toPage } from "../../store/queries.js";
import type { Grant } from "../../store/rules/grants.js";
import type { Rule } from "../../store/rules/rules.js";
import type { Tx } from "../../store/store.js";
import { findWorkflow } from "../../store/workflows/workflows.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import type { Caller } from "../people/access.js";
import { describeGrant, isGrant, rulesSeenBy } from "./grants.js";

const READ_AT_ONCE = 2000;

/** Rules whose wording or workflow holds every word. The wording is not stored, so all of them are read. */
export async function rulesMatching(
  tx: Tx,
  catalog: Catalog,
  caller: Caller,
  request: PageRequest & { q: string },
): Promise<Page<Rule | Grant>> {
  const words = [...new Set(searchable(request.q).match(/[^\s"“”]+/g))];
  if (words.length === 0) return rulesSeenBy(tx, catalog, caller, request);
  const names = new Map<string, string>();
  const textOf = async (entry: Rule | Grant): Promise<string> => {
    if (isGrant(entry)) return describeGrant(tx, entry);
    const { workspaceId, bucket } = entry;
    const home = `${workspaceId}/${bucket}`;
    if (!names.has(home)) names.set(home, (await findWorkflow(tx, workspaceId, bucket))?.name ?? "");
    return `${describeRule(entry)} ${names.get(home)}`;
  };
  const found: (Rule | Grant)[] = [];
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await rulesSeenBy(tx, catalog, caller, { limit: READ_AT_ONCE, cursor });
    for (const entry of items) {
      const text = searchable(await textOf(entry));
      if (words.every((word) => text.includes(word))) found.push(entry);
    }
    cursor = nextCursor ?? undefined;
  } while (cursor);
  return toPage(
    found.filter(({ id }) => !request.cursor || id < request.cursor),
    request,
    found.length,
  );
}
