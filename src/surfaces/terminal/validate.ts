import { isUtf8 } from "node:buffer";
import { count } from "../../common/words.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import { MAX_DOCUMENT_BYTES, type PlacedIssue, readDocument } from "../../workflow/format/document.js";
import { validate } from "../../workflow/validation/index.js";
import { readUpTo } from "./files.js";
import type { Terminal } from "./terminal.js";

interface Report {
  errors: PlacedIssue[];
  warnings: PlacedIssue[];
}

async function readText(file: string): Promise<string> {
  const bytes = await readUpTo(file, MAX_DOCUMENT_BYTES, "A workflow file can be up to 1 MiB.");
  if (!isUtf8(bytes)) throw new Error(`${file}: This is not UTF-8 text. Save it as UTF-8.`);
  return bytes.toString();
}

function reportOn(text: string, catalog: Catalog): Report {
  const { value, errors, warnings, place } = readDocument(text);
  if (errors.length > 0) return { errors, warnings };
  const found = validate(value, catalog);
  return { errors: found.errors.map(place), warnings: [...warnings, ...found.warnings.map(place)] };
}

/** False if the file has errors. */
export async function validateFile(
  catalog: Catalog,
  terminal: Terminal,
  file: string,
  options: { json?: boolean },
): Promise<boolean> {
  const text = await readText(file);
  const { errors, warnings } = reportOn(text, catalog);
  const lineOf = (level: string, { line, column, path, message }: PlacedIssue): string =>
    `${file}:${line}:${column}: ${level}: ${path}${path && ": "}${message}`;
  for (const error of errors) terminal.warn(lineOf("error", error));
  if (options.json) terminal.printJson({ errors, warnings });
  else {
    for (const warning of warnings) terminal.print(lineOf("warning", warning));
    if (errors.length > 0) terminal.warn(`${file} has ${count(errors.length, "error")}.`);
    else terminal.print(`${file} is valid${warnings.length > 0 ? `, with ${count(warnings.length, "warning")}` : ""}.`);
  }
  return errors.length === 0;
}
