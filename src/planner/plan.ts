import { wordsOf } from "../language/tokens.js";
import { withoutStrayChores } from "./check/doubts/stray-chores.js";
import { type Draft, draftsOf } from "./draft.js";
import { withWholeValues } from "./grammar/cell-values.js";
import { withHeaders } from "./grammar/headers.js";
import { reworded } from "./grammar/holes.js";
import { readChores } from "./grammar/index.js";
import { withReferencesResolved } from "./grammar/introductions/references.js";
import { withoutCommentary } from "./grammar/message/commentary.js";
import { withoutCourtesy } from "./grammar/message/courtesy.js";
import { withLimitsChecked } from "./grammar/message/idle-limits.js";
import { withSheetNamed } from "./grammar/sheet-names.js";
import { withTimelyNames } from "./grammar/timely-names.js";
import { type Lexicon, lexiconOf } from "./lexicon.js";
import { choresOf } from "./model/chores.js";
import { assisted, lostIn, type Task } from "./model/index.js";
import { reject } from "./model/reply.js";
import { withAccountNames } from "./named-accounts.js";
import { withSampleApart } from "./sample.js";
import { type Chore, nodesOf } from "./tree.js";
import type { Plan, PlanContext, PlanRequest } from "./types.js";

const MAX_TEXT_LENGTH = 8000;
const MAX_REWORDINGS = 12;
const NO_CHORE: Plan = {
  kind: "none",
  template: null,
  workflow: null,
  questions: [],
  assumptions: [],
  notUnderstood: [],
};

/** The schedule that is given for the first chore is not for another that waits for an event. */
function hasEventBeside([first, ...others]: Chore[]): boolean {
  return first?.when.kind === "schedule" && others.some(({ when }) => when.kind === "event");
}

function drafting(text: string, context: PlanContext, lexicon: Lexicon): Task<Draft[]> {
  return {
    unaided(request) {
      const isTimed = request.answers?.schedule !== undefined && !hasEventBeside(readChores(text, lexicon, request));
      const read = (said: string): Chore[] => readChores(said, lexicon, request, isTimed);
      const words = { text, lexicon };
      return draftsOf(withoutStrayChores(withLimitsChecked(read(text), words, read), words), request, context, lexicon);
    },
    async aided(reply, reading) {
      const chores = choresOf(reply, reading);
      const drafts = await draftsOf(chores, reading.request, context, lexicon);
      if (drafts.length < chores.length) reject("A chore has nothing to do.");
      for (const [at, { plan, holes }] of drafts.entries()) {
        const own = nodesOf(chores[at]?.steps ?? [], "hole");
        const misfit = [...holes.values()].find((hole) => !own.includes(hole));
        if (misfit) reject(misfit.question);
        if (!plan.workflow && plan.questions.length === 0) reject("A chore has nothing to do.");
      }
      return drafts;
    },
    gaps(drafts) {
      const unread = drafts.flatMap(({ plan }) => plan.notUnderstood);
      const holes = drafts.flatMap((draft) => [...draft.holes.values()].map(({ spans }) => wordsOf(text, spans)));
      // A starter or a guess does it all, but loosely, so only a whole reading is better.
      const loose = drafts.some(({ plan, isGuessed }) => isGuessed || plan.kind === "starter") ? 0.5 : 0;
      const isIdle = drafts.every(({ plan, holes: own }) => !plan.workflow && own.size > 0);
      return { lost: lostIn(isIdle ? [text] : [...unread, ...holes]) + loose, unread };
    },
    noted: (drafts, note) =>
      drafts.map((draft) => ({ ...draft, plan: { ...draft.plan, assumptions: [...draft.plan.assumptions, note] } })),
  };
}

async function draftsFor(request: PlanRequest, context: PlanContext, lexicon: Lexicon): Promise<Draft[]> {
  const answers = { ...request.answers };
  const named = await withSheetNamed(withoutCourtesy(request.text, lexicon), lexicon, request, context);
  const whole = withReferencesResolved(named, lexicon, request);
  const { text: said, notes } = withoutCommentary(whole.text, lexicon, request);
  const valued = await withWholeValues(said, lexicon, request, context);
  for (let [text, round] = [await withHeaders(valued, lexicon, request, context), 0]; ; round += 1) {
    const drafts = await assisted(drafting(text, context, lexicon), { ...request, text }, context, lexicon);
    const [field, hole] = drafts.flatMap(({ holes }) => [...holes]).find(([each]) => answers[each]) ?? [];
    if (!field || !hole || round === MAX_REWORDINGS || text.length > 2 * MAX_TEXT_LENGTH) {
      drafts[0]?.plan.assumptions.unshift(...whole.notes, ...notes);
      return drafts;
    }
    text = reworded(text, hole, answers[field] ?? "");
    delete answers[field];
  }
}

/** Keeps no state: to go on after a question, call it again with the same text and the answers so far. */
export async function plan(request: PlanRequest, context: PlanContext): Promise<Plan> {
  if ([request.text, ...Object.values(request.answers ?? {})].some((text) => text.length > MAX_TEXT_LENGTH)) {
    throw new RangeError("A message can have up to 8,000 characters. Send a shorter one.");
  }
  const known = withAccountNames(lexiconOf(context.catalog, context.templates), context);
  const lexicon = await withTimelyNames(request.text, known, context);
  const [first = NO_CHORE, ...more] = (await draftsFor(withSampleApart(request), context, lexicon)).map(
    (draft) => draft.plan,
  );
  return { ...first, more };
}
