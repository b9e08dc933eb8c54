/** A chore that is said again in full, with "instead" or as a correction, takes the place of the workflow. */

import { says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { readSchedule } from "../../language/when/index.js";
import type { Timing } from "../../schedule/timing.js";
import type { Definition } from "../../workflow/format/definition.js";
import { eventOrigin, withOrigins } from "../check/sources.js";
import { spansOf, unreadIn } from "../check/unread.js";
import { lift } from "../compile/lift.js";
import { type Draft, draftOf } from "../draft.js";
import { readChores } from "../grammar/index.js";
import { without } from "../grammar/message/talk.js";
import type { Lexicon } from "../lexicon.js";
import { withNamedAccounts } from "../named-accounts.js";
import { allNodes, type Chore, nodesOf, type When } from "../tree.js";
import { CORRECTING, type Editing, isWrite, RETRACTING } from "./editing.js";
import { isOrdered, isSourced, sourcesOf } from "./fragments.js";
import { retime } from "./timing.js";

const REPLACING = `^ instead &(<comma>|when|whenever|every|if), instead [please] &($, <stop>|<comma>), ${RETRACTING}`;

/** One rule that is said again does not tell which of several it stands for. */
function hasSeveralRules({ steps }: Chore, lexicon: Lexicon): boolean {
  const rules = [
    ...nodesOf(steps, "judge").flatMap(({ categories }) => categories),
    ...nodesOf(steps, "where").filter(({ written }) => written?.id !== "cut_short"),
  ];
  const isSorting = nodesOf(steps, "judge").some(({ offers }) => offers?.includes("skip"));
  return isSorting || rules.filter((rule) => rule.steps.some((node) => isWrite(node, lexicon))).length > 1;
}

/** A name that was made from the old words would no longer be true, and one that a person gave still is. */
function isMadeName(name: string, { templates }: Lexicon): boolean {
  return /[:#]/.test(name) || templates.some(({ title }) => name.startsWith(title));
}

/** The channel, folder or sheet that is watched stays, unless another is named. */
function keepPlace(chore: Chore, old: Chore, lexicon: Lexicon): void {
  const [before, after] = [eventOrigin(old, lexicon), eventOrigin(chore, lexicon)];
  if (!before || before.source.uses !== after?.source.uses) return;
  for (const [name, { ask, type }] of Object.entries(after.source.inputs ?? {})) {
    const value = before.params[name];
    if (value !== undefined && (ask || type === "channel")) after.params[name] ??= value;
  }
}

/** Gives no draft unless the words are one whole chore, all of it read. */
export async function restated(current: Definition, editing: Editing): Promise<Draft | undefined> {
  const { lexicon, request, adds } = editing;
  const marks = new Scan(editing.scan.tokens);
  const replaces = marks.take(REPLACING) !== undefined;
  if (adds || !(marks.take(CORRECTING) || replaces)) return undefined;
  const text = without(request.text, marks.used());
  const tokens = lexicon.read(text);
  const [chore, another] = readChores(text, lexicon, request);
  const old = lift(current);
  if (!chore || another || hasSeveralRules(old, lexicon) || says(tokens, "if|unless it|its|they")) return undefined;
  const isWhole = nodesOf(chore.steps, "hole").length + unreadIn(tokens, spansOf(chore), text).length === 0;
  const hasOwnWords = allNodes(chore.steps).some((node) => node.kind === "do" && node.text !== undefined);
  const sources = sourcesOf(chore, lexicon);
  const hasMatter = sources.length > 0 ? isSourced(chore, tokens, lexicon) : hasOwnWords;
  const isAlike = withOrigins(old, lexicon).some(({ origin }) => origin?.source.uses === sources[0]?.uses);
  if (!isWhole || !hasMatter || !(replaces || isAlike)) return undefined;
  if (!isOrdered(chore, lexicon) && (chore.when.kind === "event" || !isAlike)) return undefined;

  keepPlace(chore, old, lexicon);
  const isTimed = current.trigger.type === "cron" || current.trigger.type === "schedule";
  if (chore.when.kind !== "event") {
    const times = chore.when.kind === "schedule" ? chore.when.text : "";
    if (!isTimed && readSchedule(times, request).kind === "none") return undefined;
    if (isTimed) {
      // What is not said of the schedule stays as it was.
      retime({ ...editing, chore: old, text: times, scan: new Scan(lexicon.read(times)) });
      const { trigger } = old.when as Extract<When, { kind: "written" }>;
      chore.when = { kind: "schedule", text: "", timing: trigger as Timing, spans: [] };
    }
  }
  const draft = await draftOf(chore, { ...editing, request: { ...request, text } });
  draft.plan = withNamedAccounts(draft.plan, lexicon.mentions?.(text) ?? [], lexicon);
  const { workflow } = draft.plan;
  if (!workflow || draft.holes.size > 0 || draft.plan.kind === "starter") return undefined;
  const { mcp_tools: _tools, completion: _report, ...settings } = current;
  const name = isMadeName(current.name, lexicon) ? workflow.name : current.name;
  draft.plan.workflow = { ...settings, ...workflow, workflow_id: current.workflow_id, name };
  return draft;
}
