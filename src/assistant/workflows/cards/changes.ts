import { count, quote } from "../../../common/words.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { type Change, describeChange, diffDefinitions } from "../../../workflow/preview/diff.js";
import { upcomingRuns } from "../../../workflow/preview/index.js";
import type { Context } from "../../context.js";
import { type Block, bullets } from "../../messages/card.js";
import { namedBlocks, namerFor, type Owner, surroundingsOf } from "../../messages/slack-names.js";
import { describeMeant, meantIn } from "../readiness/named-accounts.js";
import { blockersShown } from "../readiness/readiness.js";
import { describeTime, type Notes, type PlanNotes, zoneLabel } from "./preview.js";

const MAX_CHANGES = 60;

/** What differs between two versions, with people and channels by name. */
export async function changesBetween(
  context: Context,
  before: Definition,
  after: Definition,
  owner: Owner,
): Promise<Change[]> {
  const changes = diffDefinitions(
    before,
    after,
    context.catalog,
    await surroundingsOf(context, [before, after], owner),
  );
  const name = await namerFor(context, changes.map(describeChange).join("\n"), owner);
  return changes.map(({ part, before, after }) => ({
    part,
    before: before && name(before),
    after: after && name(after),
  }));
}

export async function changeBlocks(
  context: Context,
  before: Definition,
  after: Definition,
  { owner }: Actor,
): Promise<Block[]> {
  const lines = (await changesBetween(context, before, after, owner)).map(describeChange);
  const more = lines.length > MAX_CHANGES ? [`And ${count(lines.length - MAX_CHANGES, "more change")}.`] : [];
  return bullets("What changes", [...lines.slice(0, MAX_CHANGES), ...more]);
}

/** What stands in for the whole preview when its owner already agreed to the rest. */
export async function consequenceBlocks(
  context: Context,
  definition: Definition,
  actor: Actor,
  notes: PlanNotes & Notes,
): Promise<Block[]> {
  const now = context.now();
  const next = (notes.isIdle ? [] : upcomingRuns(definition, now, 3)).map((at) => describeTime(at, definition, now));
  const blockers = (await blockersShown(context, definition, actor, notes.isIdle)).map(({ message }) => message);
  const uses = describeMeant(await meantIn(context, definition, actor.owner.id), actor.accounts);
  const blocks: Block[] = [
    ...(uses.length > 0 ? [{ lines: [[{ strong: "Uses:" }, ` ${uses.join(" ")}`]] }] : []),
    ...(next.length > 0
      ? [{ lines: [`Next: ${next.join("; ")}${zoneLabel(definition, actor.owner.timezone)}.`] }]
      : []),
    ...bullets("I assumed", notes.assumptions),
    ...bullets(
      "Not understood, so left out",
      notes.notUnderstood.map((words) => quote(words, 300)),
    ),
    ...bullets("Before it can run", [...new Set(blockers)]),
  ];
  return namedBlocks(context, blocks, actor.owner);
}
