import { quote } from "../../../common/words.js";
import type { Plan } from "../../../planner/index.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { INVITATION } from "../../conversation/cards/help.js";
import { politely } from "../../conversation/politely.js";
import { inView, workflowsOf } from "../../conversation/subject.js";
import type { OpenRequest, Turn } from "../../conversation/turn.js";
import { isYesOrNo } from "../../conversation/yes-no.js";
import { leftOutOf } from "../drafting/left-out.js";
import { keepAnswers, savePlannedChore } from "../operations/planned.js";
import { isAboutWords, tryFragment } from "./edits.js";
import { tryLastInquiry } from "./inquiry.js";
import { runOneOff } from "./one-off.js";
import { ask, withAnswer } from "./open-question.js";
import { choresOf, planFor, type Request, sizeUp } from "./planning.js";
import { offerAll } from "./several.js";
import { readInquiry } from "./topics.js";

const NEW_CHORE = /^(?:an? )?(?:new|another|separate) (?:workflow|rule|chore) ?(?:[:,—–]|- )\s*(.*)$/is;

export const GIVING_UP =
  /^(?:(?:oh|ok|actually|nah|no),? )?((cancel|discard|drop|scrap|forget)( it| that| about it)?|stop|never ?mind|nvm|no thanks|leave it)\W*$/i;
export const THANKS = /^(thanks|thank you|thx|ty|cheers|great|perfect|ok|okay)\b/i;

function isComplete({ kind, workflow, questions }: Plan): boolean {
  return (kind === "template" || kind === "composed") && workflow !== null && questions.length === 0;
}

export async function isWholeChore(turn: Turn, text: string): Promise<boolean> {
  return isComplete(await sizeUp(turn, text));
}

/** "New workflow: …" is a new chore, whatever was being asked or shown. */
export async function tryNewChore(turn: Turn, message: string): Promise<boolean> {
  const text = NEW_CHORE.exec(message)?.[1];
  if (text === undefined) return false;
  Object.assign(turn.memory, { request: undefined, edit: undefined, unsettled: undefined });
  if (text) await hearRequest(turn, text);
  else turn.say(INVITATION);
  return true;
}

/** Free text: the answer to an open question, or a new chore. */
export async function hearRequest(turn: Turn, text: string): Promise<void> {
  const { request } = turn.memory;
  if (request && GIVING_UP.test(text)) {
    turn.memory.request = undefined;
    return turn.say("Okay, I've dropped that.");
  }
  // The words of a reminder can read like a chore, but a complete chore is hardly ever the answer to a question.
  if (request && !(await isWholeChore(turn, text))) return answerQuestion(turn, request, text);
  const opened = { text, answers: {}, memo: {} };
  const inquiry = readInquiry(text);
  const isAsking = inquiry !== undefined && !inquiry.mayBeChore;
  if (!isAsking && !isYesOrNo(text) && !THANKS.test(text) && (await tryFragment(turn, text))) return;
  const planned = isYesOrNo(text) ? undefined : await planFor(turn, opened);
  const isChore = planned !== undefined && planned.kind !== "none";
  const isLoose = isChore && !planned.oneOff && !(isComplete(planned) && planned.notUnderstood.length === 0);
  const isUnread = isChore && planned.questions.some(isAboutWords);
  const mayAsk = !isChore || (isAsking && (inquiry.refers ? isLoose || isUnread : isUnread && inquiry.supposes));
  if (mayAsk && (await tryLastInquiry(turn, text))) return;
  if (isChore) return respond(turn, opened, planned);
  const howToStart = await howToTurnOn(turn);
  if (THANKS.test(text)) return turn.say(howToStart ? `${howToStart} when you want it to start.` : "Any time.");
  turn.say(
    howToStart
      ? `${howToStart} or “try it”. Or say what to change, such as “make it 9am”.`
      : `${INVITATION} Or say “help”.`,
  );
}

/** Undefined unless a draft is waiting for a yes. */
async function howToTurnOn(turn: Turn): Promise<string | undefined> {
  const yes = turn.memory.yesNo?.yes;
  if (yes?.do === "activate_all") return "The drafts are not on yet. Say “turn on”";
  const workflow = yes?.do === "activate" ? inView(turn, await workflowsOf(turn)) : undefined;
  if (!workflow || workflow.draftVersion !== yes?.version) return undefined;
  const leftOut = await turn.context.store.tx((tx) => leftOutOf(tx, workflow, workflow.draftVersion));
  return `The draft is not on yet. Say “turn on${leftOut.length > 0 ? " without that part" : ""}”`;
}

export async function answerQuestion(turn: Turn, request: OpenRequest & Request, answer: string): Promise<void> {
  const next = { memo: {}, ...request, ...withAnswer(request, answer) };
  await respond(turn, next, await planFor(turn, next));
}

async function showDraft(turn: Turn, planned: Plan, amongSeveral: boolean): Promise<Workflow> {
  const { workflow, definition } = await turn.carryOut(savePlannedChore, {
    definition: planned.workflow,
    not_understood: planned.notUnderstood,
  });
  const { assumptions, notUnderstood } = planned;
  const { id: workflowId, lastVersion: version } = workflow;
  turn.focus(workflow);
  const saved = { ...planned, workflow: definition };
  if (turn.planned?.version) turn.planned.plan.more?.push(saved);
  else turn.planned = { plan: { ...saved, more: [] }, version };
  turn.replies.push({ notice: { kind: "draft", workflowId, version, assumptions, notUnderstood, amongSeveral } });
  return workflow;
}

function nameAmong(chores: Plan[], chore: Plan): string {
  const place = `Chore ${chores.indexOf(chore) + 1} of ${chores.length}`;
  return chore.workflow ? `${place}, ${quote(chore.workflow.name)}` : place;
}

/** Asks the first open question. When none is left, it answers what is for now and drafts the rest. */
export async function respond(turn: Turn, request: Request, planned: Plan): Promise<void> {
  const chores = choresOf(planned);
  const isOnly = chores.length === 1;
  turn.planned = { plan: planned };
  turn.memory.request = undefined;
  for (const chore of chores) {
    const [question] = chore.questions;
    if (!question) continue;
    const text = isOnly ? question.text : `${nameAmong(chores, chore)}: ${question.text}`;
    turn.memory.request = { ...request, ...ask(turn, "answer", { ...question, text }, request) };
    return;
  }
  if (chores.every(({ workflow }) => !workflow)) return turn.say(INVITATION);

  const isSeveral = chores.filter(({ workflow, oneOff }) => workflow && !oneOff).length > 1;
  const drafts: Workflow[] = [];
  // The drafts come last, so that a following yes is about them.
  for (const chore of chores.toSorted((one, other) => Number(!one.oneOff) - Number(!other.oneOff))) {
    const take = async (): Promise<unknown> => {
      if (!chore.workflow)
        return turn.say(`${nameAmong(chores, chore)}: I couldn't read it. Please say it another way.`);
      // Planning the words again would also draft the other chores again, so only a lone one can be repeated.
      if (chore.oneOff) return runOneOff(turn, chore.workflow, chore, isOnly ? request : undefined);
      return drafts.push(await showDraft(turn, chore, isSeveral));
    };
    await politely(turn, take);
  }
  const lasting = chores.find((chore) => chore.lasting)?.lasting;
  if (lasting) await turn.carryOut(keepAnswers, { answers: lasting });
  if (isSeveral && drafts.length > 0) await offerAll(turn, drafts);
}
