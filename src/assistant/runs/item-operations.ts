import { z } from "zod";
import { Refusal } from "../../common/errors.js";
import { instant, instantSchema } from "../../common/instant.js";
import type { User } from "../../store/people/users.js";
import { findRule } from "../../store/rules/rules.js";
import { type ItemOutcome, pageOutcomes } from "../../store/runs/outcomes.js";
import type { Selection } from "../../store/runs/undoing.js";
import { countLasting, countUndoable, newestOf, totalOf } from "../../store/runs/undoing.js";
import { questionsByWeek } from "../../store/runs/weeks.js";
import type { Tx } from "../../store/store.js";
import { listOfSchema, pageQuery, toListing, wholePage } from "../listing.js";
import { lineText } from "../messages/card.js";
import { operation, presentedOperation } from "../operation.js";
import { may } from "../people/rights.js";
import { anyone, checking, members, ofRun } from "../people/who.js";
import { undoLines } from "./cards/corrections.js";
import {
  adviceFor,
  correctItem,
  followCorrection,
  optionsFor,
  outcomeFor,
  selectionFor,
  startUndo,
} from "./correcting.js";
import { explain, findItems } from "./explaining.js";
import { oneRun } from "./operations.js";

const itemSchema = z.object({
  id: z.string(),
  run_id: z.string(),
  item_id: z.string().describe("The id that its own service knows it by."),
  title: z.string(),
  sender: z.string(),
  url: z.string().nullable(),
  disposition: z.string(),
  done: z.string(),
  why: z.string(),
  decided_by: z.enum(["owner", "rule", "signal", "model", "person", "unsure"]),
  confidence: z.number().nullable(),
  rule_id: z.string().nullable().describe("The rule may have been forgotten since."),
  undo: z
    .enum(["possible", "queued", "done", "kept", "failed"])
    .nullable()
    .describe("Null when nothing can be taken back, and kept when something was changed since."),
  corrected_to: z.string().nullable(),
  problem: z.string().nullable().describe("Why the last undo or correction failed."),
  created_at: instantSchema,
});

function itemView(tx: Tx, user: User, outcome: ItemOutcome): z.infer<typeof itemSchema> {
  const { id, title, sender, url, disposition, done, basis, undo, problem } = outcome;
  return {
    id,
    run_id: outcome.runId,
    item_id: outcome.itemId,
    title,
    sender,
    url,
    disposition,
    done,
    why: explain(outcome, user.timezone, tx.now),
    decided_by: basis.by,
    confidence: basis.confidence ?? null,
    rule_id: outcome.ruleId,
    undo,
    corrected_to: outcome.correctedTo,
    problem,
    created_at: instant(outcome.createdAt),
  };
}

const undoInput = z.object({ id: z.string(), dry_run: z.boolean().optional().describe("Only count.") });
const undoSchema = z.object({ run_id: z.string().nullable(), undoable: z.int(), not_undoable: z.int() });

async function undoAll(
  tx: Tx,
  user: User,
  selection: Selection,
  onlyCount = false,
): Promise<z.infer<typeof undoSchema>> {
  const undoable = totalOf(await countUndoable(tx, selection));
  const started = onlyCount || undoable === 0 ? undefined : await startUndo(tx, user, selection);
  return { run_id: started?.run.id ?? null, undoable, not_undoable: totalOf(await countLasting(tx, selection)) };
}

export const listRunItems = operation({
  name: "list_run_items",
  summary: "Lists what a run did with each item, and why.",
  input: oneRun.extend(pageQuery),
  result: listOfSchema(itemSchema),
  who: ofRun("own"),
  forAssistants: "reads",
  run: ({ context, caller, input }) =>
    context.store.tx(async (tx) =>
      toListing(await pageOutcomes(tx, input.id, input), (outcome) => itemView(tx, caller.user, outcome)),
    ),
});

export const searchItems = operation({
  name: "search_items",
  summary: "Finds your handled items by sender, name, domain or title words, newest first.",
  input: z.object({ ...pageQuery, q: z.string().max(300).default("") }),
  result: listOfSchema(itemSchema),
  who: anyone,
  run: ({ context, caller, input: { q, ...page } }) =>
    context.store.tx(async (tx) =>
      toListing(await findItems(tx, caller, q, page), (outcome) => itemView(tx, caller.user, outcome)),
    ),
});

export const markItemWrong = presentedOperation({
  name: "mark_item_wrong",
  summary: "Undoes what was done with an item. With an option, does that instead and corrects the rule.",
  input: z.object({
    id: z.string(),
    option: z.string().max(200).optional().describe("What was right: an option's id or label."),
  }),
  result: z.object({
    item: itemSchema,
    message: z.string(),
    options: z.array(z.object({ id: z.string(), label: z.string() })),
    rule_id: z.string().nullable().describe("The rule as it is now."),
    run_id: z.string().nullable().describe("The run that carries it out. Null when there was nothing new to do."),
  }),
  who: checking("own", (tx, { user }, { id }: { id: string }) => outcomeFor(tx, user, id)),
  act: ({ context, caller, input }) => correctItem(context, caller.user, input.id, input.option),
  async present(corrected, { context, caller }) {
    const { store, catalog } = context;
    const { outcome, lesson, ruleId, runId } = await followCorrection(context, caller.user, corrected);
    return store.tx(async (tx) => ({
      item: itemView(tx, caller.user, outcome),
      message: [...undoLines(catalog, outcome).map(lineText), lesson, await adviceFor(tx, outcome)]
        .filter(Boolean)
        .join(" "),
      options: (await optionsFor(tx, catalog, outcome)).map(({ id, label }) => ({ id, label })),
      rule_id: ruleId ?? null,
      run_id: runId ?? null,
    }));
  },
});

export const undoRun = operation({
  name: "undo_run",
  summary: "Undoes what a run did, in the background.",
  input: undoInput,
  result: undoSchema,
  who: ofRun("own"),
  run: ({ context, caller: { user }, input }) =>
    context.store.tx(async (tx) => undoAll(tx, user, await selectionFor(tx, user, "runId", input.id), input.dry_run)),
});

export const undoRule = operation({
  name: "undo_rule",
  summary: "Undoes what a rule did, in the background. The rule stays.",
  input: undoInput,
  result: undoSchema,
  who: checking("see", async (tx, { user }, { id }: { id: string }) => {
    const selection = await selectionFor(tx, user, "ruleId", id);
    const rule = await findRule(tx, id);
    if ((await newestOf(tx, selection)) || (rule && may(user, "see", rule))) return selection;
    throw new Refusal("not_found", "There is no such rule.");
  }),
  run: ({ context, caller, target, input }) =>
    context.store.tx((tx) => undoAll(tx, caller.user, target, input.dry_run)),
});

export const listWeeks = operation({
  name: "list_weeks",
  summary: "Lists items and questions by week, oldest first.",
  input: z.object({ weeks: z.coerce.number().int().min(1).max(520).default(12) }),
  result: listOfSchema(
    z.object({ starts_at: instantSchema, items: z.int(), questions: z.int(), questions_per_100: z.number() }),
  ),
  who: members,
  run: async ({ context, caller, input }) =>
    toListing(
      wholePage(await context.store.tx((tx) => questionsByWeek(tx, caller.workspaceId, input.weeks))),
      ({ startsAt, items, questions, questionsPer100 }) => ({
        starts_at: instant(startsAt),
        items,
        questions,
        questions_per_100: questionsPer100,
      }),
    ),
});
