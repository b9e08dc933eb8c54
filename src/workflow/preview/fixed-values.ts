import { asText, isObject, type Json, mapValues } from "../../common/json.js";
import type { Outline } from "../analysis/outline.js";
import type { Catalog } from "../catalog/index.js";
import { fillTemplate, isLiteral, readPath, refOf, splitPath, templateOf } from "../values/values.js";

/** Replaces references to values that are written out in an earlier `data.set`, so that a preview shows them. */
export function withFixedValues(value: Json, outline: Outline, catalog: Catalog): Json {
  const fixed = (path: string, readable: readonly string[] = [...outline.byId.keys()]): Json | undefined => {
    const [root = ""] = splitPath(path);
    const source = readable.includes(root) ? outline.byId.get(root) : undefined;
    if (source?.kind !== "action" || catalog.actions.get(source.action)?.pure !== "copies") return undefined;
    const found = readPath(path, () => source.params);
    const next = refOf(found);
    if (next !== undefined) return fixed(next, source.earlier);
    return isLiteral(found) ? found : undefined;
  };
  const visit = (current: Json): Json => {
    if (Array.isArray(current)) return current.map(visit);
    if (!isObject(current)) return current;
    const [ref, template] = [refOf(current), templateOf(current)];
    if (ref !== undefined) return fixed(ref) ?? current;
    if (template === undefined) return mapValues(current, visit);
    return { ...current, $template: fillTemplate(template, (path) => asText(fixed(path) ?? `{{${path}}}`)) };
  };
  return visit(value);
}
