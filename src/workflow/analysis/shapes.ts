import { z } from "zod";
import { mapValues } from "../../common/json.js";
import { keyIn } from "../../common/keys.js";
import { annotations } from "../catalog/annotations.js";
import { itemSchema } from "../item.js";

/** What is known of a value before any run. An `unknown` one may hold anything besides its `fields`. */
export interface Shape {
  kind: "text" | "number" | "boolean" | "list" | "object" | "unknown";
  /** It may also be null or absent. */
  optional?: boolean;
  /** A list's entries, or the values of an object whose keys are not known. */
  entry?: Shape | undefined;
  fields?: Record<string, Shape>;
  /** It has no fields but those listed. */
  closed?: boolean | undefined;
  /** The only texts that it can be. */
  oneOf?: readonly string[];
  idOf?: string | undefined;
  /** Where the step or trigger is written whose sheet gives this object its keys. */
  columnsOf?: string | undefined;
}

export const UNKNOWN: Shape = { kind: "unknown" };

export function holding(fields: Record<string, Shape>): Shape {
  return { kind: "object", fields, closed: true };
}

/** A schema without its optional, nullable and default wrappers. */
export function bare(schema: z.core.$ZodType): z.core.$ZodType {
  const wraps = schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault;
  return wraps ? bare(schema.unwrap()) : schema;
}

/** `at` is where the step or trigger that gives the value is written. */
export function shapeOfSchema(schema: z.core.$ZodType, at: string): Shape {
  const inner = bare(schema);
  if (inner !== schema) return { ...shapeOfSchema(inner, at), optional: true };
  const { idOf, byColumn } = annotations.get(schema) ?? {};
  if (schema instanceof z.ZodString || schema instanceof z.ZodStringFormat) return { kind: "text", idOf };
  if (schema instanceof z.ZodEnum) return { ...UNKNOWN, oneOf: schema.options.map(String) };
  if (schema instanceof z.ZodNumber) return { kind: "number" };
  if (schema instanceof z.ZodBoolean) return { kind: "boolean" };
  if (schema instanceof z.ZodArray) return { kind: "list", entry: shapeOfSchema(schema.element, at) };
  if (schema instanceof z.ZodRecord)
    return { kind: "object", entry: shapeOfSchema(schema.valueType, at), columnsOf: byColumn ? at : undefined };
  if (!(schema instanceof z.ZodObject) || Object.keys(schema.shape).length === 0) return UNKNOWN;
  const fields = mapValues<z.ZodType, Shape>(schema.shape, (field) => shapeOfSchema(field, at));
  // What declares the bare item adds fields of its own. What extends it lists them all.
  const closed = "revision" in fields ? schema !== itemSchema : schema.def.catchall === undefined;
  return { kind: "object", fields, closed };
}

export function fieldShape({ kind, entry, fields, optional }: Shape, name: string): Shape {
  // A value of unknown kind may have a field of its own that is spelled almost alike.
  const key = fields && (kind !== "unknown" || Object.hasOwn(fields, name)) ? keyIn(fields, name) : undefined;
  if (key !== undefined) return { ...(fields?.[key] ?? UNKNOWN), ...(optional && { optional }) };
  const isEntry = kind === "object" || /^\d+$/.test(name);
  return entry && isEntry ? { ...entry, optional: true } : UNKNOWN;
}

/** The list that a value is, or holds as `items`. Undefined when it can be neither. */
export function listShape(shape: Shape): Shape | undefined {
  if (shape.kind === "list" || shape.kind === "unknown") return shape;
  const items = shape.kind === "object" ? (shape.fields?.items ?? shape.entry) : undefined;
  return items?.kind === "list" || items?.kind === "unknown" ? items : undefined;
}

export function entryShape(shape: Shape): Shape {
  return listShape(shape)?.entry ?? UNKNOWN;
}
