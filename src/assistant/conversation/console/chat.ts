import { findConversation, saveConversation } from "../../../store/messages/conversations.js";
import type { Tx } from "../../../store/store.js";
import type { Notice } from "../../../workflow/runs/notices.js";
import type { Context } from "../../context.js";
import { buttonsOf, type Card, type Form, type Press } from "../../messages/card.js";
import { renderNotice } from "../../messages/notices.js";
import type { Caller } from "../../people/access.js";
import { assertShortEnough } from "../../workflows/talk/planning.js";
import { hear } from "../hear.js";
import { localMessages } from "../local-chat.js";
import { asChoices, beginTurn, saveTurn } from "../memory.js";
import { politely } from "../politely.js";
import { handlePress } from "../presses.js";
import { type Reply, Turn } from "../turn.js";
import { ARRIVALS_SHOWN } from "./news.js";

const MAX_EXCHANGES = 40;

/** Whether it was pressed on a list that has a page of its own, which draws that list itself. */
export function isOnPageList({ view }: Press): boolean {
  return view === "pending" || view === "rules";
}

/** It has buttons, forms and cards that keep up to date, as Slack does, but its commands need no slash. */
class ConsoleTurn extends Turn {
  override get isLocal(): boolean {
    return false;
  }

  override get timezone(): string {
    return this.caller.user.timezone;
  }

  override get commandPrefix(): string {
    return "";
  }

  override get showsProgress(): boolean {
    return true;
  }

  override showStarted(runId: string): void {
    this.runIds.push(runId);
    this.replies.push({ notice: { kind: "progress", runId } });
  }
}

/** Outside the conversation, a card that has been answered leaves the page. */
class PageTurn extends ConsoleTurn {
  override get cardShowsOutcome(): boolean {
    return false;
  }
}

interface Exchange {
  id: string;
  said?: string | undefined;
  notices: Notice[];
}

/** What is shown once, and kept nowhere. */
export interface Passing {
  cards: Card[];
  form?: Form | undefined;
}

export interface TranscriptEntry {
  id: string;
  said?: string | undefined;
  cards: Card[];
}

export async function beginInConsole(context: Context, caller: Caller, topic: string): Promise<Turn> {
  const conversationId = `console:${topic}:${caller.workspaceId}`;
  const { place, memory } = await beginTurn(context, caller, { conversationId, replyTo: { target: "local" } });
  return new (topic === "chat" ? ConsoleTurn : PageTurn)(context, caller, place, memory);
}

function transcriptKey({ user, workspaceId }: Caller): string {
  return `${user.id}/console:transcript:${workspaceId}`;
}

async function exchangesOf(tx: Tx, caller: Caller): Promise<Exchange[]> {
  const sealed = (await findConversation(tx, transcriptKey(caller)))?.state.sealed;
  return typeof sealed === "string" ? tx.vault.open<Exchange[]>(sealed) : [];
}

async function cardsOf(context: Context, { user }: Caller, notices: Notice[]): Promise<Card[]> {
  const cards = await Promise.all(notices.map((notice) => renderNotice(context, user, notice)));
  return cards.filter((card) => card !== undefined);
}

/** Keeps the replies, in place of the list that `replacing` was pressed on if there is one. */
async function record(turn: Turn, id: string, said?: string, replacing?: Press): Promise<Card[]> {
  const { context, caller, replies } = turn;
  const noticesOf = (wanted: boolean): Notice[] =>
    replies.filter(({ secret = false }: Reply) => secret === wanted).map(({ notice }) => notice);
  const notices = noticesOf(false);
  const offered = asChoices((await turn.cards()).flatMap(buttonsOf).filter(({ press }) => press.do !== "decide"));
  await context.store.tx(async (tx) => {
    await tx.lock(transcriptKey(caller));
    const exchanges = await exchangesOf(tx, caller);
    const list = replacing && exchanges.findLast((old) => JSON.stringify(old).includes(JSON.stringify(replacing)));
    if (list) list.notices = notices;
    else if (said || notices.length > 0) exchanges.push({ id, said, notices });
    const owned = { ownerId: caller.user.id, workspaceId: caller.workspaceId };
    await saveConversation(tx, transcriptKey(caller), owned, {
      sealed: tx.vault.seal(exchanges.slice(-MAX_EXCHANGES)),
    });
    if (turn.isEventful) await saveTurn(tx, turn, offered);
  });
  for (const runId of turn.runIds) await context.follow(runId, { briefly: true });
  return cardsOf(context, caller, noticesOf(true));
}

/** Taken before the turn, so that it sorts before any message that the turn causes. */
function nextId({ store }: Context): Promise<string> {
  return store.tx(async (tx) => tx.newId());
}

export async function sayInConsole(context: Context, caller: Caller, text: string): Promise<Passing> {
  assertShortEnough(text);
  const [id, turn] = [await nextId(context), await beginInConsole(context, caller, "chat")];
  // What is typed into a form can be a secret.
  const said = turn.memory.form ? "(your answer)" : text;
  await hear(turn, text);
  return { cards: await record(turn, id, turn.heardPassword ? "(a password)" : said) };
}

/** `inPlace` says that only the card that was pressed has changed. */
export async function pressInChat(
  context: Context,
  caller: Caller,
  press: Press,
): Promise<Passing & { inPlace: boolean }> {
  const [id, turn] = [await nextId(context), await beginInConsole(context, caller, "chat")];
  let replacing: Press | undefined;
  const handle = async (): Promise<void> => {
    if ((await handlePress(turn, press)) === "replace") replacing = press;
  };
  // A refused form is no reply: it opens again, with the reason and what was typed.
  await (press.values ? handle() : politely(turn, handle));
  const inPlace = replacing !== undefined || (turn.replies.length === 0 && press.do !== "try");
  return { cards: await record(turn, id, undefined, replacing), form: turn.form, inPlace };
}

/** A press outside the conversation, which it leaves as it was. */
export async function pressOnPage(
  context: Context,
  caller: Caller,
  press: Press,
): Promise<Passing & { runIds: string[]; following?: string | undefined }> {
  const turn = await beginInConsole(context, caller, "page");
  if ((await handlePress(turn, press)) === "replace" && isOnPageList(press)) turn.replies.pop();
  for (const runId of turn.runIds) await context.follow(runId, { briefly: true });
  const notices = turn.replies.map(({ notice }) => notice);
  const progress = notices.find((notice) => notice.kind === "progress");
  const cards = await cardsOf(
    context,
    caller,
    notices.filter((notice) => notice !== progress),
  );
  return { cards, form: turn.form, runIds: turn.runIds, following: progress?.runId };
}

/** The conversation, and the messages that had no Slack to go to, oldest first and as they stand now. */
export async function transcriptOf(context: Context, caller: Caller): Promise<TranscriptEntry[]> {
  const arrivals = await localMessages(context, caller.user, ARRIVALS_SHOWN);
  const entries: TranscriptEntry[] = arrivals.map(({ id, card }) => ({ id, cards: [card] }));
  const reported = arrivals.flatMap(({ notice }) =>
    notice.kind === "undone" || notice.kind === "run_result" ? notice.runId : [],
  );
  const isStillNeeded = (notice: Notice): boolean => notice.kind !== "progress" || !reported.includes(notice.runId);
  for (const { id, said, notices } of await context.store.tx((tx) => exchangesOf(tx, caller)))
    entries.push({ id, said, cards: await cardsOf(context, caller, notices.filter(isStillNeeded)) });
  return entries.sort((one, other) => (one.id < other.id ? -1 : 1));
}
