import { z } from "zod";
import { Refusal } from "../../../common/errors.js";
import { count, quote } from "../../../common/words.js";
import { replaceNotices } from "../../../store/messages/outbox.js";
import { anyOnCard } from "../../../store/questions/gate-groups.js";
import type { Gate } from "../../../store/questions/gates.js";
import { MAX_REASON_LENGTH } from "../../../workflow/asking/question.js";
import { describeInput } from "../../../workflow/preview/describe.js";
import { showForm } from "../../conversation/forms.js";
import { onPress, STALE } from "../../conversation/press-handler.js";
import type { Turn } from "../../conversation/turn.js";
import type { Press } from "../../messages/card.js";
import { gateFor } from "../../people/access.js";
import { removeGrant } from "../../rules/operations.js";
import { gateBlock, titleSpan } from "../cards/gate.js";
import { asideCard } from "../cards/gate-aside.js";
import { checkEdits, type Editable, editablesOf, fieldsOf } from "../gate-edits.js";
import { openGateFor } from "../gates.js";
import { answerQuestion, answerQuestions, rememberQuestionAnswer } from "../operations.js";

const id = z.string();
const remember = z.boolean().optional();
const values = z.record(z.string(), z.string()).optional();

/** In Slack the card itself is rewritten. Elsewhere the outcome has to be said. */
async function saySettled(turn: Turn, [gate, ...others]: Gate[]): Promise<void> {
  if (!gate) return;
  turn.runIds.push(...new Set([gate, ...others].map(({ runId }) => runId)));
  if (!turn.isLocal) return;
  const { store, catalog } = turn.context;
  const block = await store.tx((tx) => gateBlock(tx, gate, catalog, { viewer: turn.caller.user.id }));
  if (others.length > 0) block.lines.push(`The same goes for ${count(others.length, "more item")} like it.`);
  turn.show({ summary: "Answered", blocks: [block] });
}

export async function showAside(turn: Turn, cursor = ""): Promise<void> {
  const { store, catalog } = turn.context;
  turn.show(await store.tx((tx) => asideCard(tx, catalog, turn.caller.user, cursor, turn.isLocal)));
}

const decide = onPress(
  { gate: id, option: id, group: id.optional(), remember, cursor: z.string().optional() },
  async (turn, { gate, group, cursor, option, remember }) => {
    await saySettled(turn, await turn.carryOut(answerQuestions, { entries: [{ id: gate, group, remember }], option }));
    if (turn.isLocal && cursor?.startsWith("each ")) await showAside(turn, cursor);
  },
);

/** Why the action would not take what was typed, or undefined when it would. */
function faultIn(editable: Editable, typed: Record<string, string>): string | undefined {
  try {
    checkEdits(editable, typed);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

const edit = onPress(
  { gate: id, option: id.optional(), remember, values },
  async (turn, { values: typed, ...press }) => {
    const { user } = turn.caller;
    const { question } = await turn.context.store.tx((tx) => openGateFor(tx, user, press.gate));
    const offered = editablesOf(question, turn.context.catalog).filter(
      ({ option }) => option.id === (press.option ?? option.id),
    );
    const again = (option: string): Press => ({
      do: "edit",
      gate: press.gate,
      option,
      ...(press.remember === false && { remember: false }),
    });
    const [editable] = offered;
    if (!editable) throw new Refusal("invalid", STALE);
    if (offered.length > 1) {
      const buttons = offered.map(({ option }) => ({ label: `Edit “${option.label}”`, press: again(option.id) }));
      return turn.say(`What do you want to edit for ${quote(question.item?.title ?? "")}?`, buttons);
    }
    const { option, action, input, names } = editable;
    const fault = typed && faultIn(editable, typed);
    if (typed && !fault) {
      const decision = { id: press.gate, option: option.id, remember: press.remember, edits: typed };
      await saySettled(turn, [await turn.carryOut(answerQuestion, decision)]);
      return turn.isLocal
        ? undefined
        : turn.say(`You chose ${option.label}${checkEdits(editable, typed) ? ", with your edits" : ""}.`);
    }
    const fixed = Object.fromEntries(Object.entries(input).filter(([name]) => !names.includes(name)));
    const about = question.item ? [[titleSpan(question.item)]] : [];
    const intro = [...(fault ? [[{ strong: fault }]] : []), `${describeInput(action, fixed)}.`, ...about];
    const fields = fieldsOf(editable, typed);
    showForm(turn, { title: "Edit first", submit: option.label, intro, fields, press: again(option.id) });
  },
  { private: true },
);

async function askForReason(turn: Turn, gate: Gate, typed: string | undefined): Promise<void> {
  const { store, catalog } = turn.context;
  const { lines } = await store.tx((tx) => gateBlock(tx, gate, catalog, { viewer: turn.caller.user.id }));
  const fault = typed ? [`A reason can have ${count(MAX_REASON_LENGTH, "character")}. Please shorten it.`] : [];
  const fields = [{ name: "reason", label: "Why are you rejecting it?", value: typed, multiline: true }];
  const press = { do: "reject", gate: gate.id };
  showForm(turn, { title: "Reject", submit: "Reject", intro: [...fault, ...lines], fields, press });
}

export const GATE_PRESSES = {
  decide,
  edit,
  reject: onPress({ gate: id, values }, async (turn, { gate, values: typed }) => {
    const { user } = turn.caller;
    const reason = typed?.reason;
    const open = await turn.context.store.tx((tx) => openGateFor(tx, user, gate));
    if (reason === undefined || reason.length > MAX_REASON_LENGTH) return askForReason(turn, open, reason);
    await saySettled(turn, [await turn.carryOut(answerQuestion, { id: gate, option: "reject", reason })]);
  }),
  aside: onPress({ open: z.string() }, (turn, { open }) => showAside(turn, open), { private: true }),
  always: onPress({ gate: id }, async (turn, { gate }) =>
    saySettled(turn, [await turn.carryOut(rememberQuestionAnswer, { id: gate })]),
  ),
  revoke: onPress(
    { grant: id },
    async (turn, press) => {
      const grant = await turn.carryOut(removeGrant, { id: press.grant });
      turn.say(grant ? `Stopped. I'll ask again before I ${grant.wording}.` : "That has already ended.");
    },
    { private: true },
  ),
  page: onPress({ batch: id, page: z.int().min(0).default(0) }, (turn, press) =>
    turn.context.store.tx(async (tx) => {
      const first = await anyOnCard(tx, press.batch);
      await gateFor(tx, turn.caller.user, first?.id ?? "");
      await replaceNotices(tx, press.batch, { kind: "questions", ...press });
    }),
  ),
};
