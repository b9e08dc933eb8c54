import type { Field, Part } from "../../../src/workflow/editing/form.js";

export function fieldsIn(parts: Part[]): Field[] {
  return parts.flatMap((part) => (part.is === "group" ? fieldsIn(part.parts) : part.is === "field" ? part : []));
}
