import { ActionError } from "../../common/errors.js";
import type { Json } from "../../common/json.js";
import { redactedText } from "../../common/redact.js";
import { quote } from "../../common/words.js";
import { entriesOf, listSource, resolveValue } from "../../workflow/values/values.js";
import type { Scope } from "../passes/scope.js";

export function readList(source: Json, scope: Scope): Json[] {
  const value = resolveValue(listSource(source), scope.roots);
  const entries = entriesOf(value);
  if (entries) return entries;
  const shown = redactedText(value);
  const got = shown ? quote(shown, 60) : "nothing. To allow that, give its reference the default []";
  throw new ActionError("refused", `This step needs a list, but got ${got}.`);
}
