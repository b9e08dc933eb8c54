import { z } from "zod";
import { comparisonSchema, stepSchema, stepShapes, testSchema } from "../format/steps.js";
import { workspaceFileSchema } from "./schema.js";

/** Steps and comparisons pick their own shape in code, so they are spelled out here for editors. */
export function workspaceJsonSchema(): object {
  const references = new Map<unknown, string>([
    [stepSchema, "#/$defs/step"],
    [comparisonSchema, "#/$defs/comparison"],
  ]);
  const convert = (schema: z.ZodType): object => {
    const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, {
      io: "input",
      unrepresentable: "any",
      override({ zodSchema, jsonSchema }) {
        if (references.has(zodSchema)) jsonSchema.$ref = references.get(zodSchema);
      },
    });
    return converted;
  };
  const parts = z.array(comparisonSchema).min(1);
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Errand workspace file",
    ...convert(workspaceFileSchema),
    patternProperties: { "^x-": { description: "Ignored. A place for YAML anchors." } },
    $defs: {
      step: { anyOf: Object.values(stepShapes).map(convert) },
      comparison: { anyOf: [testSchema, z.strictObject({ all: parts }), z.strictObject({ any: parts })].map(convert) },
    },
  };
}
