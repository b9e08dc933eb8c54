import { called } from "../../../common/words.js";
import { bestFitting, isPronoun } from "../../../planner/manage/names.js";
import { isOn, type Workflow } from "../../../store/workflows/workflows.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { readIntents } from "../../conversation/intents.js";
import { inView, workflowsOf } from "../../conversation/subject.js";
import type { Turn } from "../../conversation/turn.js";
import { blanksIn } from "../../conversation/wording.js";
import { type Block, cardText } from "../../messages/card.js";
import { answerBlocks } from "../cards/answers.js";
import { previewBlocks } from "../cards/preview.js";
import { actorFor, definitionAsSeenBy, versionOf } from "../drafting/drafts.js";
import { FREE_TEXT, openQuestion } from "./open-question.js";
import { choresOf, planFor, sizeUp } from "./planning.js";
import { type Inquiry, readInquiry } from "./topics.js";

const MAX_NAME_WORDS = 6;
const NAMING = "... (does|will [not], would|is|can|could) the|my|our _name";

interface Subject {
  definition: Definition;
  isOn: boolean;
}

/** "Does the PR digest post anything?" */
function namedIn({ words }: Inquiry, workflows: Workflow[]): Workflow | undefined {
  const following = blanksIn(words, NAMING)?.name?.split(" ").slice(0, MAX_NAME_WORDS) ?? [];
  for (let length = following.length; length > 0; length -= 1) {
    const [only, another] = bestFitting(following.slice(0, length).join(" "), workflows);
    if (only && !another) return only;
  }
  return undefined;
}

/** The newest version of each, since that is the one in view. */
async function subjectsOf({ context, caller }: Turn, workflows: Workflow[]): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const workflow of workflows) {
    const version = await context.store.tx((tx) =>
      versionOf(tx, workflow, workflow.draftVersion ?? workflow.liveVersion),
    );
    subjects.push({
      definition: definitionAsSeenBy(caller.user, version),
      isOn: isOn(workflow) && workflow.draftVersion === null,
    });
  }
  return subjects;
}

/** The request that is being asked about, the workflow in view, or the drafts of the last message. */
async function inQuestion(turn: Turn, workflows: Workflow[]): Promise<Subject[]> {
  const { request, fresh = [] } = turn.memory;
  if (request) {
    const chores = choresOf(await planFor(turn, request));
    return chores.flatMap(({ workflow }) => (workflow ? [{ definition: workflow, isOn: false }] : []));
  }
  const subject = inView(turn, workflows);
  return subjectsOf(turn, subject ? [subject] : workflows.filter(({ id }) => fresh.includes(id)));
}

async function answer(turn: Turn, { topic, words }: Inquiry, subjects: Subject[]): Promise<void> {
  const { context, caller, memory } = turn;
  const open = openQuestion(turn);
  const blocks: Block[] = [];
  const isUntimed = topic === "timing" && memory.request?.field.includes("schedule");
  if (isUntimed || subjects.length === 0) blocks.push({ lines: ["That depends on your answer."] });
  for (const subject of isUntimed ? [] : subjects) {
    const { definition } = subject;
    if (subjects.length > 1) blocks.push({ lines: [[{ strong: definition.name }]] });
    const direct = topic && answerBlocks(topic, { context, words, ...subject });
    if (direct) blocks.push(...direct);
    else {
      const opening = `Here is all that ${called(definition.name)} does${memory.request ? ", so far" : ""}.`;
      blocks.push(
        { lines: [opening] },
        ...(await previewBlocks(context, definition, actorFor(caller), { isIdle: !subject.isOn })),
      );
    }
  }
  if (open) blocks.push({ lines: [`Back to my question: ${open.text}`], buttons: open.buttons });
  turn.show({ summary: cardText({ summary: "", blocks }).split("\n")[0] ?? "", blocks });
}

/** Questions about what has happened, or that list things, have answers of their own. */
function isManaging(text: string, workflows: Workflow[], isUnsettled: boolean): boolean {
  return readIntents(text).some(({ intent, name = "it" }) => {
    // "Will you delete my mail?" names no workflow, so it is no order to delete one.
    if (intent === "remove")
      return isPronoun(name) || workflows.some((each) => name.toLowerCase().endsWith(each.name.toLowerCase()));
    return !(isUnsettled && ["next", "show"].includes(intent) && isPronoun(name));
  });
}

/** Takes what is plainly a question about a workflow. It changes nothing, so a draft or an open question goes on waiting. */
export async function tryInquiry(turn: Turn, text: string): Promise<boolean> {
  const inquiry = readInquiry(text);
  if (!inquiry) return false;
  const { topic, refers, mayBeChore } = inquiry;
  const { request, edit, yesNo } = turn.memory;
  const open = request ?? edit;
  if (mayBeChore && !(open && refers && topic === "access")) return false;
  // "Did you take your pills?" may be what a reminder is to say.
  if (open && FREE_TEXT.includes(open.field) ? !(topic && refers) : !topic && !(open && refers)) return false;
  const isWaiting = yesNo?.yes.do.startsWith("activate") && topic === "timing";
  const workflows = await workflowsOf(turn);
  if (isManaging(text, workflows, Boolean(open || isWaiting))) return false;
  const named = namedIn(inquiry, workflows);
  const planned = await sizeUp(turn, text);
  // "Will you delete my mail?" is a worry, and must not become a draft that does.
  const hides =
    planned.workflow &&
    callsOf(planned.workflow).some(({ action }) => turn.context.catalog.actions.get(action)?.hidesItem);
  if (
    !hides &&
    !refers &&
    !named &&
    topic !== "category" &&
    (planned.oneOff || (planned.kind !== "none" && planned.kind !== "starter" && planned.questions.length === 0))
  )
    return false;
  const subjects = named ? await subjectsOf(turn, [named]) : await inQuestion(turn, workflows);
  if (subjects.length === 0 && !open) return false;
  // Without a draft or a question waiting, "who is on call?" is not about the last workflow that was shown.
  if (!refers && !named && !open && !yesNo && !isAboutSorting(inquiry) && !/\byou\b/.test(inquiry.words)) return false;
  await answer(turn, inquiry, subjects);
  return true;
}

function isAboutSorting({ topic }: Inquiry): boolean {
  return topic === "category" || topic === "rest" || topic === "silence";
}

/** Takes any other question about what is in view, once it has proved to be no command, edit or chore. */
export async function tryLastInquiry(turn: Turn, text: string): Promise<boolean> {
  const inquiry = readInquiry(text);
  if (!inquiry) return false;
  const workflows = await workflowsOf(turn);
  const named = namedIn(inquiry, workflows);
  if (!named && !inquiry.refers && !inquiry.topic && !turn.memory.yesNo) return false;
  const subjects = named ? await subjectsOf(turn, [named]) : await inQuestion(turn, workflows);
  if (subjects.length > 0) await answer(turn, inquiry, subjects);
  return subjects.length > 0;
}
