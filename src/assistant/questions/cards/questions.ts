import type { JsonObject } from "../../../common/json.js";
import { called, count, oneLine } from "../../../common/words.js";
import type { User } from "../../../store/people/users.js";
import {
  anyOnCard,
  countOpenIn,
  countOpenOnCard,
  lastAlike,
  nextOpenPlace,
} from "../../../store/questions/gate-groups.js";
import { countPlaces, groupKeyOf } from "../../../store/questions/gate-places.js";
import { findGate, type Gate, listGates } from "../../../store/questions/gates.js";
import type { Tx } from "../../../store/store.js";
import { findWorkflows, getWorkflow } from "../../../store/workflows/workflows.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import { type Block, type Button, bullets, type Card, plainCard } from "../../messages/card.js";
import { mayAnswer } from "../../people/access.js";
import { gateBlock } from "./gate.js";
import { groupAt, groupBlock, roughly } from "./gate-group.js";

/** Keeps a card readable, and well inside Slack's 50 blocks. */
export const PAGE_SIZE = 10;

/** How far a list of what is waiting looks for questions that are not alike. */
const MAX_SCANNED = 100;

/** Makes a block's buttons refresh the list that it is in. Those that open something else leave the list alone. */
export function inView(block: Block, view: JsonObject): Block {
  const refresh = (button: Button): Button =>
    ["aside", "edit", "reject"].includes(button.press.do) ? button : { ...button, press: { ...button.press, ...view } };
  return { ...block, buttons: block.buttons?.map(refresh) };
}

function numbered({ lines: [first = "", ...rest], ...block }: Block, place: number): Block {
  return { ...block, lines: [[`${place + 1}. `, ...(typeof first === "string" ? [first] : first)], ...rest] };
}

async function pager(tx: Tx, batch: string, page: number, total: number): Promise<Block> {
  const start = page * PAGE_SIZE;
  const end = Math.min(start + PAGE_SIZE, total);
  const turn = (label: string, to: number): Button => ({ label, press: { do: "page", batch, page: to } });
  const buttons = [...(page > 0 ? [turn("Previous", page - 1)] : []), ...(end < total ? [turn("Next", page + 1)] : [])];
  const showing = `Showing ${start + 1} to ${end} of ${total}.`;
  const open = (await nextOpenPlace(tx, batch, start - 1)) ?? (await nextOpenPlace(tx, batch));
  if (open === undefined || (open >= start && open < end)) return { lines: [showing], buttons };
  const onward: Button = { ...turn("Next open questions", Math.floor(open / PAGE_SIZE)), style: "primary" };
  return { lines: [`${showing} This page is done, and number ${open + 1} is waiting.`], buttons: [onward, ...buttons] };
}

/** A card's questions as one message. Items keep their places, so a button never moves under the pointer. */
export async function questionsCard(tx: Tx, catalog: Catalog, batch: string, page = 0): Promise<Card | undefined> {
  const first = await anyOnCard(tx, batch);
  if (!first) return undefined;
  const { name } = await getWorkflow(tx, first.workflowId);
  const [total, open] = [await countPlaces(tx, batch), await countOpenOnCard(tx, batch)];
  if (page * PAGE_SIZE >= total) return undefined;
  const summary =
    open > 0 ? `${called(name)} has ${roughly(open, "question")} for you.` : `${called(name)}: nothing left to answer.`;

  const blocks: Block[] = [{ lines: [[{ strong: summary }]] }];
  for (let place = page * PAGE_SIZE; place < Math.min((page + 1) * PAGE_SIZE, total); place += 1) {
    const block = await groupBlock(tx, { batch, place }, catalog);
    if (block) blocks.push(total > 1 ? numbered(block, place) : block);
  }
  return { summary, blocks: total > PAGE_SIZE ? [...blocks, await pager(tx, batch, page, total)] : blocks };
}

/** A question with the later ones like it, from any run, and how many of them are open. */
async function withAlike(tx: Tx, gate: Gate, catalog: Catalog, user: User): Promise<{ block: Block; open: number }> {
  const isOpen = gate.status === "pending";
  const group = isOpen ? groupAt(gate, await lastAlike(tx, gate), user) : undefined;
  const block = group && (await groupBlock(tx, group, catalog));
  if (group && block) return { block, open: await countOpenIn(tx, group) };
  return { block: await gateBlock(tx, gate, catalog, { viewer: user.id }), open: Number(isOpen) };
}

const NOTHING_WAITING = "Nothing is waiting for you.";

async function waitingFor(tx: Tx, user: User): Promise<{ gates: Gate[]; total: number; summary: string }> {
  const { items, total } = await listGates(tx, user, { status: "pending", limit: MAX_SCANNED });
  const keys = items.map(groupKeyOf);
  const gates = items.filter((gate, index) => keys.indexOf(groupKeyOf(gate)) === index).slice(0, PAGE_SIZE);
  const workflows = await findWorkflows(
    tx,
    gates.map(({ workflowId }) => workflowId),
  );
  const names = [...workflows.values()].map(({ name }) => name).join(", ");
  const summary = total > 0 ? `${count(total, "question")} waiting for you, from ${names}.` : NOTHING_WAITING;
  return { gates, total, summary };
}

export async function gatesAmong(tx: Tx, user: User, ids: string[]): Promise<Gate[]> {
  const gates: Gate[] = [];
  for (const id of ids.slice(0, PAGE_SIZE)) {
    const gate = await findGate(tx, id);
    if (gate && mayAnswer(user, gate)) gates.push(gate);
  }
  return gates;
}

/**
 * What a person can answer now, oldest first. Its buttons carry the questions shown as `cursor`, so that an answered
 * one keeps its place, and a second click cannot land on the question after it.
 */
export async function pendingCard(tx: Tx, catalog: Catalog, user: User, cursor?: string): Promise<Card> {
  const { gates: oldest, total, summary } = await waitingFor(tx, user);
  const gates = cursor ? await gatesAmong(tx, user, cursor.split(" ")) : oldest;
  if (gates.length === 0 && total === 0) return plainCard(summary);

  const view = { view: "pending", cursor: gates.map(({ id }) => id).join(" ") };
  const blocks: Block[] = [];
  let open = 0;
  for (const gate of gates) {
    const shown = await withAlike(tx, gate, catalog, user);
    blocks.push(inView(shown.block, view));
    open += shown.open;
  }
  const isFull = gates.length > 0 && gates.every(({ status }) => status === "pending");
  const more: Block = {
    lines: [`${count(total - open, "more question")} after these.`],
    buttons: isFull ? [] : [{ label: "Show more", press: { do: "more", view: "pending" } }],
  };
  return { summary, blocks: [{ lines: [[{ strong: summary }]] }, ...blocks, ...(total > open ? [more] : [])] };
}

/** After an answer, the rest need no second listing. */
export async function followingQuestionCard(tx: Tx, catalog: Catalog, user: User): Promise<Card> {
  const { gates, summary } = await waitingFor(tx, user);
  const [first] = gates;
  if (!first) return plainCard(summary);
  const { block } = await withAlike(tx, first, catalog, user);
  return { summary, blocks: [{ lines: [[{ strong: summary }]] }, block] };
}

/** Where choices are typed, one question at a time has buttons. */
export async function nextQuestionCard(tx: Tx, catalog: Catalog, user: User): Promise<Card> {
  const { gates, total, summary } = await waitingFor(tx, user);
  const [first, ...rest] = gates;
  if (!first) return plainCard(summary);
  const later = rest.map(({ question }) => oneLine(question.item?.title ?? question.message, 100));
  const { block, open } = await withAlike(tx, first, catalog, user);
  const unlisted = total - open - rest.length;
  const more = unlisted > 0 ? [{ lines: [`${unlisted} more will follow as you answer.`] }] : [];
  const heading = { lines: [[{ strong: summary }]] };
  return { summary, blocks: [heading, ...bullets("Coming up", later), ...more, block] };
}
