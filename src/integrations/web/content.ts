import { ActionError } from "../../common/errors.js";
import { count } from "../../common/words.js";

const MAX_LINES = 100_000;

/** Where a line stands: the number of the record that holds it, and the line that names it. Either is -1 for none. */
export type LinePosition = [record: number, label: number];

/** A part of a page that a script or a frame seems to fill in. `near` is the heading or label before it. */
export type Gap = { isWhole: boolean; near: string };

export interface Content {
  title: string;
  text: string;
  /** One for each line of the text, unless each line stands alone. */
  places?: LinePosition[];
  /** The text before any script has run, where `text` holds some that a script may bring in. */
  atFirst?: string;
  gap?: Gap | undefined;
  /** All that a page's scripts could show: its hidden text and their own, too. */
  written?: string | undefined;
  /** How much of the text is outside menus, headers and footers. */
  mainLength: number;
  hasScripts: boolean;
  asksPassword: boolean;
}

/** `held` is how many lines the page has before these. */
export function tidyLines(text: string, held = 0): string[] {
  const lines: string[] = [];
  for (const [written] of text.replace(/[\0\u00ad\u200b\u2060]/g, "").matchAll(/\S[^\r\n]*/g)) {
    if (held + lines.push(written.replace(/\s+/g, " ").trim()) > MAX_LINES) {
      throw new ActionError("refused", `The page is too large: it has over ${count(MAX_LINES, "line")}.`);
    }
  }
  return lines;
}

export function plainContent(source: string): Content {
  const text = tidyLines(source).join("\n");
  return { title: "", text, mainLength: text.length, hasScripts: false, asksPassword: false };
}

/** A quoted cell may hold line breaks, and its row is still one line. */
export function tableContent(source: string): Content {
  return plainContent(source.replace(/(?<=^|[,;\t"])"[^"]*"/gm, (cell) => cell.replace(/[\r\n]+/g, " ")));
}

/** In JSON or XML a line means little alone, so each is tied to the one before. */
export function dataContent(source: string): Content {
  const content = plainContent(source);
  return { ...content, places: content.text.split("\n").map((_, index) => [-1, index - 1]) };
}
