import { Refusal } from "../../../common/errors.js";
import { canonical } from "../../../common/json.js";
import { listOf, quote } from "../../../common/words.js";
import { hasPersonalRules } from "../../../learning/home.js";
import { describeRule } from "../../../learning/wording.js";
import { deleteRule, putRule, type Rule } from "../../../store/rules/rules.js";
import type { Tx } from "../../../store/store.js";
import { BUILT_IN_OPTIONS, optionsIn } from "../../../workflow/analysis/options.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import { bucketOf, type Definition } from "../../../workflow/format/definition.js";
import type { Option } from "../../../workflow/format/steps.js";
import { type FileRule, ruleKey } from "../../../workflow/workspace-file/schema.js";
import type { Caller } from "../../people/access.js";
import { asFileRule, type WritableRule } from "./holdings.js";
import { change, type PlannedChange } from "./report.js";

type Labelled = FileRule & { label: string };

export interface RulesPlan {
  put: Labelled[];
  removed: Rule[];
  shown: PlannedChange[];
}

function shown(action: PlannedChange["action"], rule: Labelled): PlannedChange {
  return change("rule", action, `${describeRule(rule)} (${rule.preference_key})`);
}

function refuse({ value, preference_key }: FileRule, problem: string): never {
  throw new Refusal(
    "invalid",
    `Nothing was imported. The rule for ${quote(value)} in ${quote(preference_key)} ${problem}`,
  );
}

/**
 * Names each rule after the option that it picks. A file's own label is never shown, because nothing holds it to that.
 * `followers` are the workflows that may follow these rules after the import.
 */
export function labelRules(written: FileRule[], followers: Definition[], stored: WritableRule[]): Labelled[] {
  const offered = new Map<string, Option[]>();
  for (const definition of followers) {
    const key = bucketOf(definition);
    offered.set(key, [...(offered.get(key) ?? []), ...optionsIn(definition)]);
  }
  const held = new Map(stored.map((rule) => [ruleKey(asFileRule(rule)), rule]));
  return written.map((rule) => {
    if (rule.option !== null && rule.never) refuse(rule, "has “never”, so its option must be null.");
    const id = rule.option ?? rule.never;
    if (id === undefined) return { ...rule, label: "Always ask" };
    const own = offered.get(rule.preference_key) ?? [];
    const before = held.get(ruleKey(rule));
    // A rule outlives an option that was removed, and does nothing meanwhile.
    const known =
      [...own, ...BUILT_IN_OPTIONS].find((option) => option.id === id) ??
      ((before?.option ?? before?.never) === id ? before : undefined);
    if (known) return { ...rule, label: known.label };
    const ids = [...new Set(own.map((option) => option.id))];
    const fix =
      ids.length > 0 ? `Use ${listOf(ids, "or")}.` : "Import the workflow that offers it first, or remove the rule.";
    return refuse(rule, `names ${quote(id)}, which is not an option there. ${fix}`);
  });
}

/** In a shared workspace a rule about mail would be read by every member, and followed by no workflow. */
export function assertShareable(
  { user, workspaceId }: Caller,
  written: Labelled[],
  workflows: Definition[],
  catalog: Catalog,
): void {
  if (workspaceId === user.workspaceId) return;
  const isPersonal = (workflow: Definition): boolean => hasPersonalRules(workflow, catalog);
  const forMail = new Set(workflows.filter(isPersonal).map(bucketOf));
  for (const workflow of workflows) if (!isPersonal(workflow)) forMail.delete(bucketOf(workflow));
  const rule = written.find(
    ({ noun, preference_key }) => catalog.itemKinds.get(noun ?? "")?.personalRules || forMail.has(preference_key),
  );
  if (!rule) return;
  throw new Refusal(
    "invalid",
    `The rule to ${describeRule(rule)} is about mail, so it can't be shared. Import the file without its mail rules, and those into your personal workspace. Nothing was imported.`,
  );
}

/** A rule that stays the same keeps its hits and the decision that it came from. */
export function planRules(written: Labelled[] | undefined, stored: WritableRule[]): RulesPlan {
  if (!written) return { put: [], removed: [], shown: [] };
  const before = new Map(stored.map(asFileRule).map((rule) => [ruleKey(rule), canonical(rule)]));
  const kept = new Set(written.map(ruleKey));
  const put = written.filter((rule) => before.get(ruleKey(rule)) !== canonical(rule));
  const removed = stored.filter((rule) => !kept.has(ruleKey(asFileRule(rule))));
  return {
    // Between two explicit rules the newer wins, so those that ask are stored last.
    put: [...put.filter(({ option }) => option !== null), ...put.filter(({ option }) => option === null)],
    removed,
    shown: [
      ...put.map((rule) => shown(before.has(ruleKey(rule)) ? "update" : "create", rule)),
      ...removed.map((rule) => shown("remove", { ...asFileRule(rule), label: rule.label })),
    ],
  };
}

export async function applyRules(tx: Tx, { user, workspaceId }: Caller, { put, removed }: RulesPlan): Promise<void> {
  for (const { id } of removed) await deleteRule(tx, id);
  for (const { preference_key: bucket, never = null, ...rule } of put) {
    await putRule(tx, { ...rule, never, bucket, workspaceId, ownerId: user.id, gateId: null, reversals: 0 });
  }
}
