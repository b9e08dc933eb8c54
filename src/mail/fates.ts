import { asText } from "../common/json.js";
import { callsOfOption } from "../workflow/analysis/options.js";
import type { PastItem } from "../workflow/catalog/past.js";
import type { Option } from "../workflow/format/steps.js";
import { labelKey } from "./thread-input.js";

const [ARCHIVE, LABEL, DRAFT] = ["gmail.archive", "gmail.add_label", "gmail.create_draft"];
const LEAVES_ALONE = ["skip", "keep"];

/** What a person did with a mail. `archived` is for a mailbox that cannot tell whether it was read first. */
export type Fate =
  | { did: "archived unread" | "archived" | "answered" | "read" | "nothing" }
  | { did: "labelled" | "filed"; label: string };

export function fateOf({ inInbox, read, starred, answered, labels }: PastItem): Fate {
  const [label] = labels.toSorted();
  if (answered) return { did: "answered" };
  if (label) return { did: inInbox ? "labelled" : "filed", label };
  if (read || starred) return { did: "read" };
  if (inInbox) return { did: "nothing" };
  return { did: read === null ? "archived" : "archived unread" };
}

/** The option that makes exactly these calls, so that a habit never brings another with it. */
function optionDoing(options: Option[], actions: string[], label = ""): Option | undefined {
  return options.find((option) => {
    const calls = callsOfOption(option);
    return (
      calls.length === actions.length &&
      actions.every((wanted) => calls.some(({ action }) => action === wanted)) &&
      calls.every(({ action, params }) => action !== LABEL || labelKey(asText(params?.label)) === labelKey(label))
    );
  });
}

/** Without a plain Archive, a workflow asks about something else than what belongs in the inbox. */
function clearsInbox(options: Option[]): boolean {
  return optionDoing(options, [ARCHIVE]) !== undefined;
}

export function couldFollowHabits(options: Option[]): boolean {
  return clearsInbox(options) || options.flatMap(callsOfOption).some(({ action }) => action === LABEL);
}

/** The option that does what the person did, if there is one. */
export function optionFor(fate: Fate, options: Option[]): Option | undefined {
  switch (fate.did) {
    case "archived":
    case "archived unread":
      return optionDoing(options, [ARCHIVE]);
    case "filed":
      return optionDoing(options, [LABEL, ARCHIVE], fate.label) ?? optionDoing(options, [LABEL], fate.label);
    case "labelled":
      return optionDoing(options, [LABEL], fate.label);
    case "answered":
      return clearsInbox(options) ? optionDoing(options, [DRAFT]) : undefined;
    case "read":
      return clearsInbox(options) ? options.find(({ id, action }) => !action && LEAVES_ALONE.includes(id)) : undefined;
    case "nothing":
      return undefined;
  }
}
