import { MINUTE } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import type { Tx } from "../../store/store.js";
import type { Actor, Call } from "../../workflow/catalog/action.js";

const TIMEOUT_MS = MINUTE;

function outsideRun(): never {
  throw new ActionError("refused", "This call has no run to draw on.");
}

/** For an action that Errand calls by itself, and that needs nothing but an account. */
export function callOutsideRun(tx: Tx, whose: Actor & Pick<Call, "workflow" | "key">): Call {
  return {
    ...whose,
    now: tx.now,
    signal: AbortSignal.timeout(TIMEOUT_MS),
    dryRun: false,
    trigger: {},
    item: undefined,
    found: outsideRun,
    taken: outsideRun,
    recall: outsideRun,
    remember: outsideRun,
    intend: outsideRun,
    intended: outsideRun,
    tellPerson: outsideRun,
    tellOwner: outsideRun,
    secret: outsideRun,
    countTokens: outsideRun,
    checkTokens: outsideRun,
  };
}
