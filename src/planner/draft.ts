/** From the trees of one message to its plans. */

import { capitalize } from "../common/words.js";
import { withNames, wordsOf } from "../language/tokens.js";
import { isGlue, trimmed } from "../language/words.js";
import { AGENT_ACTION } from "../workflow/format/agent-task.js";
import { MAX_STEPS } from "../workflow/format/definition.js";
import { validate } from "../workflow/validation/index.js";
import { type Checking, fieldOf } from "./check/asking.js";
import { check } from "./check/index.js";
import { exposures } from "./check/privacy.js";
import { spansOf, unreadIn, unusedNamesIn } from "./check/unread.js";
import { compile } from "./compile/index.js";
import { wholeRequestHole } from "./grammar/holes.js";
import { reaching } from "./grammar/orders/delivery.js";
import type { Lexicon } from "./lexicon.js";
import { withNamedAccounts, withoutEveryAccount } from "./named-accounts.js";
import { templateOf } from "./recipes/index.js";
import { type Chore, type Hole, inert, nodesOf, rewrite } from "./tree.js";
import type { Plan, PlanContext, PlanRequest } from "./types.js";

const TOO_LARGE = `That is more than one workflow can hold: up to ${MAX_STEPS} steps, and 48 rules that are sorted together. Which part should I start with?`;

export interface Draft {
  plan: Plan;
  /** By the field of the question that asks about each. */
  holes: Map<string, Hole>;
  /** No word asked for what it does, so a model may read it better. */
  isGuessed?: boolean;
}

/** What a chore that lost its point shows meanwhile: the nearest thing that Errand can do, which is to remind. */
function standIn(chore: Chore, { lexicon, request }: Checking): Chore {
  const spans = nodesOf(chore.steps, "hole").flatMap((hole) => hole.spans);
  const text = inert(
    capitalize(
      wordsOf(
        request.text,
        trimmed(lexicon.read(request.text).filter(({ start }) => spans.some((span) => span.start === start))),
      ),
    ),
  );
  return {
    ...chore,
    steps: [...chore.steps, { kind: "do", verb: reaching("me", lexicon)?.name ?? "", params: {}, text, spans: [] }],
  };
}

export async function draftOf(chore: Chore, checking: Checking): Promise<Draft> {
  const { lexicon, request, questions, notes, lasting } = checking;
  const template = templateOf(chore, lexicon)?.name ?? null;
  for (const { node, what } of exposures(chore, lexicon, request.text)) {
    rewrite(chore.steps, (each) =>
      each === node ? [{ ...node, verb: reaching("me", lexicon)?.name ?? "", params: {} }] : [each],
    );
    notes.push(`You didn't say to send ${what}, so only you get it.`);
  }
  const found = await check(chore, checking);
  const holes = new Map(found.map((hole) => [fieldOf(hole, request.text), hole]));
  // What it should say may follow from what stands in the hole.
  if (found.length > 0)
    questions.splice(0, questions.length, ...questions.filter(({ field }) => !field.startsWith("message")));
  questions.unshift(
    ...[...holes].map(([field, { question, fixes }]) => ({ field, text: question, choices: Object.keys(fixes) })),
  );
  const compiled =
    compile(chore, lexicon) ?? (found.length > 0 ? compile(standIn(chore, checking), lexicon) : undefined);
  const [error] = compiled
    ? validate(
        compiled,
        lexicon.catalog,
        checking.context.tools?.map(({ server }) => server),
      ).errors
    : [];
  const isLarge = !compiled && nodesOf(chore.steps, "do").length > 40;
  if (questions.length === 0 && (error || isLarge)) {
    const question =
      error && !/up to \d+ steps/.test(error.message)
        ? `I can't make that work. ${error.message} How should it go instead?`
        : TOO_LARGE;
    const hole = wholeRequestHole(question, request.text);
    holes.set(fieldOf(hole, request.text), hole);
    questions.push({ field: fieldOf(hole, request.text), text: question, choices: [] });
  }
  const isStarter = nodesOf(chore.steps, "opaque").some(({ written }) => written.action === AGENT_ACTION);
  const plan: Plan = {
    kind: isStarter ? "starter" : template ? "template" : "composed",
    template,
    workflow: (!error && compiled) || null,
    questions: questions.map((question) => ({ ...question, text: withNames(question.text) })),
    assumptions: [...new Set([...chore.notes, ...notes])].map(withNames),
    notUnderstood: [],
    ...(chore.when.kind === "now" && { oneOff: true }),
    ...(Object.keys(lasting).length > 0 && { lasting }),
  };
  const isGuessed = nodesOf(chore.steps, "judge").some(({ categories }) =>
    categories.some(({ name, steps }) => {
      const said = lexicon.read(name).filter(({ kind }) => kind === "word");
      // Several words with no English between them are likely in another language.
      return (
        steps.some(({ spans, written }) => !written && spans.length === 0) || (said.length > 3 && !said.some(isGlue))
      );
    }),
  );
  return { plan, holes, isGuessed };
}

export function startChecking(request: PlanRequest, context: PlanContext, lexicon: Lexicon, index = 0): Checking {
  return { request, context, lexicon, questions: [], notes: [], lasting: {}, suffix: index > 0 ? ` ${index + 1}` : "" };
}

/** Words that no chore holds are quoted back by the chore that they stand in. */
export async function draftsOf(
  chores: Chore[],
  request: PlanRequest,
  context: PlanContext,
  lexicon: Lexicon,
): Promise<Draft[]> {
  const { text } = request;
  const tokens = lexicon.read(text);
  const unread = unreadIn(tokens, chores.flatMap(spansOf), text);
  if (unread.length === 0)
    for (const token of unusedNamesIn(tokens, chores, lexicon))
      unread.push({ words: wordsOf(text, [token]), start: token.start });
  const starts = chores.map((chore) => Math.min(...spansOf({ ...chore, spans: [] }).map(({ start }) => start)));
  const drafts: Draft[] = [];
  for (const [index, chore] of chores.entries())
    drafts.push(await draftOf(chore, startChecking(request, context, lexicon, index)));
  const ownerOf = (start: number): number =>
    Math.max(starts.indexOf(Math.max(...starts.filter((each) => each <= start))), 0);
  for (const { words, start } of unread) drafts[ownerOf(start)]?.plan.notUnderstood.push(words);
  const mentions = lexicon.mentions?.(text) ?? [];
  for (const [index, draft] of drafts.entries()) {
    // A chore that names no account goes on with the one before it.
    const upTo = mentions.filter(({ token }) => ownerOf(token.start) <= index);
    const own = upTo.filter(({ token }) => ownerOf(token.start) === index);
    draft.plan = withNamedAccounts(draft.plan, own.length > 0 ? own : upTo.slice(-1), lexicon);
    draft.plan = withoutEveryAccount(draft.plan, text, context, lexicon);
  }
  return drafts.filter(({ plan }) => plan.workflow || plan.questions.length > 0);
}
