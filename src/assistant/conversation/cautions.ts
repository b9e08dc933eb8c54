import { Refusal } from "../../common/errors.js";
import { called, quote } from "../../common/words.js";
import { describeRule } from "../../learning/wording.js";
import type { User } from "../../store/people/users.js";
import { servedBy } from "../connections/accounts.js";
import { connectionNamed, namesOf, workflowsUsing } from "../connections/connections.js";
import type { Context } from "../context.js";
import type { Block, Button, Card, Caution, Press } from "../messages/card.js";
import { type Caller, callerIn, workflowFor } from "../people/access.js";
import { removeToken } from "../people/operations.js";
import { withMemberships } from "../people/rights.js";
import { isGrant } from "../rules/grants.js";
import { removeRule } from "../rules/operations.js";

export const DELETION = "It stops for good, and its open questions are closed.";
const UNLEARNING = "All that Errand learned there from the words in your items goes with it. ";

async function disconnectionCaution({ store, catalog }: Context, { user }: Caller, press: Press): Promise<Caution> {
  const named = { account: String(press.account), provider: press.provider?.toString() };
  const stopped = await store.tx(async (tx) => {
    const { account, provider } = await connectionNamed(tx, catalog, user, named);
    return workflowsUsing(tx, user, servedBy(catalog, provider), account);
  });
  const forgetting = "Errand forgets its sign-in. To use it again, you will have to connect it again.";
  const caution = { question: `Disconnect ${named.account}?`, consequence: forgetting, yes: "Disconnect" };
  if (stopped.length === 0) return caution;
  const consequence = `This stops ${namesOf(stopped)}. ${forgetting}`;
  return { ...caution, consequence, agreed: { ...press, confirm: true } };
}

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
    case "disconnect":
      return disconnectionCaution(context, caller, press);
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

/** A press that would be refused destroys nothing, so there is nothing to ask. */
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

/** For Slack, which asks by itself and so needs each question with its button. */
export async function withCautions(context: Context, user: User, card: Card): Promise<Card> {
  if (!card.blocks.some(({ buttons }) => buttons?.length)) return card;
  const caller = callerIn(await context.store.read((tx) => withMemberships(tx, user)));
  const ask = async (button: Button): Promise<Button> => ({
    ...button,
    caution: await cautionFor(context, caller, button.press).catch(unlessRefused),
  });
  const askIn = async (block: Block): Promise<Block> => ({
    ...block,
    buttons: block.buttons && (await Promise.all(block.buttons.map(ask))),
  });
  return { ...card, blocks: await Promise.all(card.blocks.map(askIn)) };
}
