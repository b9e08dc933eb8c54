import type { InputWording, ItemKind } from "../../../workflow/catalog/wording.js";

export const FILE: ItemKind = {
  noun: "file",
  plural: "files",
  said: "[google] [drive] file|upload|document|doc|asset, [google] drive, ?folder, ?<folder>, ?pdf",
  hints:
    "folder|drive, <folder>, pdf (.. uploaded|added|dropped|saved|edited|changed|created|shared, .. in|into <name>), upload~|drop~ .. pdf",
  anyNoun: true,
  line: "{{text}}\n{{link}}",
  listed: ["text"],
  fields: {
    name: {
      type: "text",
      paths: ["title"],
      called: "[file] name|title, filename",
      isDefault: true,
      cues: [
        { said: "file|one $named _", op: "contains" },
        { said: "csv|.csv", op: "ends", value: ".csv" },
      ],
    },
    type: {
      type: "text",
      paths: ["mime_type"],
      cues: [
        { said: "pdf|.pdf", op: "contains", value: "pdf" },
        { said: "image|photo|picture|screenshot", op: "starts", value: "image/" },
        { said: "video", op: "starts", value: "video/" },
        { said: "spreadsheet", op: "contains", value: "spreadsheet" },
        { said: "presentation|deck|slides", op: "contains", value: "presentation" },
      ],
    },
    editor: {
      type: "who",
      paths: ["sender"],
      namePath: "changed_by",
      shownAt: "changed_by",
      called: "editor|uploader|author, who|whoever changed|edited|uploaded|added|did|made [it]",
      cues: [
        { said: "by _" },
        { said: "?(if|when|whenever|time|that) _ ?(edit~|change~|upload~|add~|update~|drop~|put~)" },
      ],
    },
    modified: { type: "date", paths: ["modified_at"], called: "date|time" },
    text: { type: "text", called: "text|content" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

export const EDITED = "edit~|change~|update~|modify~|touch~|revise~|rename~|alter~|amend~";

/** A Drive thing that is named before its noun, after it, or by its link. One that is written to comes after "to". */
export function namedInput(noun: string, shape: string, ask?: string, isTarget = false): InputWording {
  const called = `[shared] [google] [drive] ${noun}`;
  const ways = [
    `[${called}] [at] &<${shape}> _`,
    `(${called} $named, !<name>|<quote> ${called} <colon>) _`,
    `!<stop> &<name>|<quote>|<number> _ ${called}`,
    `${called} &<name>|<quote> _`,
    `?(the|my|our|your|to|in|into|from|of|on) _ ${called}`,
  ];
  const targets = isTarget ? ways.map((way) => `?(to|into|onto) [$a] (${way})`) : [];
  return { type: "name", said: [...targets, ...ways], ...(ask && { ask }) };
}

export function folderInput(ask?: string, isTarget = false): InputWording {
  const { said = [], ...input } = namedInput("folder", "folder", ask, isTarget);
  return {
    ...input,
    said: [
      ...said,
      "drive under|in|into|to _",
      "to|in|into|under &<name>|<quote> _ in|on [my] [google] drive",
      "?(upload~|add~|drop~|save~|attachment|pdf|file [it|them] to|in|into) &<name> _",
      "?(pdf|attachment from <address>|<domain> to|in|into) &<name> _",
    ],
  };
}
