/** Whatever else an edit says is read by the grammar, as a chore about the workflow's own items, and joined to its tree. */

import { canonical } from "../../common/json.js";
import { copyOf } from "../../common/long-numbers.js";
import { isAt, says } from "../../language/patterns.js";
import { asWord, type Token } from "../../language/tokens.js";
import { isGlue } from "../../language/words.js";
import { eventOrigin, type Origin } from "../check/sources.js";
import { spansOf } from "../check/unread.js";
import { assemble } from "../grammar/assembly/assemble.js";
import { type Ban, type Branch, inOrder, judgeOf, nodesFor } from "../grammar/assembly/branches.js";
import { nodesOfLot } from "../grammar/assembly/chores.js";
import { Assembly, type Lot } from "../grammar/assembly/lots.js";
import { rulesOf } from "../grammar/assembly/rules.js";
import { clausesOf } from "../grammar/clauses/index.js";
import {
  allNodes,
  type Do,
  fieldTestsIn,
  type Hole,
  type Judge,
  type Node,
  nodesOf,
  rewrite,
  type Test,
} from "../tree.js";
import { applyBan, isNamed, removeVerbs, takeNounBans } from "./bans.js";
import { addTest, aimAtNumber, isNarrowed, isOutside, sendersOf, widen } from "./conditions.js";
import {
  core,
  DROPPING,
  EDIT_WORDS,
  type Editing,
  type Editor,
  isSame,
  isTopic,
  isWrite,
  originMeant,
  takeOrder,
} from "./editing.js";
import { fill, gapOf } from "./gaps.js";
import { rebase } from "./timing.js";

const FRAMING =
  "instead|actually|rather|anymore|too|also|oops|wait|yes|yeah, on second thought, scratch that, my bad|mistake, any more, after all, as well, from now on, ^ no &<comma>, make it &(only|skip|ignore), have it, trigger|run|start|do it|this &(when|whenever|only|if|for)";

const DESCRIBING = "only|just|if|when|unless|except|about|regarding|restrict|limit";

/** More steps for the same items. One that the workflow has already takes the new inputs, and "instead" takes the place of its like. */
function addSteps(steps: Node[], body: Node[], { lexicon, replaces, adds, scan }: Editing): void {
  const verbOf = (node: Node | undefined): ReturnType<typeof lexicon.verb> =>
    node?.kind === "do" ? lexicon.verb(node.verb) : undefined;
  const writes = (node: Node): boolean => isWrite(node, lexicon);
  const first = steps.find((node) => node.kind === "do");
  // After a step that makes something, "the link" is the link to that.
  if (
    body.some((node) => verbOf(node)?.makes) &&
    !replaces &&
    scan.tokens.some((_token, at) => isAt(scan.tokens, at, "the|a|its link"))
  )
    for (const node of nodesOf(steps, "do"))
      node.show &&= node.show.map((name) => (name === "link" ? "@result" : name));
  if (!first) {
    body.splice(Math.max(body.findIndex(writes), 0), 0, ...steps);
    return;
  }
  const same = adds ? -1 : body.findIndex((node) => verbOf(node)?.uses === verbOf(first)?.uses);
  const like = body.findLastIndex(
    (node) => writes(node) && Boolean(verbOf(node)?.reaches) === Boolean(verbOf(first)?.reaches),
  );
  const at = same >= 0 ? same : replaces ? (like >= 0 ? like : body.findLastIndex(writes)) : -1;
  const old = body[at];
  if (same >= 0 && old?.kind === "do" && first.text === undefined && !first.show && steps.length === 1) {
    Object.assign(
      old.params,
      Object.fromEntries(Object.entries(first.params).filter(([, value]) => value !== null && value !== "")),
    );
  } else if (at >= 0) body.splice(at, 1, ...steps);
  else body.push(...steps);
}

/** "If it has an attachment, star it instead" leaves the old steps to the other items. */
function divert(test: Test, steps: Node[], { chore }: Editing): true {
  const body = core(chore.steps);
  body.push({ kind: "where", test, steps, otherwise: body.splice(0), spans: [] });
  return true;
}

function addBranch(branch: Branch, judge: Judge | undefined, origin: Origin | undefined, editing: Editing): boolean {
  const { chore, adds, replaces, scan } = editing;
  const { test, about, steps, rest } = branch;
  const kind = origin?.source.gives;
  const named = judge?.categories.find((category) => isNamed(category, branch));
  if (steps.length === 0)
    return (
      origin !== undefined &&
      (about ? addJudge(branch, origin, editing) : test !== undefined && addTest(test, origin, editing))
    );
  if (named || (!test && !about && !rest)) {
    const body = named?.steps ?? core(chore.steps);
    const before = JSON.stringify(body);
    addSteps(steps, body, editing);
    // An option that stands for the category does what the category does.
    for (const offer of judge?.offers ?? [])
      if (
        typeof offer !== "string" &&
        JSON.stringify(offer.steps).replace(/"auto":true,?/g, "") === before.replace(/"auto":true,?/g, "")
      )
        offer.steps = body;
    return true;
  }
  if (!kind || !origin) return false;
  // "If it has an attachment" asks about the workflow's own items. Any other rule did not ask for its filter.
  const isRival = sendersOf(origin) !== undefined && fieldTestsIn(test).some(({ field }) => field === "sender");
  const isOfOwn = rest || (says(scan.tokens, "if|when|unless it|its|they|their, ones|those") && !isRival);
  aimAtNumber(test, chore);
  const isBeyond = isOutside(test, chore) && !judge;
  if (replaces && !judge && !isBeyond) return isOfOwn && test !== undefined && divert(test, steps, editing);
  if (isBeyond || (kind.described && !isOfOwn && isNarrowed(origin, chore))) {
    if (!(adds || (isBeyond && isOfOwn)) || !widen(origin, editing)) return false;
    chore.steps.push(...nodesFor([branch], kind));
    return true;
  }
  if (judge && kind.described) {
    // Beside the rule that it was to replace, it would do both or nothing.
    if (replaces && !judge.offers?.includes("skip")) return false;
    const own = judge.categories.filter(({ name }) => !/^(ambiguous|something else)$/.test(name));
    judge.categories = [
      ...inOrder([...own, ...judgeOf([branch], kind).categories]),
      ...judge.categories.filter((category) => !own.includes(category)),
    ];
    if (about) delete judge.quiet;
    return judge.offers !== undefined || adds;
  }
  const narrowsItems = says(scan.tokens, "it|its|they|them") && says(scan.tokens, "if|when|unless");
  if (!adds && !narrowsItems) return false;
  if (narrowsItems) (isOfOwn || !kind.described ? core(chore.steps) : chore.steps).push(...nodesFor([branch], kind));
  else if (widen(origin, editing)) chore.steps.push(...nodesFor([branch], kind));
  else return false;
  return true;
}

/** "Only the ones about travel" puts what the chore does under a judge. */
function addJudge(branch: Branch, origin: Origin, { chore, lexicon }: Editing): boolean {
  const body = core(chore.steps);
  if (nodesOf(chore.steps, "judge").length > 0 || origin.source.role !== "event") return false;
  const steps = body.map((node) =>
    node.kind === "do" && lexicon.verb(node.verb)
      ? { ...node, written: node.written?.auto ? { auto: true } : {} }
      : node,
  );
  body.splice(0, body.length, ...nodesFor([{ ...branch, steps }], origin.source.gives));
  return true;
}

function isBare({ test, about, steps, within }: Branch): boolean {
  return !test && !about && steps.length + within.length === 0;
}

/** The lot that stands for the workflow's own items, when the edit says nothing of them. */
function isBlank({ source, params, branches, bans, holes, sorts }: Lot, origin: Origin | undefined): boolean {
  const said = Object.keys(params).length + bans.length + holes.length;
  return source === origin?.source && said === 0 && sorts === undefined && branches.every(isBare);
}

function addLot(lot: Lot, assembly: Assembly, origin: Origin | undefined, editing: Editing): boolean {
  const { chore, adds, replaces } = editing;
  const { source, params } = lot;
  const [judge] = nodesOf(chore.steps, "judge").filter(({ written }) => written);
  const isNarrow = ({ test, about }: Ban): boolean => Boolean(test ?? about);
  const onlyBans = lot.bans.length > 0 && !lot.bans.some(isNarrow) && lot.branches.every(isBare);
  const isOwn =
    !source || onlyBans || (source.gives.noun === origin?.source.gives.noun && Object.keys(params).length === 0);
  const isIdle = lot.branches.every(({ steps }) => steps.length === 0);
  if (!isOwn && source?.role === "event" && isIdle && replaces) {
    rebase(editing, { kind: "event", source: source.name, params, spans: [] }, source, params);
    const [test] = lot.branches.flatMap((branch) => branch.test ?? []);
    if (test) chore.steps = [{ kind: "where", test, steps: chore.steps, otherwise: [], spans: [] }];
    return true;
  }
  if (!isOwn) {
    const isRead = source?.role === "read" && !source.recipe && adds && !isIdle && !eventOrigin(chore, editing.lexicon);
    if (isRead) chore.steps.push(...nodesOfLot(assembly, lot));
    return isRead;
  }
  chore.steps.unshift(...lot.holes);
  chore.notes.push(...lot.notes);
  if (lot.sorts === false && judge) Object.assign(judge, { quiet: true });
  if (lot.sorts && judge && !judge.offers)
    Object.assign(judge, { quiet: undefined, offers: ["archive", "draft_reply", "skip"] });
  // "Don't star it if …" is also read as a ban on all starring, which would lose its condition.
  const bans = lot.bans.filter(
    (ban) =>
      isNarrow(ban) || !lot.bans.some((other) => isNarrow(other) && canonical(other.verbs) === canonical(ban.verbs)),
  );
  const results = [
    ...bans.map((ban) => applyBan(ban, judge, origin, editing)),
    ...lot.branches
      .flatMap((branch) =>
        isBare(branch)
          ? []
          : branch.steps.length + Number(Boolean(branch.test ?? branch.about)) === 0
            ? branch.within
            : [branch],
      )
      .map((branch) => addBranch(branch, judge, origin, editing)),
  ];
  return results.length > 0 ? results.every(Boolean) : lot.sorts !== undefined && judge !== undefined;
}

/** "Just draft it" turns each mail that would be sent into a draft. */
export const keepUnsent: Editor = ({ chore, scan, lexicon }) => {
  const unsent = (node: Node): string | undefined => (node.kind === "do" ? lexicon.verb(node.verb)?.unsent : undefined);
  const drafting = "[only] draft it|them|only|instead, make|save|leave|keep it|them [as] [a] draft";
  if (!allNodes(chore.steps).some(unsent) || !scan.take(drafting)) return;
  scan.take("(do not, never, without, instead of, rather than) send~");
  for (const node of nodesOf(chore.steps, "do")) node.verb = lexicon.verb(unsent(node) ?? "")?.uses ?? node.verb;
};

/** "Anything" is any of the workflow's own items, where the grammar alone would take it for mail. */
function withItemsNamed(tokens: Token[], origin: Origin | undefined): Token[] {
  const kind = origin?.source.gives;
  if (!kind || kind.described) return tokens;
  return tokens.map((token, at) =>
    isAt(tokens, at, "anything|everything <word>") ? asWord(token, kind.plural) : token,
  );
}

function sendsToTopic({ chore, scan, lexicon }: Editing): boolean {
  const topics = scan.tokens.filter((token, at) => token.kind === "channel" && isTopic(scan.tokens, at));
  return nodesOf(chore.steps, "do").some(
    ({ verb, params, written }) =>
      !written &&
      lexicon.verb(verb)?.reaches &&
      Object.values(params).some((place) => topics.some(({ value }) => isSame(value, place))),
  );
}

export const changeRules: Editor = (editing) => {
  const { chore, scan, lexicon, text } = editing;
  const [unbanned, earlier] = [copyOf(chore), scan.used()];
  const banned = takeNounBans(editing);
  // A condition with no "only" belongs to the change beside it, as in "skip the task if …", and not to the whole workflow.
  const isQualified = scan.find("if|when|whenever|unless|for") !== undefined && !scan.find("only|just");
  const isPartly = isQualified && banned.length > 0;
  if (!isPartly) removeVerbs(chore.steps, banned, editing);
  const [before, taken] = isPartly ? [unbanned, earlier] : [copyOf(chore), scan.used()];
  const replaced = takeOrder(editing, "(instead of, rather than) [a|an|the] [<name>]");
  const gap = gapOf(replaced, chore.steps);
  if (replaced.length > 0) {
    rewrite(chore.steps, (node) => (replaced.includes(node as Do) ? [] : [node]));
    Object.assign(editing, { replaces: false, adds: true });
  }
  const framing = new Set<Token>(
    scan.tokens.flatMap((_token, at) =>
      isAt(scan.tokens, at, FRAMING) ? (scan.find(FRAMING, undefined, at)?.tokens ?? []) : [],
    ),
  );
  const origin = originMeant(editing);
  const tokens = withItemsNamed(
    scan.rest().filter((token) => !framing.has(token)),
    origin,
  );
  if (tokens.every((token, at) => isGlue(token) || isAt(tokens, at, EDIT_WORDS))) return;
  const words = { text, lexicon };
  const isTimed = eventOrigin(chore, lexicon) === undefined && !isAt(tokens, 0, "when|whenever");
  const { rules, passed } = rulesOf(clausesOf(tokens, lexicon, isTimed), words, isTimed, origin?.source.gives);
  const assembly = new Assembly(words, isTimed, origin?.source);
  for (const rule of rules) assemble(assembly, rule);
  const lots = assembly.lots.filter((lot) => (lot.source || lot.holes.length === 0) && !isBlank(lot, origin));
  const isTestAlone = ({ test, about, steps }: Branch): boolean => steps.length === 0 && Boolean(test ?? about);
  for (const lot of isPartly ? lots : []) {
    lot.branches = lot.branches.flatMap((branch) =>
      isTestAlone(branch) ? [branch] : [{ ...branch, within: [] }, ...branch.within],
    );
    lot.bans.push(...lot.branches.filter(isTestAlone).map((branch) => ({ ...branch, verbs: banned })));
    lot.branches = lot.branches.filter((branch) => !isTestAlone(branch));
  }
  // Any words at all can pass for a category of mail, so one is taken only where the words announce it.
  const isMisread = (branch: Branch): boolean =>
    (branch.about !== undefined &&
      !branch.category &&
      branch.steps.length === 0 &&
      (!says(tokens, DESCRIBING) || says(tokens, "on|at $weekday|weekday|weekend, unless|except|not"))) ||
    (isQualified && (isPartly || earlier.length > 0) && isTestAlone(branch)) ||
    branch.within.some(isMisread);
  // "Forget about the amount" asks for no test on a column called "forget".
  const isWanted = ({ test }: Branch): boolean => fieldTestsIn(test).some(({ field }) => field === tokens[0]?.word);
  // The workflow knows what to do with its items, and stray words are no condition on them.
  const isIdleQuestion = ({ role, spans }: Hole): boolean =>
    role === "action"
      ? spans.length === 0
      : role === "condition" && !says(tokens, `${DESCRIBING}|skip|ignore|where|with`);
  if (
    lots.length === 0 ||
    lots.some(({ holes }) => holes.some(isIdleQuestion)) ||
    // The grammar would take what is to go for one more thing to do.
    scan.find("instead of, rather than") ||
    (isAt(tokens, 0, DROPPING) && lots.some(({ branches }) => branches.some(isWanted))) ||
    lots.some(({ branches }) => branches.some(isMisread)) ||
    !lots.map((lot) => addLot(lot, assembly, origin, editing)).every(Boolean) ||
    sendsToTopic(editing)
  ) {
    Object.assign(chore, before);
    scan.taken.clear();
    scan.use(taken);
    return;
  }
  if (gap) fill(gap, replaced, editing);
  const starts = new Set(
    [...passed, ...assembly.spans, ...lots.flatMap(({ spans }) => spans), ...spansOf(chore)].map(({ start }) => start),
  );
  scan.use([...framing, ...tokens.filter(({ start }) => starts.has(start))]);
};
