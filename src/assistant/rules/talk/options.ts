import { optionsOf } from "../../../workflow/analysis/options.js";
import type { OfferedOption } from "../../../workflow/asking/question.js";
import type { BuiltInOptionId } from "../../../workflow/format/steps.js";
import { blanksIn } from "../../conversation/wording.js";

const BUILT_IN: [BuiltInOptionId, string][] = [
  ["archive", "archive"],
  ["skip", "skip|ignore"],
  ["file_ticket", "file|create|open|make|raise [linear] ticket|tickets|issue|issues, ticket"],
  ["draft_reply", "draft reply|replies|response|responses|answer|answers"],
];

function plain(words: string): string {
  return words
    .toLowerCase()
    .replace(/^(?:choose|pick) | (?:for|to|on|about)$|["'“”‘’]/g, "")
    .replace(/\b(?:an?|the|as)\b|_/g, " ")
    .replace(/\s+/g, " ")
    .trim();
}

/** The option that a deed names: one of those offered, by its label, or else a built-in one. */
export function optionNamed(deed: string, offered: OfferedOption[]): OfferedOption | undefined {
  const words = plain(deed);
  const builtIn = BUILT_IN.find(([, wording]) => blanksIn(words, wording))?.[0];
  return (
    offered.find(({ id, label }) => plain(label) === words || plain(id) === words) ??
    offered.find(({ id }) => id === builtIn) ??
    (builtIn && optionsOf({ options: [builtIn] })[0])
  );
}
