import type { Field } from "../../workflow/catalog/wording.js";

/** How people speak of what a mail says and carries. */
export const CONTENT_FIELDS: Record<string, Field> = {
  subject: {
    type: "text",
    called: "subject [line], title, heading",
    paths: ["subject"],
    cues: [
      { said: "titled|entitled|headed _", op: "contains" },
      {
        said: "([$holds] no, without [a], [$holds] a|an blank|empty) subject [line] &($, and|or|<comma>)",
        op: "empty",
      },
    ],
  },
  body: {
    type: "text",
    called: "body [text], text, content, snippet, preview, first line",
    paths: ["text"],
    shownAt: "email_summary",
  },
  words: { type: "text", paths: ["subject", "text"], isDefault: true },
  pdf_text: {
    type: "text",
    cues: [
      {
        said: "[whose] [attached] pdf [attachment|file|text] [?from ?<address>|<domain>|<name>] [that|which] (mention~|contain~|say~|include~ [the word|phrase], has|with the word|phrase) _",
        op: "contains",
        first: true,
      },
      {
        said: "[$holds] &<quote> _ [$be|appear~] in|inside $a [attached] pdf [attachment]",
        op: "contains",
        first: true,
      },
    ],
  },
  attachment: {
    type: "text",
    many: true,
    paths: ["attachments"],
    called: "attachment|file name, filename, name of [the] attachment",
    cues: [
      {
        said: "[$holds|as|in, emailed|sent as] [a|an] [attached] (pdf|.pdf [file|attachment|document|format|form]) [attached]",
        op: "ends",
        value: ".pdf",
      },
      { said: "[$holds] [a|an] (csv|.csv [file|attachment]) [attached]", op: "ends", value: ".csv" },
      { said: "[$holds] [a|an] (zip|.zip [file|attachment]) [attached]", op: "ends", value: ".zip" },
      { said: "[$holds] [a|an] (excel|xlsx|.xlsx [file|attachment]) [attached]", op: "contains", value: ".xls" },
      {
        said: "[$holds] [a|an] (docx|.docx [file|attachment], word file|attachment|document|doc) [attached]",
        op: "contains",
        value: ".doc",
      },
      { said: "[$holds] [a|an] &<extension> _ [file|attachment] [attached]", op: "ends" },
      { said: "[$holds] [a|an] attachment|file $named _", op: "contains" },
      {
        said: "[$holds, emailed|sent as] [a|an|any|<colon>] attachment, [$holds] [a|an|any] file|something|anything|document [is] attached, attached file, whatever is attached, attached &to",
        op: "empty",
        not: true,
      },
    ],
  },
};
