import { z } from "zod";
import { count } from "../../../common/words.js";
import { bestFitting } from "../../../planner/manage/names.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { politely } from "../../conversation/politely.js";
import { onPress, type PressHandler } from "../../conversation/press-handler.js";
import { workflowsOf } from "../../conversation/subject.js";
import type { Turn } from "../../conversation/turn.js";
import { withoutLeadIn } from "../../conversation/wording.js";
import { yesNoIn } from "../../conversation/yes-no.js";
import { workflowFor } from "../../people/access.js";
import { draftButtons } from "../cards/draft.js";
import { leftOutOf } from "../drafting/left-out.js";
import { discardDrafts } from "../operations/planned.js";
import { turnOn } from "./actions.js";
import { entryAt, ORDINAL } from "./open-question.js";

const BY_PLACE = new RegExp(`\\bthe (${ORDINAL})(?: (?:one|draft|chore)\\b|(?=(?: on| only| please)?\\W*$))`, "i");
const PICKING =
  /^(?:yes\W+)?(?:(?:just|only) )?(?<verb>(?:turn|switch)(?: on)? )?(?:(?:just|only) )?(?<name>.+?)(?<on> on)?(?<rest> without that part)?(?: only)?(?:,? please)?[.!]*$/i;
const MAX_PICKING_LENGTH = 200;

const drafts = z.array(z.object({ workflow: z.string(), version: z.int() }));

/** Follows the cards of the drafts that one message gave. */
export async function offerAll(turn: Turn, workflows: Workflow[]): Promise<void> {
  const each = workflows.map(({ id, lastVersion }) => ({ workflow: id, version: lastVersion }));
  let complete = 0;
  for (const workflow of workflows) {
    const leftOut = await turn.context.store.tx((tx) => leftOutOf(tx, workflow, workflow.lastVersion));
    if (leftOut.length === 0) complete += 1;
  }
  const yes = { do: "activate_all", drafts: each };
  turn.yesNo = { yes, no: { do: "discard_all", drafts: each } };
  // No one of them is "it", so an edit has to say which.
  Object.assign(turn.memory, { fresh: workflows.map(({ id }) => id), subject: undefined });
  const total = `That makes ${count(workflows.length, "draft")}.`;
  const isWhole = complete === workflows.length;
  if (complete === 0) return turn.say(`${total} Each leaves something out. Name one to change it.`);
  turn.say(
    `${total} Say “yes” to turn on ${isWhole ? "all of them" : "those that leave nothing out"}, or pick one, as in “the first one”.`,
    isWhole ? [{ label: "Turn on all", press: yes, style: "primary" }] : [],
  );
}

async function attendTo(turn: Turn, workflow: Workflow): Promise<void> {
  const { memory, context } = turn;
  const { draftVersion } = workflow;
  turn.focus(workflow);
  if (draftVersion === null) return;
  const buttons = await context.store.tx((tx) => draftButtons(tx, workflow, draftVersion));
  Object.assign(memory, { yesNo: yesNoIn(buttons), buttons: [...buttons, ...(memory.buttons ?? [])] });
}

/**
 * Brings into view the one of several fresh drafts that a message picks, and gives the message as it would have been
 * said of that one alone. Picking one and saying no more turns it on.
 */
export async function aboutOneFresh(turn: Turn, text: string): Promise<string> {
  const { fresh, request, edit, unsettled, yesNo } = turn.memory;
  if (!fresh || request || edit || unsettled || text.length > MAX_PICKING_LENGTH) return text;
  const workflows = (await workflowsOf(turn)).filter(({ id }) => fresh.includes(id));
  const at = (place: string): Workflow | undefined => workflows.find(({ id }) => id === entryAt(fresh, place));
  const { verb, on, name = "", rest = "" } = PICKING.exec(withoutLeadIn(text))?.groups ?? {};
  const isAsked = yesNo?.yes.do === "activate_all";
  const saysOn = verb !== undefined && (on !== undefined || /on $/i.test(verb));
  const [phrase, place] = BY_PLACE.exec(text) ?? [];
  const isOnlyPlace = phrase !== undefined && phrase === name && (saysOn || !verb);
  const byPlace = isOnlyPlace ? place : isAsked && /^\d\d?$/.test(name) ? name : undefined;
  const named = saysOn || (isAsked && !verb) ? bestFitting(name, workflows) : [];
  const picked = byPlace ? at(byPlace) : named.length === 1 ? named[0] : undefined;
  if (picked) return attendTo(turn, picked).then(() => `turn it on${rest}`);
  // Within a longer message, a bare "the first" is more likely a date.
  const meant = phrase && place && / (one|draft|chore)$/i.test(phrase) ? at(place) : undefined;
  return meant ? attendTo(turn, meant).then(() => text.replace(BY_PLACE, "it")) : text;
}

export const SEVERAL_PRESSES: Record<string, PressHandler> = {
  activate_all: onPress({ drafts, partial: z.boolean().optional() }, async (turn, press) => {
    const { context, caller } = turn;
    for (const { workflow: id, version } of press.drafts) {
      await politely(turn, async () => {
        const workflow = await context.store.tx((tx) => workflowFor(tx, caller.user, id, "see"));
        await turnOn(turn, workflow, { version, partial: press.partial });
      });
    }
    // One that was held back can still be agreed to by typing.
    turn.yesNo =
      turn.memory.yesNo?.yes.do === "activate_all" ? { ...turn.memory.yesNo, no: { do: "keep" } } : undefined;
  }),
  discard_all: onPress({ drafts }, async (turn, press) => {
    await turn.carryOut(discardDrafts, press);
    Object.assign(turn.memory, { yesNo: undefined, fresh: undefined });
    turn.say(`Discarded ${count(press.drafts.length, "draft")}.`);
  }),
};
