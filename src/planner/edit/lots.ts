/** Joins what an edit says about one source of items to the workflow's tree. */

import { canonical } from "../../common/json.js";
import { eventOrigin, type Origin } from "../check/sources.js";
import type { Ban, Branch } from "../grammar/assembly/branches.js";
import { nodesOfLot } from "../grammar/assembly/chores.js";
import type { Assembly, Lot } from "../grammar/assembly/lots.js";
import { nodesOf } from "../tree.js";
import { askAboutRest } from "./asking.js";
import { applyBan } from "./bans.js";
import { addBranch } from "./branches.js";
import type { Editing } from "./editing.js";
import { rebase } from "./timing.js";

function isBare({ test, about, steps, within }: Branch): boolean {
  return !test && !about && steps.length + within.length === 0;
}

/** The lot that stands for the workflow's own items, when the edit says nothing of them. */
export function isBlank({ source, params, branches, bans, holes, sorts }: Lot, origin: Origin | undefined): boolean {
  const said = Object.keys(params).length + bans.length + holes.length;
  return source === origin?.source && said === 0 && sorts === undefined && branches.every(isBare);
}

export function addLot(lot: Lot, assembly: Assembly, origin: Origin | undefined, editing: Editing): boolean {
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
  if (lot.sorts && judge) askAboutRest(judge);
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
