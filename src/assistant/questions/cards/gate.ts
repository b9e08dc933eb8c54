import { asText, isEmpty, isObject } from "../../../common/json.js";
import { capitalize, humanize, listOf, oneLine, uncapitalize } from "../../../common/words.js";
import { originOf } from "../../../learning/match.js";
import { describeRule } from "../../../learning/wording.js";
import { findUser } from "../../../store/people/users.js";
import { type Gate, remarksOf } from "../../../store/questions/gates.js";
import { findGrant } from "../../../store/rules/grants.js";
import { findRule } from "../../../store/rules/rules.js";
import type { Tx } from "../../../store/store.js";
import { GRANT_DAYS } from "../../../workflow/asking/grant.js";
import type { Question } from "../../../workflow/asking/question.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Item } from "../../../workflow/item.js";
import { describeInput } from "../../../workflow/preview/describe.js";
import type { Block, Button, Line, Press, Span } from "../../messages/card.js";
import { editablesOf } from "../gate-edits.js";
import { inputsOf, MAX_FIELD_SHOWN, READ_ALL, startOf, uncutPassages } from "./gate-text.js";

/** How a question is being shown. */
export interface Showing {
  /** The id of the only person who sees it. */
  viewer?: string | undefined;
  /** Its buttons teach nothing. */
  once?: boolean;
  /** The token of the group that its buttons answer for. */
  group?: string;
}

const DEFAULT_FIELDS = ["sender", "email_summary"];

export function titleSpan({ title, url }: Pick<Item, "title" | "url">): Span {
  const label = oneLine(title, 150) || "(no title)";
  return url && /^https?:\/\//.test(url) ? { link: url, label } : { strong: label };
}

function fieldLine(item: Item, field: string, { options }: Question): string | undefined {
  const value = item[field];
  if (isEmpty(value) || field === "reasoning" || field === "title") return undefined;
  const text = oneLine(asText(value), MAX_FIELD_SHOWN);
  if (field === "sender") return `From ${text}`;
  if (field === "email_summary" || field === "text") return text;
  if (field === "confidence") return value === 0 ? undefined : `Confidence: ${Math.round(Number(value) * 100)}%`;
  if (field === "suggested_action") return `Suggested: ${options.find(({ id }) => id === value)?.label ?? text}`;
  return `${capitalize(humanize(field))}: ${text}`;
}

function headline({ kind, action, input = {}, item, message }: Question, catalog: Catalog): Line[] {
  const about: Line[] = item ? [[titleSpan(item)]] : [];
  if (kind === "choice") return about;
  const known = catalog.actions.get(action ?? "");
  if (!known) return [[{ strong: startOf(message) }]];
  // Every input follows, so the headline leaves out a group of fields that is too long for it.
  const brief = Object.entries(input).filter(
    ([, value]) => !isObject(value) || asText(value).length <= MAX_FIELD_SHOWN,
  );
  const described = describeInput(known, Object.fromEntries(brief));
  return [[{ strong: kind === "approval" ? `${described}?` : `Did this go through? ${described}` }], ...about];
}

/** The options, with the suggested one first, and then the other ways to answer. */
export function answerButtons({ id: gate, question, ruleKey }: Gate, catalog: Catalog, showing: Showing): Button[] {
  const { kind, options, suggestion, grant } = question;
  const { once, group } = showing;
  const about = { gate, ...(once && { remember: false }) };
  const first = kind === "approval" ? "approve" : suggestion;
  const choices = options
    .toSorted((a, b) => Number(b.id === first) - Number(a.id === first))
    .map(
      ({ id: option, label }): Button => ({
        label,
        press: { do: "decide", ...about, option, ...(group && { group }) },
        ...(option === first && { style: "primary" }),
      }),
    );
  const aside = (mode: string): Press => ({ do: "aside", open: [mode, group ?? "", gate].join(" ") });
  const ways: [offered: unknown, label: string, press: Press][] = [
    [!group && uncutPassages(question, catalog).length > 0, READ_ALL, aside(once ? "read_once" : "read")],
    [!group && editablesOf(question, catalog).length > 0, "Edit first", { do: "edit", ...about }],
    [kind === "approval", "Reject with a reason", { do: "reject", gate }],
    [grant, "Always allow this", { do: "decide", gate, option: "approve", remember: true }],
    [ruleKey && !once && question.item?.forged !== true, "Just this once", aside("once")],
    [group && !once, "One by one", aside("each")],
  ];
  return [...choices, ...ways.flatMap(([offered, label, press]) => (offered ? [{ label, press }] : []))];
}

function openBlock(gate: Gate, catalog: Catalog, showing: Showing): Block {
  const { question } = gate;
  const { kind, item, present, message, action } = question;
  const fields =
    item && kind === "choice" ? (present ?? (item.email_summary ? DEFAULT_FIELDS : ["sender", "text"])) : [];
  const details = fields.flatMap((field) => (item && fieldLine(item, field, question)) || []);
  const buttons = answerButtons(gate, catalog, showing);
  const advice = kind === "unknown_outcome" ? " Check, then tell me. Retry could do it twice." : "";
  const note = kind === "approval" && !action ? undefined : `${message}${advice}`;
  const inputs = inputsOf(question).map(({ label, text }) => `${label}: ${startOf(text)}`);
  return { lines: [...headline(question, catalog), ...details, ...inputs], note, buttons };
}

export async function describeSettled(tx: Tx, gate: Gate, viewer?: string): Promise<string> {
  if (gate.status === "expired") return "Nobody answered in time, so I did nothing.";
  if (gate.status === "closed") return `${gate.closedBecause} No answer is needed, and I did nothing.`;
  if (gate.status === "cancelled") return "Its run was stopped, so no answer is needed.";
  const label = gate.question.options.find(({ id }) => id === gate.option)?.label;
  const name = gate.decidedBy === viewer ? "you" : ((await findUser(tx, gate.decidedBy ?? ""))?.name ?? "Someone");
  if (gate.chosenBy === "rule") {
    return gate.question.grant
      ? `Approved, because ${name} chose “Always allow this”.`
      : `${label}, by the rule that ${name} just taught me.`;
  }
  const { edits, reason } = remarksOf(tx, gate);
  const edited = edits ? `, after editing the ${listOf(Object.keys(edits).map(humanize))}` : "";
  return `${gate.decidedBy === viewer ? "You" : name} chose ${label}${edited}${reason ? `: ${reason}` : "."}`;
}

async function grantNote(tx: Tx, id: string): Promise<Pick<Block, "note" | "buttons">> {
  const grant = await findGrant(tx, id);
  if (!grant) return { note: "“Always allow this” has ended, so I ask again." };
  return {
    note: `For ${GRANT_DAYS} days, or until this step changes, I won't ask before I ${grant.wording}.`,
    buttons: [{ label: "Stop allowing", about: grant.wording, press: { do: "revoke", grant: id } }],
  };
}

export async function lessonOf(
  tx: Tx,
  { id, lesson, question, option }: Gate,
): Promise<Pick<Block, "note" | "buttons">> {
  if (!lesson) return {};
  if (lesson.kind === "once") return { note: "Just this once. I learned nothing from it." };
  if (lesson.kind === "allowed") return grantNote(tx, lesson.grantId);
  if (lesson.kind === "offer") {
    const label = question.options.find((offered) => offered.id === option)?.label ?? "";
    const origin = question.item && originOf(question.item)?.value;
    const note = `Just this once. I'll ask about ${origin} again, unless you say always.`;
    return {
      note,
      buttons: [{ label: `Always ${uncapitalize(label)}`, about: origin, press: { do: "always", gate: id } }],
    };
  }
  const rule = lesson.kind === "forgotten" ? undefined : await findRule(tx, lesson.ruleId);
  if (!rule) return { note: "The rule from this answer is gone." };
  const note =
    lesson.kind === "learned"
      ? `Next time I'll ${describeRule(rule)}.`
      : `Your answers vary, so I'll ${describeRule(rule)}.`;
  return { note, buttons: [{ label: "Forget this rule", about: rule.value, press: { do: "forget", rule: rule.id } }] };
}

/** One question: with its buttons while it is open, and with who chose what afterwards. */
export async function gateBlock(tx: Tx, gate: Gate, catalog: Catalog, showing: Showing = {}): Promise<Block> {
  if (gate.status === "pending") return openBlock(gate, catalog, showing);
  const ran = { ...gate.question, input: { ...gate.question.input, ...remarksOf(tx, gate).edits } };
  return {
    lines: [...headline(ran, catalog), await describeSettled(tx, gate, showing.viewer)],
    ...(await lessonOf(tx, gate)),
  };
}
