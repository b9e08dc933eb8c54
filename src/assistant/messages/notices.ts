import { called, count, oneLine } from "../../common/words.js";
import { withNames } from "../../planner/index.js";
import { describeInstant } from "../../schedule/wording.js";
import { type Message, noticeOf } from "../../store/messages/outbox.js";
import { partsOf } from "../../store/messages/run-messages.js";
import type { User } from "../../store/people/users.js";
import type { Tx } from "../../store/store.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { MAX_COUNTED_SLOTS } from "../../triggers/scheduler.js";
import { asMention } from "../../workflow/preview/mentions.js";
import { describeRest, type ListEntry, type Listing } from "../../workflow/runs/listing.js";
import type { Notice } from "../../workflow/runs/notices.js";
import { answersCard, askedCard } from "../canvasses/cards.js";
import type { Context } from "../context.js";
import { withEscalation } from "../questions/cards/escalation.js";
import { questionsCard } from "../questions/cards/questions.js";
import { waitingCard } from "../questions/cards/waiting.js";
import { offerCard } from "../rules/offers/index.js";
import { agentResultCard } from "../runs/cards/agent-result.js";
import { undoneCard } from "../runs/cards/corrections.js";
import { digestCard } from "../runs/cards/digest.js";
import { failuresCard } from "../runs/cards/failures.js";
import { progressCard } from "../runs/cards/progress.js";
import { runResultCard } from "../runs/cards/run-result.js";
import { weeklyCard } from "../weekly/card.js";
import { draftCard } from "../workflows/cards/draft.js";
import { issueCard } from "../workflows/cards/issue.js";
import { oneOffEnding } from "../workflows/cards/one-off.js";
import { type Card, type Line, plainCard, withLinks } from "./card.js";
import { foldedCard, unlessGone } from "./folded.js";
import { namedCard } from "./slack-names.js";

async function missedCard(tx: Tx, owner: User, notice: Notice & { kind: "missed" }): Promise<Card> {
  const { workflowId, slots, firstAt, caughtUp, byLeap } = notice;
  const { name } = await getWorkflow(tx, workflowId);
  const when = describeInstant(firstAt, owner.timezone, tx.now);
  const amount = `${slots >= MAX_COUNTED_SLOTS - 1 ? "at least " : ""}${count(slots, "run")}`;
  const cause = byLeap ? "Errand's clock jumped ahead or its computer slept" : "Errand wasn't running";
  const missed = `${called(name)} missed ${slots === 1 ? `its run on ${when}` : `${amount} from ${when} on`}, because ${cause}.`;
  if (caughtUp) return plainCard(`${missed} I'm running it once now to catch up.`);
  return plainCard(`${missed} I didn't run it late.`, [
    { label: "Run now", press: { do: "run", workflow: workflowId } },
  ]);
}

function listLine({ title, url, detail }: ListEntry): Line {
  return ["• ", url ? { link: url, label: title } : title, detail && ` — ${detail}`];
}

function textCard(text: string, items: Listing | undefined): Card {
  const list = items ? [...items.entries.map(listLine), ...describeRest(items)] : [];
  return { summary: oneLine(text, 300), blocks: [{ lines: [...text.split("\n").map(withLinks), ...list] }] };
}

function undeliveredCard(context: Context, owner: User, channel: string | null, reason: string): Promise<Card> {
  const place = channel === null || /^D[A-Z\d]+$/.test(channel) ? "in Slack" : `to ${asMention(channel)}`;
  return namedCard(context, plainCard(`I couldn't deliver a message ${place}. ${reason}`), owner);
}

/** These can show a step's inputs, which may hold Slack's ids. */
const SHOWS_INPUTS: Notice["kind"][] = ["card", "questions", "waiting", "run_result", "progress", "failures"];

/** The card for a notice as things stand now, or undefined when there is no longer anything to say. */
export async function renderNotice(context: Context, owner: User, notice: Notice): Promise<Card | undefined> {
  const card = await cardFor(context, owner, notice);
  const named = card && SHOWS_INPUTS.includes(notice.kind) ? await namedCard(context, card, owner) : card;
  if (!named || !notice.detour) return named;
  const { channel, reason } = notice.detour;
  const lead = await undeliveredCard(context, owner, channel, `${reason} Here it is:`);
  return { summary: named.summary, blocks: [...lead.blocks, ...named.blocks] };
}

/** In a run's message, what needs its reader most comes first, and gives the notification its words. */
const PART_ORDER: Notice["kind"][] = ["failures", "questions", "digest", "text", "waiting", "rule_offer"];

/** A note of what was left out follows its workflow's name, and the digest has the same sentence. */
function isToldIn(digest: Card | undefined, notice: Notice | undefined): boolean {
  return notice?.kind === "text" && digest?.summary.includes(notice.text.replace(/^.*?: /, "")) === true;
}

/** A message's card, with whatever else its run has folded into it. */
export async function renderMessage(context: Context, owner: User, message: Message): Promise<Card | undefined> {
  const { store } = context;
  const parts = message.reportOf === null ? [] : await store.tx((tx) => partsOf(tx, message));
  if (parts.length === 0) return renderNotice(context, owner, noticeOf(store.vault, message));
  const notices = [message, ...parts]
    .map((part) => noticeOf(store.vault, part))
    .sort((a, b) => PART_ORDER.indexOf(a.kind) - PART_ORDER.indexOf(b.kind));
  const drawn = await Promise.all(notices.map((notice) => renderNotice(context, owner, notice).catch(unlessGone)));
  const digest = drawn[notices.findIndex(({ kind }) => kind === "digest")];
  const cards = drawn.flatMap((card, at) => (card && !isToldIn(digest, notices[at]) ? [card] : []));
  return cards[0] && { summary: cards[0].summary, blocks: cards.flatMap(({ blocks }) => blocks) };
}

async function cardFor(context: Context, owner: User, notice: Notice): Promise<Card | undefined> {
  const { store, catalog } = context;
  switch (notice.kind) {
    case "card":
      return notice.card as unknown as Card;
    case "draft":
      return draftCard(context, owner, notice);
    case "questions":
      return store.tx(async (tx) =>
        withEscalation(tx, notice.batch, await questionsCard(tx, catalog, notice.batch, notice.page)),
      );
    case "waiting":
      return store.tx((tx) => waitingCard(tx, catalog, notice));
    case "asked":
      return store.tx((tx) => askedCard(tx, notice));
    case "answers":
      return store.tx((tx) => answersCard(tx, notice.canvass));
    case "rule_offer":
      return store.tx((tx) => offerCard(tx, catalog, notice.offerId));
    case "weekly":
      return store.tx((tx) => weeklyCard(tx, catalog, owner, notice));
    case "digest":
      return store.tx((tx) => digestCard(tx, notice.runId));
    case "run_result":
      return store.tx(async (tx) => {
        const ending = await oneOffEnding(tx, notice.runId);
        return ending ? ending.card : runResultCard(tx, catalog, notice.runId);
      });
    case "progress":
      return store.tx((tx) => progressCard(tx, catalog, notice.runId));
    case "failures":
      return store.tx((tx) => failuresCard(tx, catalog, owner, notice.runId));
    case "undone":
      return store.tx((tx) => undoneCard(tx, catalog, notice));
    case "missed":
      return store.tx((tx) => missedCard(tx, owner, notice));
    case "issue":
      return issueCard(await store.tx((tx) => getWorkflow(tx, notice.workflowId)));
    case "agent_result":
      return store.tx((tx) => agentResultCard(tx, notice));
    case "text":
      return textCard(withNames(notice.text), notice.items);
    case "undelivered":
      return undeliveredCard(context, owner, notice.channel, notice.reason);
    case "folded":
      return foldedCard(store, notice, (folded) => renderMessage(context, owner, folded));
  }
}
