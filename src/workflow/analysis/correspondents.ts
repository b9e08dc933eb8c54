import { type Definition, learns } from "../format/definition.js";
import { outlineOf } from "./outline.js";

/** Each sender costs a search of the sent mail, which only a likeness or the workflow's own words have a use for. */
export function needsCorrespondents(definition: Definition): boolean {
  const mayGuess = learns(definition) && outlineOf(definition).all.some(({ kind }) => kind === "gate");
  return mayGuess || JSON.stringify(definition).includes("from_correspondent");
}
