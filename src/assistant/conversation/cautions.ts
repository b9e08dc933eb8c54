import { called, quote } from "../../common/words.js";
import { describeRule } from "../../learning/wording.js";
import type { Context } from "../context.js";
import type { Press } from "../messages/card.js";
import { type Caller, workflowFor } from "../people/access.js";
import { removeToken } from "../people/operations.js";
import { isGrant } from "../rules/grants.js";
import { removeRule } from "../rules/operations.js";

/** What a person is asked before something that cannot be undone. */
export interface Caution {
  question: string;
  consequence: string;
  /** The words on the button that goes ahead. */
  yes: string;
}

export const DELETION = "It stops for good, and its open questions are closed.";
const UNLEARNING = "All that Errand learned there from the words in your items goes with it. ";

/** Undefined for a press that can be taken back, or that is itself the answer to such a question. */
export async function cautionFor(context: Context, caller: Caller, press: Press): Promise<Caution | undefined> {
  if (press.confirm === true) return undefined;
  const [{ store }, { user }] = [context, caller];
  switch (press.do) {
    case "delete": {
      const { name } = await store.tx((tx) => workflowFor(tx, user, String(press.workflow), "manage"));
      return { question: `Delete ${called(name)}?`, consequence: DELETION, yes: "Delete" };
    }
    case "discard": {
      const { name, liveVersion, draftVersion } = await store.tx((tx) => workflowFor(tx, user, String(press.workflow)));
      if (liveVersion !== null || draftVersion !== press.version) return undefined;
      const consequence = "It was never turned on, so the whole workflow is deleted, with all its versions.";
      return { question: `Discard ${called(name)}?`, consequence, yes: "Discard" };
    }
    case "forget": {
      const rule = await removeRule.who.admit(context, caller, { id: String(press.rule) });
      const [question, consequence] = isGrant(rule)
        ? ["Forget this “Always allow”?", `Errand will ask again before it can ${rule.wording}.`]
        : [
            `Forget the rule to ${describeRule(rule)}?`,
            `${rule.field === "likeness" ? UNLEARNING : ""}What it has already done stays done.`,
          ];
      return { question, consequence, yes: "Forget" };
    }
    case "revoke_token":
      return tokenCaution(context, caller, String(press.token));
    case "disconnect": {
      const consequence = "Errand forgets its sign-in. To use it again, you will have to connect it again.";
      return { question: `Disconnect ${String(press.account)}?`, consequence, yes: "Disconnect" };
    }
    case "settle_departure":
      return press.choice === "delete"
        ? { question: "Delete their workflows?", consequence: "Nobody can take them over later.", yes: "Delete them" }
        : undefined;
    default:
      return undefined;
  }
}

export async function tokenCaution(context: Context, caller: Caller, id: string): Promise<Caution> {
  const { name } = await removeToken.who.admit(context, caller, { id });
  const consequence = "Whatever uses it stops working at once.";
  return { question: `Revoke the token ${quote(name)}?`, consequence, yes: "Revoke" };
}
