/** Whatever else an edit says is read by the grammar, as a chore about the workflow's own items, and joined to its tree. */

import { copyOf } from "../../common/long-numbers.js";
import { isAt, says } from "../../language/patterns.js";
import { asWord, type Token } from "../../language/tokens.js";
import { isGlue } from "../../language/words.js";
import { eventOrigin, type Origin } from "../check/sources.js";
import { spansOf } from "../check/unread.js";
import { assemble } from "../grammar/assembly/assemble.js";
import type { Branch } from "../grammar/assembly/branches.js";
import { Assembly } from "../grammar/assembly/lots.js";
import { rulesOf } from "../grammar/assembly/rules.js";
import { clausesOf } from "../grammar/clauses/index.js";
import { allNodes, type Do, fieldTestsIn, type Hole, type Node, nodesOf, rewrite } from "../tree.js";
import { removeVerbs, takeNounBans } from "./bans.js";
import { DROPPING, EDIT_WORDS, type Editing, type Editor, isSame, isTopic, originMeant, takeOrder } from "./editing.js";
import { fill, gapOf } from "./gaps.js";
import { addLot, isBlank } from "./lots.js";

const FRAMING =
  "instead|actually|rather|anymore|too|also|oops|wait|yes|yeah, on second thought, scratch that, my bad|mistake, any more, after all, as well, from now on, ^ no &<comma>, make it &(only|skip|ignore), have it, trigger|run|start|do it|this &(when|whenever|only|if|for)";
const DESCRIBING = "only|just|if|when|unless|except|about|regarding|restrict|limit";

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
