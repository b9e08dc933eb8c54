import { z } from "zod";
import { issuesSchema } from "../../assistant/operation.js";
import { WHO_MAY } from "../../assistant/people/who.js";
import { jsonSchemaOf } from "../../common/json-schema.js";
import type { Route } from "./route.js";

type Document = Record<string, unknown>;

const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), issues: issuesSchema.optional() }),
});

function json(schema: z.ZodType, io: "input" | "output"): Document {
  return { content: { "application/json": { schema: jsonSchemaOf(schema, io) } } };
}

function describe({ operation, inPath: names, bodySchema: body, upload, querySchema: query }: Route): Document {
  const { summary, result, who, forAssistants } = operation;
  const inPath = names.map((name) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const fields = { workspace: { type: "string" }, ...(query && (jsonSchemaOf(query, "input").properties as Document)) };
  return {
    summary,
    description: `Who may call it: ${WHO_MAY[who.level]}${forAssistants ? " Their assistant's token works too." : ""}`,
    parameters: [...inPath, ...Object.entries(fields).map(([name, schema]) => ({ name, in: "query", schema }))],
    ...(body && { requestBody: json(body, "input") }),
    ...(upload && {
      requestBody: { content: { "application/yaml": {}, "application/json": {}, "application/zip": {} } },
    }),
    responses: {
      200: { description: "Done.", ...json(result, "output") },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

const OPEN_PATHS = {
  "/healthz": {
    get: { summary: "Whether the service is up.", security: [], responses: { 200: { description: "It is." } } },
  },
  "/workspace.schema.json": {
    get: {
      summary: "The JSON Schema of a workspace file.",
      security: [],
      responses: { 200: { description: "The schema." } },
    },
  },
  "/mcp": {
    post: {
      summary: "Errand as an MCP server, over Streamable HTTP.",
      responses: { 200: { description: "A JSON-RPC response." }, default: { $ref: "#/components/responses/Error" } },
    },
  },
  "/hooks/{id}/{token}": {
    post: {
      summary: "Starts a webhook workflow at its secret address, for a sender that can set no header.",
      parameters: ["id", "token"].map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
      responses: { 202: { description: "The event is on disk." }, default: { $ref: "#/components/responses/Error" } },
    },
  },
  "/hooks/{id}": {
    post: {
      summary:
        "Starts a webhook workflow, with that workflow's own bearer token or its sender's signature, and a JSON, form or text body.",
      parameters: [
        { name: "id", in: "path", required: true, schema: { type: "string" } },
        { name: "Idempotency-Key", in: "header", schema: { type: "string" } },
      ],
      responses: { 202: { description: "The event is on disk." }, default: { $ref: "#/components/responses/Error" } },
    },
  },
};

export function openApiDocument(routes: Route[]): Document {
  const paths: Record<string, Document> = { ...OPEN_PATHS };
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describe(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Errand", version: "1" },
    security: [{ bearer: [] }],
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
      responses: { Error: { description: "What went wrong, and how to fix it.", ...json(errorSchema, "output") } },
    },
    paths,
  };
}
