/** Joins one rule of an edit to the workflow's tree. */

import { isAt, says } from "../../language/patterns.js";
import type { Origin } from "../check/sources.js";
import { type Branch, inOrder, judgeOf, nodesFor } from "../grammar/assembly/branches.js";
import { fieldTestsIn, type Judge, type Node, nodesOf, type Test } from "../tree.js";
import { isNamed } from "./bans.js";
import { addTest, aimAtNumber, isNarrowed, isOutside, sendersOf, widen } from "./conditions.js";
import { core, type Editing, isWrite } from "./editing.js";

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

export function addBranch(
  branch: Branch,
  judge: Judge | undefined,
  origin: Origin | undefined,
  editing: Editing,
): boolean {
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
    if (about && !judge.offers) delete judge.quiet;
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
