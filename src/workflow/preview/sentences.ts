import { capitalize, listOf, uncapitalize } from "../../common/words.js";

/** One thing that a workflow does, and the circumstances in which it does it. */
export interface PreviewLine {
  /** A `detail` is no part of the preview, and shows only where each step does. */
  kind: "read" | "automatic" | "untouched" | "ask" | "detail";
  stepId: string;
  around: string[];
  text: string;
  /** The lists that must not be empty for it to happen, by what they hold: "rows". */
  needs?: string[];
}

export function lineSentence({ around, text, needs = [] }: PreviewLine): string {
  const lead = around.map((part, at) => (around[at - 1]?.startsWith("if ") ? part.replace(/^if /, "and ") : part));
  const line = around.length > 0 ? `${lead.join(", ")}: ${uncapitalize(text)}` : text;
  const quiet = needs.length > 0 ? ` Stay quiet when there are no ${listOf(needs, "or")}.` : "";
  return capitalize(`${line}${/[.?!]”?$/.test(line) ? "" : "."}${quiet}`);
}

/** Lines that follow one another in the same circumstances share a sentence. */
export function lineSentences(previewLines: PreviewLine[]): string[] {
  const circumstances = ({ around, needs = [] }: PreviewLine): string => [...around, ...needs].join();
  const joined: PreviewLine[] = [];
  for (const previewLine of previewLines) {
    const last = joined.at(-1);
    if (!last || !circumstances(previewLine) || circumstances(last) !== circumstances(previewLine))
      joined.push({ ...previewLine });
    else
      last.text = `${last.text.replace(/\.$/, "")}${previewLine.kind === "ask" ? ". Then" : "; then"} ${uncapitalize(previewLine.text)}`;
  }
  return joined.map((previewLine, at) => {
    // A long condition is not said again for a line that only narrows it.
    const [before = [], { around }] = [joined[at - 1]?.around, previewLine];
    const narrows =
      before[0]?.startsWith("if ") &&
      around.length > before.length &&
      before.every((part, place) => part === around[place]);
    return lineSentence(narrows ? { ...previewLine, around: ["then", ...around.slice(before.length)] } : previewLine);
  });
}
