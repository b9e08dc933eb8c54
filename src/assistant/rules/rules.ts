import { z } from "zod";
import { Refusal } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import { ANYTHING, matchRule, objectionTo } from "../../learning/match.js";
import { MAX_SUBJECT_WORDS, wordsOf } from "../../learning/subject.js";
import { auditRule } from "../../store/people/audit.js";
import type { User } from "../../store/people/users.js";
import { type Gate, listGates, settleGate } from "../../store/questions/gates.js";
import { type NewRule, putRule, type Rule } from "../../store/rules/rules.js";
import type { Tx } from "../../store/store.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import { type Caller, mayUse } from "../people/access.js";
import { assertOpen } from "../people/rights.js";
import { type RuleBook, ruleBooks } from "./rule-books.js";
import { optionNamed } from "./talk/options.js";
import { readSender } from "./talk/wording.js";

const GATES_AT_ONCE = 500;

export const statedRuleSchema = z.strictObject({
  preference_key: z.string().max(100).optional().describe("Needed when your workflows have several buckets."),
  match: z.strictObject({ field: z.enum(["list", "sender", "domain", "subject"]), value: z.string().max(300) }),
  option: z.string().max(100).nullable().describe("An option's id or label. Null means that Errand always asks."),
  never: z.string().max(100).optional().describe("With a null option: the one option that is ruled out."),
  covers: z.enum(["mail", ANYTHING]).default(ANYTHING).describe("“mail” leaves out webhook entries."),
});
export type StatedRule = z.infer<typeof statedRuleSchema>;

export interface Saved {
  rule: Rule;
  /** Those saved with it. */
  others?: Rule[];
  /** The open questions that it answered. */
  settled: Gate[];
}

function matchValue({ field, value }: StatedRule["match"]): string {
  if (field === "subject") {
    const words = wordsOf(value);
    if (words.length > 0 && words.length <= MAX_SUBJECT_WORDS) return words.join(" ");
    throw new Refusal("invalid", `A rule about the subject takes 1 to ${MAX_SUBJECT_WORDS} words.`);
  }
  const written = value.trim().toLowerCase();
  const read = readSender(field === "list" ? `the list ${written}` : written);
  if (read?.field === field) return read.value;
  // Outside mail, a sender can be any name.
  if (field === "sender" && written && !written.includes("@")) return written;
  throw new Refusal("invalid", `${quote(value)} is not a ${field}.`);
}

function bookFor(books: RuleBook[], bucket: string | undefined): RuleBook {
  const [only, another] = books.filter((book) => bucket === undefined || book.bucket === bucket);
  if (only && !another) return only;
  if (books.length === 0)
    throw new Refusal("invalid", "None of your workflows asks about items, so a rule would have nothing to decide.");
  const keys = books.map((book) => quote(book.bucket));
  throw new Refusal("invalid", `Say whose rule it is: preference_key can be ${listOf(keys, "or")}.`);
}

/** Checks a rule that a person states, and saves nothing. */
export function draftRule({ user }: Caller, books: RuleBook[], stated: StatedRule): { draft: NewRule; book: RuleBook } {
  const book = bookFor(books, stated.preference_key);
  if (stated.option !== null && stated.never !== undefined)
    throw new Refusal("invalid", "A rule with “never” picks nothing, so its option must be null.");
  const written = stated.option ?? stated.never;
  const named = written === undefined ? undefined : optionNamed(written, book.options);
  if (written !== undefined && (!named || (stated.option !== null && !book.options.includes(named)))) {
    const labels = listOf(
      book.options.map(({ label }) => label),
      "or",
    );
    const names = listOf(book.workflows.map(({ name }) => name));
    throw new Refusal(
      "invalid",
      `${quote(named?.label ?? written)} is not a choice in ${names}. A rule there can pick ${labels}.`,
    );
  }
  const { field } = stated.match;
  const option = stated.option === null ? null : (named?.id ?? null);
  const draft = {
    workspaceId: stated.covers === "mail" ? user.workspaceId : book.workspaceId,
    ownerId: user.id,
    bucket: book.bucket,
    field,
    value: matchValue(stated.match),
    option,
    never: option === null ? (named?.id ?? null) : null,
    label: named?.label ?? "Always ask",
    noun: stated.covers,
    // Words in a subject name nobody, so they are no consent to hide a colleague's mail.
    explicit: option === null || field !== "subject",
    gateId: null,
    reversals: 0,
  };
  return { draft, book };
}

export async function openQuestions(tx: Tx, user: User, cursor?: string): Promise<Gate[]> {
  const { items, nextCursor } = await listGates(tx, user, { status: "pending", limit: GATES_AT_ONCE, cursor });
  const own = items.filter((gate) => mayUse(user, gate) && gate.question.kind === "choice");
  return nextCursor ? [...own, ...(await openQuestions(tx, user, nextCursor))] : own;
}

/** Saves a rule, and lets it answer the open questions that it covers. */
export async function putAndSettle(tx: Tx, user: User, draft: NewRule, book: RuleBook | undefined): Promise<Saved> {
  const rule = await putRule(tx, draft);
  await auditRule(tx, rule, "saved");
  const settled: Gate[] = [];
  for (const gate of rule.option === null ? [] : await openQuestions(tx, user)) {
    const { item, options } = gate.question;
    if (!item || !book?.workflows.some(({ id }) => id === gate.workflowId)) continue;
    if (objectionTo(rule, item, options) || (await matchRule(tx, rule, item, options))?.id !== rule.id) continue;
    const answer = { option: rule.option, decidedBy: user.id, ruleId: rule.id };
    if (await settleGate(tx, gate, { status: "decided", chosenBy: "rule", ...answer })) settled.push(gate);
  }
  return { rule, settled };
}

export async function saveRule(tx: Tx, catalog: Catalog, caller: Caller, stated: StatedRule): Promise<Saved> {
  const { user, workspaceId } = caller;
  await assertOpen(tx, user, workspaceId);
  const { draft, book } = draftRule(caller, await ruleBooks(tx, catalog, caller), stated);
  return putAndSettle(tx, user, draft, book);
}
