import { called, count } from "../../../common/words.js";
import { getUser } from "../../../store/people/users.js";
import { countPending } from "../../../store/questions/gates.js";
import { countOutcomes, type ItemOutcome, listOutcomes, tallyOutcomes } from "../../../store/runs/outcomes.js";
import { getRun, type Run } from "../../../store/runs/runs.js";
import { countUndoable } from "../../../store/runs/undoing.js";
import { noticedFor } from "../../../store/runs/watched.js";
import type { Tx } from "../../../store/store.js";
import { getVersion } from "../../../store/workflows/versions.js";
import { describeCuts } from "../../../workflow/runs/skips.js";
import type { Block, Button, Card, Line } from "../../messages/card.js";
import { titleSpan } from "../../questions/cards/gate.js";
import { describeCounts, undoneIn } from "../summaries.js";
import { itemBlock, noticedBlock } from "./items.js";

const DETAILS_PAGE = 20;
const MAX_TITLES = 30;
const UNDONE = ["failed", "not answered", "left alone"];

function fillCounts(message: string, { counts }: Run): string {
  return message.replace(/\{(auto|interrupt|memory)_count\}/g, (_text, name: "auto" | "interrupt" | "memory") =>
    String(counts[name]),
  );
}

/** What the owner took back by hand since the last digest. Others are not told whose mail it was. */
function noticedLine(outcomes: ItemOutcome[], isPrivate: boolean): Line[] {
  const [first, ...others] = outcomes.flatMap(({ noticed }) => noticed ?? []);
  if (!first) return [];
  if (!isPrivate)
    return [`${count(outcomes.length, "earlier item was", "earlier items were")} corrected by hand: see Details.`];
  const more = others.length > 0 ? ` Details has ${count(others.length, "more correction")} that I noticed.` : "";
  return [`${first.what} ${first.lesson}${more}`];
}

/** Counts only, because a channel reads it. Titles appear only if the workflow says so. */
export async function digestCard(tx: Tx, runId: string): Promise<Card> {
  const run = await getRun(tx, runId);
  const { name, completion } = (await getVersion(tx, run.workflowId, run.version)).definition;
  const [pending, tally] = [await countPending(tx, runId), await tallyOutcomes(tx, runId)];
  const isPrivate = completion?.notify !== "sns" && !completion?.channel;
  const owner = isPrivate ? undefined : (await getUser(tx, run.ownerId)).name;
  const handled = describeCounts(run.counts, ["auto", "memory", "interrupt"], owner);
  const headline = completion?.message ? fillCounts(completion.message, run) : handled && `${handled}.`;
  const rest = describeCounts(run.counts, ["left", "failed", "expired"]);
  const state = [
    headline,
    rest && `${rest}.`,
    (await undoneIn(tx, run))?.sentence,
    pending > 0 && `${pending} waiting for an answer.`,
    (run.status === "failed" || run.status === "cancelled") && "The run stopped before it finished.",
  ].filter(Boolean);
  const text = [state.join(" ") || (run.finishedAt ? "Done." : "Under way."), ...describeCuts(run.skips)].join(" ");

  const actions = tally.filter(({ done }) => !UNDONE.includes(done)).map(({ done, amount }) => `${amount} ${done}`);
  const titles = completion?.show_titles ? await listOutcomes(tx, runId, MAX_TITLES) : [];
  const noticed = await noticedFor(tx, run);
  const block: Block = {
    lines: [
      [{ strong: name }],
      text,
      ...noticedLine(noticed, isPrivate),
      ...titles.map((outcome): Line => ["• ", titleSpan(outcome), `: ${outcome.done}`]),
    ],
    note: actions.join(" · ") || undefined,
    buttons: tally.length + noticed.length > 0 ? [{ label: "Details", press: { do: "details", run: runId } }] : [],
  };
  return { summary: `${called(name)}: ${text}`, blocks: [block] };
}

/** Every item of a run, what became of it and why. For its owner only. */
export async function outcomeBlocks(tx: Tx, run: Run, page = 0): Promise<Block[]> {
  const outcomes = await listOutcomes(tx, run.id, DETAILS_PAGE, page * DETAILS_PAGE);
  const left = (await countOutcomes(tx, run.id)) - (page + 1) * DETAILS_PAGE;
  const more = {
    lines: [`${count(left, "more item")}.`],
    buttons: [{ label: "Show more", press: { do: "details", run: run.id, page: page + 1 } }],
  };
  const { timezone } = await getUser(tx, run.ownerId);
  const blocks: Block[] = [];
  for (const outcome of outcomes) blocks.push(await itemBlock(tx, outcome, timezone));
  return [...blocks, ...(left > 0 ? [more] : [])];
}

/** "Undo this run" while any of it can be undone. */
export async function undoRunButtons(tx: Tx, { id, ownerId }: Run): Promise<Button[]> {
  const undoable = await countUndoable(tx, { ownerId, of: "runId", id });
  return undoable.length > 0 ? [{ label: "Undo this run", press: { do: "undo", of: "runId", id } }] : [];
}

export async function detailsCard(tx: Tx, run: Run, page: number): Promise<Card> {
  const noticed = page === 0 ? await noticedFor(tx, run) : [];
  const blocks = [...noticedBlock(noticed), ...(await outcomeBlocks(tx, run, page))];
  const summary = blocks.length > 0 ? "What happened to each item" : "That run's details have been deleted.";
  return { summary, blocks: [{ lines: [[{ strong: summary }]], buttons: await undoRunButtons(tx, run) }, ...blocks] };
}
