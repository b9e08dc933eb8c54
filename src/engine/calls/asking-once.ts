import { DAY } from "../../common/duration.js";
import { contentHash, isObject } from "../../common/json.js";
import { readMemo, writeMemo } from "../../store/workflows/memos.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";
import type { Attempt } from "./attempt.js";
import { itemPointedAt } from "./subject.js";

const QUIET_FOR = 30 * DAY;

/** Whether another item has lately brought up the same matter. If none has, this one takes it. */
export async function isAskedElsewhere(pass: Pass, scope: Scope, attempt: Attempt): Promise<boolean> {
  const { action, site, shownInput } = attempt;
  const item = action.asksOncePer && (attempt.item ?? itemPointedAt(shownInput, scope.roots));
  const matter = item && action.asksOncePer?.(item);
  if (!matter) return false;
  const { id, workflowId } = pass.run;
  const [name, by] = [`asked/${contentHash([action.name, matter])}`, `${id}/${site.path}`];
  return pass.commit(async (tx) => {
    const earlier = await readMemo(tx, workflowId, name);
    if (isObject(earlier) && Number(earlier.at) > tx.now - QUIET_FOR) return earlier.by !== by;
    await writeMemo(tx, workflowId, name, { by, at: tx.now });
    return false;
  });
}
