import { Refusal } from "../../common/errors.js";
import { count } from "../../common/words.js";
import { countFolded, listFolded } from "../../store/messages/folds.js";
import { type Message, noticeOf } from "../../store/messages/outbox.js";
import type { Store, Tx } from "../../store/store.js";
import { findWorkflows } from "../../store/workflows/workflows.js";
import type { Notice } from "../../workflow/runs/notices.js";
import type { Block, Button, Card } from "./card.js";

const PAGE_SIZE = 10;

async function describe(tx: Tx, sample: Notice, total: number): Promise<string> {
  if (sample.kind === "questions") return `${count(total, "card")} of questions`;
  if (sample.kind !== "text") return count(total, "report");
  const { workflowId } = sample;
  const name = workflowId && (await findWorkflows(tx, [workflowId])).get(workflowId)?.name;
  return `${count(total, "message")}${name ? ` from ${name}` : ""}`;
}

function pager(id: string, page: number, total: number): Block {
  const last = Math.ceil(total / PAGE_SIZE) - 1;
  const turns: [offered: boolean, label: string, to: number][] = [
    [page > 1, "First", 0],
    [page > 0, "Previous", page - 1],
    [page < last, "Next", page + 1],
    [page < last - 1, "Last", last],
  ];
  const showing = `${page * PAGE_SIZE + 1} to ${Math.min((page + 1) * PAGE_SIZE, total)} of ${total}`;
  return {
    lines: [`Showing ${showing}, oldest first.`],
    buttons: turns.flatMap(([offered, label, to]): Button[] =>
      offered ? [{ label, press: { do: "unfold", id, page: to } }] : [],
    ),
  };
}

/** What one of them was about may have been deleted since. */
export function unlessGone(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
}

/** A flood of like messages as one card. Each appears whole, with its own buttons. */
export async function foldedCard(
  store: Store,
  { id, page: asked }: Notice & { kind: "folded" },
  render: (message: Message) => Promise<Card | undefined>,
): Promise<Card | undefined> {
  const { total, page, messages, first, what } = await store.tx(async (tx) => {
    const total = await countFolded(tx, id);
    const page = Math.max(Math.min(asked, Math.ceil(total / PAGE_SIZE) - 1), 0);
    const messages = await listFolded(tx, id, PAGE_SIZE, page * PAGE_SIZE);
    const first = messages[0] && noticeOf(tx.vault, messages[0]);
    return { total, page, messages, first, what: first && (await describe(tx, first, total)) };
  });
  if (!what) return undefined;
  const summary = `${what}, gathered here because so many came at once.`;
  const buttons = first?.kind === "questions" ? [{ label: "Show what is open", press: { do: "waiting" } }] : [];
  const cards = await Promise.all(messages.map((message) => render(message).catch(unlessGone)));
  return {
    summary,
    blocks: [
      { lines: [[{ strong: summary }]], buttons },
      ...cards.flatMap((card) => card?.blocks ?? []),
      ...(total > PAGE_SIZE ? [pager(id, page, total)] : []),
    ],
  };
}
