import { count, listOf, oneLine } from "../../../common/words.js";
import type { User } from "../../../store/people/users.js";
import type { Gate } from "../../../store/questions/gates.js";
import { countFor, gatesById, lastExpired } from "../../../store/questions/waiting.js";
import type { Tx } from "../../../store/store.js";
import { findWorkflows } from "../../../store/workflows/workflows.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Notice } from "../../../workflow/runs/notices.js";
import { type Block, type Card, type Line, plainCard } from "../../messages/card.js";
import { gateBlock, titleSpan } from "./gate.js";

const MAX_EXPIRED_SHOWN = 5;
const MAX_OLDER_SHOWN = 3;
const SHOW_OPEN = { label: "Show what is open", press: { do: "waiting" } };

async function sourcesOf(tx: Tx, gates: Gate[]): Promise<string> {
  const workflows = await findWorkflows(
    tx,
    gates.map(({ workflowId }) => workflowId),
  );
  return listOf([...workflows.values()].map(({ name }) => name));
}

function titleLine({ question: { item, message } }: Gate): Line {
  return ["• ", item ? titleSpan(item) : oneLine(message, 150)];
}

/** Short, so that it fits under a page of new questions. */
function olderCard(open: Gate[], others: number): Card {
  if (open.length + others === 0) return plainCard("The older questions are settled.");
  const total = open.length + others;
  const summary = `Reminder: ${count(total, "older question")} ${total === 1 ? "is" : "are"} still waiting.`;
  const lines: Line[] = [[{ strong: summary }], ...open.slice(0, MAX_OLDER_SHOWN).map(titleLine)];
  const note = others > 0 ? `That counts ${others} that had no answer when I sent this.` : undefined;
  return { summary, blocks: [{ lines, note, buttons: [SHOW_OPEN] }] };
}

/** A reminder or a catch-up card. It keeps the questions that it was sent with, each as it now stands. */
export async function waitingCard(tx: Tx, catalog: Catalog, notice: Notice & { kind: "waiting" }): Promise<Card> {
  const { occasion, others } = notice;
  const gates = await gatesById(tx, notice.gates);
  const open = gates.filter(({ status }) => status === "pending");
  if (occasion === "run") return olderCard(open, others);
  const lead = occasion === "return" ? "Welcome back. " : "Reminder: ";
  const settled = gates.length > 0 ? "These are all settled." : "Nothing is waiting for you.";
  const summary =
    open.length > 0
      ? `${lead}${count(open.length + others, "question")} waiting for you, from ${await sourcesOf(tx, open)}.`
      : `${occasion === "return" ? lead : ""}${settled}`;
  const blocks: Block[] = [{ lines: [[{ strong: summary }]] }];
  for (const gate of gates) blocks.push(await gateBlock(tx, gate, catalog));
  if (others > 0) {
    const lines = [`${count(others, "more question")} had no answer when I sent this.`];
    blocks.push({ lines, buttons: [SHOW_OPEN] });
  }
  return { summary, blocks };
}

/** Adds the questions that ran out of time to a list of open ones. */
export async function withExpired(tx: Tx, user: User, card: Card): Promise<Card> {
  const latest = await lastExpired(tx, user, MAX_EXPIRED_SHOWN);
  if (latest.length === 0) return card;
  const total = await countFor(tx, user, "expired");
  const heading = `${count(total, "question")} expired with no answer, so I did nothing${total > latest.length ? ". The latest" : ""}:`;
  const lines = latest.map(titleLine);
  return { ...card, blocks: card.blocks.toSpliced(1, 0, { lines: [heading, ...lines] }) };
}
