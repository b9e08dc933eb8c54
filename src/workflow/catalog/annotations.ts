import { z } from "zod";

/** What a field means beyond its type. It is kept apart from the schema, so that no model or API client sees it. */
export interface Annotation {
  /** It is the id of this kind of thing: "mail", "row". */
  idOf?: string;
  /** Its keys are the `columns` of the action or source that gives it. */
  byColumn?: boolean;
}

export const annotations = z.registry<Annotation>();

export function annotated<Schema extends z.ZodType>(schema: Schema, annotation: Annotation): Schema {
  annotations.add(schema as z.ZodType, annotation);
  return schema;
}

export function idOf(kind: string): z.ZodString {
  return annotated(z.string(), { idOf: kind });
}
