import type { JsonObject } from "../../../common/json.js";
import { capitalize, count } from "../../../common/words.js";
import { describeRule } from "../../../learning/wording.js";
import { describeInstant } from "../../../schedule/wording.js";
import type { User } from "../../../store/people/users.js";
import type { Grant } from "../../../store/rules/grants.js";
import { learnersOf } from "../../../store/rules/learners.js";
import { type Rule, sourceOfRule } from "../../../store/rules/rules.js";
import type { Tx } from "../../../store/store.js";
import { findWorkflow } from "../../../store/workflows/workflows.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import { type Block, type Button, type Card, plainCard } from "../../messages/card.js";
import type { Caller } from "../../people/access.js";
import { moreBlock, PAGE } from "../../workflows/cards/lists.js";
import { describeGrant, isGrant, rulesSeenBy } from "../grants.js";

const ORIGINS = { answer: "Learned", conduct: "Learned", statement: "Set", offer: "Accepted" };

function describeUse({ hits }: { hits: number }): string {
  return hits === 0 ? "Not used yet." : `Used ${hits === 1 ? "once" : count(hits, "time")}.`;
}

async function ruleBlock(tx: Tx, rule: Rule, saved: string, view: JsonObject): Promise<Block> {
  // A bucket that no key names is one workflow's own.
  const workflow = await findWorkflow(tx, rule.workspaceId, rule.bucket);
  const { id, value: about, hits } = rule;
  const undo: Button = { label: "Undo what it did", about, press: { do: "undo", of: "ruleId", id } };
  const isLikeness = rule.field === "likeness";
  const origin = ORIGINS[sourceOfRule(rule)];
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

/** A learner suggests long before it has a rule, so it needs a row of its own to be forgotten by. */
export async function wordsBlocks(tx: Tx, user: User): Promise<Block[]> {
  if ((await learnersOf(tx, user.id)).length === 0) return [];
  const buttons = [{ label: "Forget the words", press: { do: "forget_words" } }];
  return [{ lines: ["I also learn from the words in the items that you answer, to suggest answers."], buttons }];
}

export async function rulesCard(tx: Tx, catalog: Catalog, caller: Caller, cursor?: string): Promise<Card> {
  const { items, total, nextCursor } = await rulesSeenBy(tx, catalog, caller, { limit: PAGE, cursor });
  const words = cursor ? [] : await wordsBlocks(tx, caller.user);
  if (total === 0) {
    const none = plainCard("You have no rules yet. I learn them from your answers.");
    return { ...none, blocks: [...none.blocks, ...words] };
  }
  const summary = `You have ${count(total, "rule")}.`;
  const blocks = await ruleBlocks(tx, caller.user, items, { view: "rules", ...(cursor && { cursor }) });
  return {
    summary,
    blocks: [{ lines: [[{ strong: summary }]] }, ...blocks, ...moreBlock("rules", nextCursor), ...words],
  };
}
