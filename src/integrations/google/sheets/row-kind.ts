import type { InputWording, ItemKind } from "../../../workflow/catalog/wording.js";
import { namedInput } from "../drive/file-kind.js";
import { ROW_PARAPHRASES } from "./paraphrases.js";

export const SHEET = "sheet|spreadsheet|workbook";

export const ROW: ItemKind = {
  noun: "row",
  plural: "rows",
  said: `row|entry|record|item, ?(<name> column in|of|from <name>), ^ column ?(in|of|from <name>), !subject line, [google] ?${SHEET}, ?<spreadsheet>`,
  hints: `${SHEET}|column, <spreadsheet>`,
  openAt: "values",
  anyNoun: true,
  paraphrases: ROW_PARAPHRASES,
  line: "{{text}}\n{{link}}",
  shown: ["text"],
  fields: {
    text: { type: "text", isDefault: true },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

/** All that changed in a sheet at once. */
export const SHEET_CHANGE: ItemKind = {
  noun: "sheet change",
  plural: "changes",
  said: `[google] ?${SHEET}, ?<spreadsheet>`,
  hints: `${SHEET}, <spreadsheet>`,
  line: "{{title}}\n{{text}}\nLast edited by {{editor}}: {{link}}",
  fields: {
    title: { type: "text" },
    text: { type: "text", called: "what changed" },
    removed: { type: "text", many: true, cues: [{ said: "delete~|remove~", op: "empty", not: true }] },
    editor: {
      type: "who",
      paths: ["sender"],
      namePath: "changed_by",
      shownAt: "changed_by",
      called: "who|whoever changed|edited|did|made [it]",
      cues: [{ said: "by _" }, { said: "_ ?(edit~|change~|update~)" }],
    },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

export function sheetInputs(ask: string, noun = SHEET, isTarget = false): Record<string, InputWording> {
  const { said = [], ...input } = namedInput(noun, "spreadsheet", `${ask} Give its name or its link.`, isTarget);
  return {
    tab: { type: "name", said: ["tab $named _", "_ tab|worksheet", "tab &<name>|<quote> _"] },
    spreadsheet: {
      ...input,
      said: [
        // In "CSAT Survey responses", the capital makes "Survey" part of the name.
        "!<stop> &(<name> [<name>] <name> response|submission) _ ?(response|submission)",
        ...said,
        "?(row|response|entry [$be] [added]) from|in|of|to &<name>|<quote> _",
        "?column from|in|of &<name>|<quote> _",
        "?(a|an|new|each|every|any) &<name> _ ?(row|response|entry)",
      ],
    },
  };
}
