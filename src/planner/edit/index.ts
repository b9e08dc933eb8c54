/** An edit is a change to the tree, so whatever can be said at first can be said later, of any workflow. */

import { canonical, isObject } from "../../common/json.js";
import { isWorkingDays } from "../../language/compounds.js";
import { Scan } from "../../language/scan.js";
import { wordsOf } from "../../language/tokens.js";
import type { Definition } from "../../workflow/format/definition.js";
import { validate } from "../../workflow/validation/index.js";
import { fieldOf } from "../check/asking.js";
import { check } from "../check/index.js";
import { spansOf, unreadIn } from "../check/unread.js";
import { compile, toolsOf } from "../compile/index.js";
import { lift } from "../compile/lift.js";
import { nameAfter } from "../compile/name.js";
import { startChecking } from "../draft.js";
import { reworded } from "../grammar/holes.js";
import { type Lexicon, lexiconOf } from "../lexicon.js";
import { edited, outline } from "../model/edits.js";
import { assisted, lostIn, type Task } from "../model/index.js";
import { reject } from "../model/reply.js";
import { choosing, withAccountNames } from "../named-accounts.js";
import { type Chore, type Hole, nodesOf } from "../tree.js";
import type { Plan, PlanContext, PlanRequest } from "../types.js";
import { changeAccount } from "./accounts.js";
import { changeAsking } from "./asking.js";
import { dropCondition } from "./conditions.js";
import { EDIT_WORDS, type Editing, type Editor, RETRACTING } from "./editing.js";
import { changeInputs, changeLead, changePeople } from "./inputs.js";
import { changeApprovals, changeWait } from "./pauses.js";
import { changePlaces } from "./places.js";
import { restated } from "./restating.js";
import { changeRules, keepUnsent } from "./rules.js";
import { passComplaints, retime, unschedule } from "./timing.js";
import { swapDaysAhead, swapLimit, swapNamed, swapOnly } from "./values.js";
import { rename, reshow, retell, reword } from "./wording.js";

export interface Revision extends Pick<Plan, "questions" | "assumptions" | "notUnderstood"> {
  definition: Definition;
  /** Some of the words were about this workflow, even if it already is as they ask. */
  understood: boolean;
}

type Revised = Revision & { holes: Hole[] };

const ADDING = `also|add|include|plus|additionally|cc|bcc, a copy, ^ [please] copy, as well, too &($, <comma>|<stop>|<emoji>|please|and|thanks),
  ^ or, ^ [oh] [<comma>] and &(dm|tell|ping|notify|cc|from|to|<address>|<domain>|<channel>|<person>), ^ same for`;
const REPLACING = `instead|rather, ${RETRACTING}, ^ [no|nah|actually] [<comma>] just`;

/** In "use #billing and only when …", the condition is about the whole workflow, so the words before it stand alone. */
function beforeNarrowing(editor: Editor): Editor {
  return (editing) => {
    const { tokens, taken } = editing.scan;
    const at = editing.scan.find("and|<stop> (only|skip|ignore, do not)")?.start ?? tokens.length;
    const scan = new Scan(tokens.slice(0, at), taken);
    editor({ ...editing, scan });
    editing.scan.use(scan.used());
  };
}

/** Free text comes first, so that a time or a channel inside a new name or message stays part of it. */
const EDITORS: Editor[] = [
  rename,
  reword,
  reshow,
  changeAccount,
  passComplaints,
  changePeople,
  changeApprovals,
  changeAsking,
  dropCondition,
  changeWait,
  changeLead,
  swapNamed,
  changeInputs,
  swapDaysAhead,
  swapLimit,
  unschedule,
  retime,
  keepUnsent,
  ...[swapNamed, changeInputs, changePlaces, swapOnly].map(beforeNarrowing),
  changeRules,
];

/** A service that only the steps which have gone were using is no longer needed. */
function withoutIdleTools(next: Definition, current: Definition, { catalog }: Lexicon): Definition {
  const [before, after] = [toolsOf(current, catalog), toolsOf(next, catalog)];
  const tools = (next.mcp_tools ?? (current.mcp_tools && after))?.filter(
    (tool) => after.includes(tool) || !before.includes(tool),
  );
  return tools?.length
    ? { ...next, mcp_tools: tools }
    : { ...next, ...(current.mcp_tools && { mcp_tools: current.mcp_tools }) };
}

/** Checks and compiles a changed tree. What can't be made to work leaves the workflow as it was. */
export async function revisionOf(
  chore: Chore,
  current: Definition,
  editing: Omit<Editing, "scan" | "adds" | "replaces" | "chore">,
  notUnderstood: string[],
): Promise<Revised> {
  const { lexicon, questions, notes, text, context } = editing;
  const holes = await check(chore, editing);
  questions.unshift(
    ...holes.map((hole) => ({ field: fieldOf(hole, text), text: hole.question, choices: Object.keys(hole.fixes) })),
  );
  retell(lift(current), chore, lexicon);
  const next = compile(chore, lexicon);
  const isSound =
    next &&
    validate(next, lexicon.catalog, [
      ...(current.mcp_tools ?? []),
      ...(context.tools ?? []).map(({ server }) => server),
    ]).errors.length === 0;
  const assumptions = [...new Set([...chore.notes, ...notes])];
  if (isSound)
    return {
      definition: withoutIdleTools({ ...next, name: nameAfter(current, next) }, current, lexicon),
      questions,
      assumptions,
      notUnderstood,
      understood: true,
      holes,
    };
  return {
    definition: current,
    questions,
    assumptions: [],
    notUnderstood: questions.length > 0 ? [] : [text],
    understood: questions.length > 0,
    holes,
  };
}

async function byGrammar(
  current: Definition,
  request: PlanRequest,
  context: PlanContext,
  lexicon: Lexicon,
): Promise<Revised> {
  const { text } = request;
  const scan = new Scan(lexicon.read(text));
  const adds = scan.find(ADDING) !== undefined;
  const editing: Editing = {
    ...startChecking(request, context, lexicon),
    chore: lift(current),
    scan,
    text,
    adds,
    replaces: !adds && scan.find(REPLACING) !== undefined,
  };
  for (const edit of EDITORS) {
    const units = scan.tokens.filter((token) => isWorkingDays(token) && !scan.taken.has(token));
    edit(editing);
    // The checker sees to it that a new length skips weekends, or asks.
    if (![rename, reword, retime].includes(edit))
      editing.chore.spans.push(...units.filter((unit) => scan.taken.has(unit)));
  }
  const understood = scan.taken.size > 0;
  if (understood || scan.unread().length === new Scan(scan.tokens).takeAll(EDIT_WORDS).length) scan.takeAll(EDIT_WORDS);
  else scan.take(`^ (${EDIT_WORDS})`);
  const notUnderstood = unreadIn(scan.tokens, scan.used(), text).map(({ words }) => words);
  // Any other change would pass over the account's name as a plain word.
  const named = isObject(editing.chore.settings.accounts) ? editing.chore.settings.accounts : {};
  if (understood && canonical(named) === canonical(current.accounts ?? {})) {
    const changed = compile(editing.chore, lexicon) ?? current;
    for (const { integration, accountWord, token } of choosing(lexicon.mentions?.(text) ?? [], changed, lexicon))
      if (named[integration] !== accountWord) notUnderstood.push(token.value);
  }
  if (!understood || notUnderstood.length > 0) {
    const { plan } = (await restated(current, { ...editing, adds, ...startChecking(request, context, lexicon) })) ?? {};
    if (plan?.workflow) {
      const { workflow: definition, questions, assumptions } = plan;
      return { definition, questions, assumptions, notUnderstood: [], understood: true, holes: [] };
    }
  }
  // Without its condition, "skip the approval if …" would be the opposite of what was asked for the other items.
  if (notUnderstood.some((words) => /^(if|unless)\b/i.test(words)))
    return { definition: current, questions: [], assumptions: [], notUnderstood, understood: false, holes: [] };
  if (!understood) return { definition: current, questions: [], assumptions: [], notUnderstood, understood, holes: [] };
  return revisionOf(editing.chore, current, editing, notUnderstood);
}

function revising(current: Definition, text: string, context: PlanContext, lexicon: Lexicon): Task<Revised> {
  return {
    current: outline(current),
    unaided: (request) => byGrammar(current, request, context, lexicon),
    async aided(reply, reading) {
      const chore = edited(reply, current, reading);
      const unread = unreadIn(
        reading.tokens,
        [...spansOf(chore), ...new Scan(reading.tokens).takeAll(EDIT_WORDS).flatMap(({ tokens }) => tokens)],
        text,
      );
      const checking = { ...startChecking(reading.request, context, lexicon), text };
      const revised = await revisionOf(
        chore,
        current,
        checking,
        unread.map(({ words }) => words),
      );
      const misfit = revised.holes.find((hole) => !nodesOf(chore.steps, "hole").includes(hole));
      if (misfit) reject(misfit.question);
      if (!revised.understood) reject("The changed workflow is not valid. A kept step may read one that was dropped.");
      // Words that changed nothing were not carried out, whichever node quotes them.
      const isIdle = revised.questions.length === 0 && canonical(revised.definition) === canonical(current);
      return isIdle ? { ...revised, notUnderstood: [text], understood: false } : revised;
    },
    gaps: ({ understood, notUnderstood, holes }) => ({
      lost: lostIn(understood ? [...notUnderstood, ...holes.map(({ spans }) => wordsOf(text, spans))] : [text]),
      unread: notUnderstood,
    }),
    noted: (revised, note) => ({ ...revised, assumptions: [...revised.assumptions, note] }),
  };
}

/** Applies an edit to a copy of any definition. To go on after a question, call it again with the answers so far. */
export async function revise(current: Definition, request: PlanRequest, context: PlanContext): Promise<Revision> {
  const { text } = request;
  const lexicon = withAccountNames(lexiconOf(context.catalog, context.templates), context);
  const { holes, ...revision } = await assisted(revising(current, text, context, lexicon), request, context, lexicon);
  const hole = holes.find((each) => request.answers?.[fieldOf(each, text)]);
  if (!hole) return revision;
  const { [fieldOf(hole, text)]: answer = "", ...answers } = request.answers ?? {};
  return revise(current, { ...request, text: reworded(text, hole, answer), answers }, context);
}
