import type { HonoRequest } from "hono";
import { z } from "zod";
import type { Context } from "../../assistant/context.js";
import { type Operation, parseInput, perform } from "../../assistant/operation.js";
import type { Caller } from "../../assistant/people/access.js";
import { assertInPerson } from "../../assistant/people/rights.js";
import type { Issue } from "../../common/errors.js";
import { parseJson, parseJsonOrYaml } from "./body.js";

interface BodyOptions {
  /** The field of the input that the whole body fills. Without one, the body's fields are the input's. */
  body?: string;
  /** What reading the YAML may have changed is added to the result's `warnings`. */
  takesYaml?: boolean;
  /** The body is a file, with a size limit of its own. */
  upload?: { maxBytes: number; tooLarge: string };
}

/** Where an operation is found under /api, and which part of a request gives each field of its input. */
export interface Route extends BodyOptions {
  method: "GET" | "POST" | "PUT" | "DELETE";
  path: string;
  operation: Operation;
  inPath: string[];
  querySchema: z.ZodObject | undefined;
  bodySchema: z.ZodType | undefined;
}

/** A query holds only text, so a flag in it is a word such as “true”. */
function asInQuery(field: z.ZodType): z.ZodType {
  const isWrapped = field instanceof z.ZodDefault || field instanceof z.ZodOptional;
  if (!isWrapped || !(field.unwrap() instanceof z.ZodBoolean)) return field;
  return field instanceof z.ZodDefault
    ? z.stringbool().default(field.parse(undefined) === true)
    : z.stringbool().optional();
}

export function route(method: Route["method"], path: string, operation: Operation, options: BodyOptions = {}): Route {
  const { input } = operation;
  const inPath: string[] = path.match(/(?<=:)\w+/g) ?? [];
  const rest = Object.entries(input.shape).filter(([name]) => name !== options.body && !inPath.includes(name));
  const isQuery = method === "GET" || method === "DELETE" || options.body !== undefined;
  const shape = Object.fromEntries(rest.map(([name, field]) => [name, isQuery ? asInQuery(field) : field]));
  const others = rest.length > 0 ? input.clone({ ...input.def, shape }) : undefined;
  const [querySchema, bodySchema] = isQuery ? [others, input.shape[options.body ?? ""]] : [undefined, others];
  return { method, path, operation, inPath, querySchema, bodySchema, ...options };
}

async function bodyOf(
  { upload, takesYaml, bodySchema }: Route,
  request: HonoRequest,
): Promise<{ value: unknown; warnings: Issue[] }> {
  if (upload) return { value: new Uint8Array(await request.arrayBuffer()), warnings: [] };
  if (takesYaml) return parseJsonOrYaml(await request.text(), request.header("content-type") ?? "");
  return { value: bodySchema && parseJson(await request.text()), warnings: [] };
}

/** The query and the body are each read by themselves first, so that a mistake is named as its sender wrote it. */
export async function performRoute(
  route: Route,
  context: Context,
  caller: Caller,
  request: HonoRequest,
): Promise<unknown> {
  const { operation, querySchema, bodySchema } = route;
  // Before a body is read or judged, so that a better one is not tried.
  if (!operation.forAssistants) assertInPerson(caller.user);
  const given = Object.entries(request.query()).filter(([name, value]) => value && name !== "workspace");
  const query = querySchema && parseInput(querySchema, Object.fromEntries(given));
  const { value, warnings } = await bodyOf(route, request);
  const body = bodySchema && parseInput(bodySchema, value ?? {});
  const fields = route.body ? { [route.body]: body } : (body as object | undefined);
  const result = await perform(operation, context, caller, { ...query, ...fields, ...request.param() });
  if (warnings.length === 0) return result;
  const reviewed = result as { warnings: Issue[] };
  return { ...reviewed, warnings: [...warnings, ...reviewed.warnings] };
}
