import type { JsonObject } from "../../../common/json.js";
import { capitalize, count } from "../../../common/words.js";
import { describeRule } from "../../../learning/wording.js";
import { describeInstant } from "../../../schedule/wording.js";
import type { User } from "../../../store/people/users.js";
import type { Grant } from "../../../store/rules/grants.js";
import type { Rule } from "../../../store/rules/rules.js";
import type { Tx } from "../../../store/store.js";
import { findWorkflow } from "../../../store/workflows/workflows.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import { type Block, type Button, type Card, plainCard } from "../../messages/card.js";
import type { Caller } from "../../people/access.js";
import { moreBlock, PAGE } from "../../workflows/cards/lists.js";
import { describeGrant, isGrant, rulesSeenBy } from "../grants.js";

function describeUse({ hits }: { hits: number }): string {
  return hits === 0 ? "Not used yet." : `Used ${hits === 1 ? "once" : count(hits, "time")}.`;
}

async function ruleBlock(tx: Tx, rule: Rule, saved: string, view: JsonObject): Promise<Block> {
  // A bucket that no key names is one workflow's own.
  const workflow = await findWorkflow(tx, rule.workspaceId, rule.bucket);
  const { id, value: about, hits, gateId } = rule;
  const undo: Button = { label: "Undo what it did", about, press: { do: "undo", of: "ruleId", id } };
  const isLikeness = rule.field === "likeness";
  const origin = isLikeness ? "Accepted" : gateId === null ? "Set" : "Learned";
  const limit = isLikeness ? " It acts only when sure, and when no other rule applies." : "";
  return {
    lines: [`${capitalize(describeRule(rule))}.`],
    note: `${origin} ${saved}${workflow ? `, for ${workflow.name}` : ""}. ${describeUse(rule)}${limit}`,
    buttons: [{ label: "Forget", about, press: { do: "forget", rule: id, ...view } }, ...(hits > 0 ? [undo] : [])],
  };
}

async function grantBlock(tx: Tx, grant: Grant, ends: string, view: JsonObject): Promise<Block> {
  return {
    lines: [`${await describeGrant(tx, grant)}.`],
    note: `Ends ${ends}, or when the step changes. ${describeUse(grant)}`,
    buttons: [{ label: "Stop allowing", about: grant.wording, press: { do: "revoke", grant: grant.id, ...view } }],
  };
}

/** The rows of a list of rules. `view` names the list that a removal refreshes. */
export async function ruleBlocks(
  tx: Tx,
  user: User,
  entries: (Rule | Grant)[],
  view: JsonObject = {},
): Promise<Block[]> {
  const when = (at: number): string => describeInstant(at, user.timezone, tx.now);
  const blocks: Block[] = [];
  for (const entry of entries) {
    blocks.push(
      isGrant(entry)
        ? await grantBlock(tx, entry, when(entry.expiresAt), view)
        : await ruleBlock(tx, entry, when(entry.createdAt), view),
    );
  }
  return blocks;
}

export async function rulesCard(tx: Tx, catalog: Catalog, caller: Caller, cursor?: string): Promise<Card> {
  const { items, total, nextCursor } = await rulesSeenBy(tx, catalog, caller, { limit: PAGE, cursor });
  if (total === 0) return plainCard("You have no rules yet. I learn them from your answers.");
  const summary = `You have ${count(total, "rule")}.`;
  const blocks = await ruleBlocks(tx, caller.user, items, { view: "rules", ...(cursor && { cursor }) });
  return { summary, blocks: [{ lines: [[{ strong: summary }]] }, ...blocks, ...moreBlock("rules", nextCursor)] };
}
