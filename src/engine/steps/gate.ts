import { ActionError } from "../../common/errors.js";
import { asText, isEmpty, isObject, type Json, type JsonObject } from "../../common/json.js";
import { bucketFor, isPersonal } from "../../learning/home.js";
import { goingBy, type Likeness, likenessOf } from "../../learning/likeness/judge.js";
import { matchRule, objectionTo } from "../../learning/match.js";
import { describeRule } from "../../learning/wording.js";
import { optionsOf, quotedLabel } from "../../workflow/analysis/options.js";
import type { NodeOf } from "../../workflow/analysis/outline.js";
import type { Answer, Question } from "../../workflow/asking/question.js";
import { answererOf } from "../../workflow/asking/question.js";
import { bucketOf, learns } from "../../workflow/format/definition.js";
import type { Item } from "../../workflow/item.js";
import { entriesOf } from "../../workflow/values/values.js";
import { resolveInput } from "../calls/call-input.js";
import {
  ALREADY_HANDLED,
  claim,
  claimAhead,
  conclude,
  concludeUndone,
  type Handling,
  itemsFor,
  leaveToOpenQuestion,
  release,
} from "../items/handling.js";
import { admitItem } from "../items/provenance.js";
import { lacksRevision, revise } from "../items/revisions.js";
import { offeredBy } from "../items/sorting.js";
import { fanOut, type ItemTurn } from "../passes/fan-out.js";
import type { Site } from "../passes/journal.js";
import { AWAITING_ANSWER, done, type Outcome, UNANSWERED } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { type Scope, siteOf } from "../passes/scope.js";
import { answerSite, ask, wasAsked } from "../questions/ask.js";
import { carryOutOption, editableCall } from "../questions/choice.js";

type GateStep = NodeOf<"gate">;
type Decided = Extract<Answer, { status: "decided" }>;

interface Unsettled {
  /** Why a rule that matched may not act. */
  objection?: string | undefined;
  likeness?: Likeness | undefined;
  /** The person said to ask about such items. */
  isWanted?: boolean;
}

export async function runGate(pass: Pass, scope: Scope, node: GateStep, site: Site): Promise<Outcome> {
  let ahead = new Map<string, Handling>();
  const sole = node.sorterId || pass.journal.get(site.path) ? [] : [await soleItem(pass, scope, node)];
  const outcome = await fanOut(pass, scope, site, {
    list: () => (node.sorterId ? itemsFor(node.id, node.sorterId, scope) : sole),
    async prepare(items) {
      ahead = await claimAhead(
        pass,
        items.map(({ path, value }) => ({ item: value as Item, stepId: node.id, path })),
      );
    },
    takeTurn: (turn) => settleItem(pass, node, turn, ahead.delete(turn.scope.path)),
  });
  release(pass, ahead.values());
  if (outcome.kind !== "done") return outcome;
  if (node.sorterId) return done({ ...(outcome.output as JsonObject), chosen: idsByOption(outcome.output) });
  // What follows a gate about a single item depends on its answer, so without one it must not run.
  const [settled] = entriesOf(outcome.output) ?? [];
  if (!isObject(settled)) return ALREADY_HANDLED;
  return settled.option === null && !pass.run.dryRun ? UNANSWERED : done(settled);
}

/** Lets a later filter pick out the items that got one answer. */
function idsByOption(output: Json): JsonObject {
  const chosen = new Map<string, Json[]>();
  for (const { id = null, option } of (entriesOf(output) ?? []).filter(isObject)) {
    if (typeof option === "string") (chosen.get(option) ?? chosen.set(option, []).get(option))?.push(id);
  }
  return Object.fromEntries(chosen);
}

/** With no classify step before it, a gate asks about its loop's item, or else about what started the run. */
async function soleItem(pass: Pass, scope: Scope, node: GateStep): Promise<Item> {
  const entry = scope.roots("item") ?? pass.trigger.payload ?? null;
  const item = admitItem(pass, scope, isEmpty(entry) ? { title: pass.definition.name } : entry);
  const recurring = !scope.path && !(isObject(entry) && entry.id);
  const isReread = !recurring && lacksRevision({ entry, item });
  const revision = (isReread && (await revise(pass, node.id, [{ entry, item }])).get(item)) || item.revision;
  return { ...item, revision, handled_by: null, ...(recurring && { id: pass.run.rootRunId ?? pass.run.id }) };
}

async function settleItem(
  pass: Pass,
  node: GateStep,
  { scope, value, first }: ItemTurn,
  isClaimed: boolean,
): Promise<Outcome> {
  const item = value as Item;
  const handling = { item, stepId: node.id, path: scope.path };
  if (first && !isClaimed && !(await claim(pass, handling))) return ALREADY_HANDLED;

  const site = answerSite(siteOf(scope, node.id, "choice"), "answer");
  const { objection, likeness, isWanted }: Unsettled = wasAsked(pass, site)
    ? {}
    : await applyRule(pass, node, item, site);
  if (node.ask === false && !isWanted && !wasAsked(pass, site)) {
    const reason = "No rule settles it, and you told me to leave the rest alone.";
    conclude(pass, handling, { disposition: "left", done: "left alone", reason });
    return node.sorterId ? done({ id: item.id, option: null }) : ALREADY_HANDLED;
  }
  if (!wasAsked(pass, site) && (await leaveToOpenQuestion(pass, handling, true))) return ALREADY_HANDLED;
  const resemblance = likeness && describeLikeness(pass, node, likeness);
  const reason =
    [objection, resemblance].filter(Boolean).join(" ") || asText(item.reasoning) || "I have no rule for this one yet.";
  if (pass.run.dryRun && !wasAsked(pass, site)) {
    conclude(pass, handling, { disposition: "ask", done: "", reason });
    return done({ id: item.id, option: null });
  }

  const answer = ask(pass, site, () => compose(pass, scope, node, item, reason, likeness), node);
  if (!answer) return AWAITING_ANSWER;
  if (answer.status === "decided") return carryOut(pass, scope, node, handling, answer);
  if (answer.closedBecause) {
    conclude(pass, handling, { disposition: "left", done: "left alone", reason: answer.closedBecause });
    return node.sorterId ? done({ id: item.id, option: null }) : ALREADY_HANDLED;
  }
  conclude(pass, handling, { disposition: "expired", done: "not answered", reason: UNANSWERED.error });
  return done({ id: item.id, option: null });
}

function describeLikeness(pass: Pass, node: GateStep, likeness: Likeness): string {
  const label = offeredBy(node, pass.runtime.catalog).find(({ id }) => id === likeness.option)?.label ?? "";
  return `It's like your earlier ${quotedLabel(label)} answers${goingBy(likeness)}.`;
}

/** Journals a rule's choice in place of an answer. Where none may act, gives what there is to tell the person. */
async function applyRule(pass: Pass, node: GateStep, item: Item, site: Site): Promise<Unsettled> {
  const { catalog, store } = pass.runtime;
  const options = offeredBy(node, catalog);
  const { matched, likeness } = await store.read(async (tx) => {
    const home = await bucketFor(tx, pass, item, catalog);
    const matched = await matchRule(tx, home, item, options);
    const mayGuess = !matched?.option && learns(pass.definition);
    return { matched, likeness: mayGuess ? await likenessOf(tx, pass.run.ownerId, home, item, options) : undefined };
  });
  const objection = matched && objectionTo(matched, item, options);
  const rule = matched ?? likeness?.rule;
  if (!rule?.option || objection)
    return { objection, likeness, isWanted: matched?.explicit === true && !matched.option };
  const answer: Decided = {
    status: "decided",
    gateId: null,
    option: rule.option,
    chosenBy: "rule",
    by: describeRule(rule) + (likeness ? goingBy(likeness) : ""),
    ruleId: rule.id,
  };
  pass.journal.note(site, done(answer));
  return {};
}

/** An input that cannot be resolved is not offered for editing. Choosing its option reports the fault. */
function editableCalls(pass: Pass, scope: Scope, node: GateStep, item: Item): NonNullable<Question["calls"]> {
  const { catalog } = pass.runtime;
  return optionsOf(node).flatMap(({ id }) => {
    const call = editableCall(node, id, catalog);
    const action = call && catalog.actions.get(call.action);
    if (!call || !action) return [];
    try {
      return [{ option: id, action: action.name, input: resolveInput(call, action, scope.roots, item) }];
    } catch (error) {
      if (error instanceof ActionError) return [];
      throw error;
    }
  });
}

function compose(pass: Pass, scope: Scope, node: GateStep, item: Item, message: string, likeness?: Likeness): Question {
  const { definition, runtime } = pass;
  return {
    kind: "choice",
    stepId: node.id,
    message,
    options: offeredBy(node, runtime.catalog),
    item: likeness ? { ...item, suggested_action: likeness.option } : item,
    calls: editableCalls(pass, scope, node, item),
    present: node.present,
    suggestion: likeness?.option ?? (asText(item.suggested_action) || undefined),
    alike: likeness && true,
    bucket: learns(definition) ? bucketOf(definition) : undefined,
    aboutMail: isPersonal(definition, item, runtime.catalog),
  };
}

async function carryOut(
  pass: Pass,
  scope: Scope,
  node: GateStep,
  handling: Handling,
  answer: Decided,
): Promise<Outcome> {
  const { item } = handling;
  const { option, chosenBy, ruleId, by, edits } = answer;
  const label = offeredBy(node, pass.runtime.catalog).find(({ id }) => id === option)?.label ?? option;
  const { words, result, halted } = await carryOutOption(
    pass,
    scope,
    node,
    { id: option, label },
    { item, chosenBy, edits },
  );
  if (halted?.outcome.kind === "parked") return halted.outcome;
  if (halted) return concludeUndone(pass, handling, halted.call, halted.outcome, words);
  const byRule = chosenBy === "rule";
  const choice = `${answererOf(answer)} chose “${label}”${edits ? ", after editing it" : ""}.`;
  const reason = byRule ? `Your rule: ${by}.` : choice;
  conclude(pass, handling, { disposition: byRule ? "memory" : "interrupt", done: words, reason, ruleId });
  return done({ id: item.id, title: item.title, url: item.url, option, result });
}
