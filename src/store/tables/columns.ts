import { customType, integer, text } from "drizzle-orm/sqlite-core";
import { readJson, writeJson } from "../../common/long-numbers.js";
import type { Definition } from "../../workflow/format/definition.js";
import { parseDefinition } from "../workflows/definition-cache.js";

// Instants are milliseconds since 1970. JSON is stored as text, so that key order survives on every database.
export const json = customType<{ data: unknown; driverData: string | null }>({
  dataType: () => "text",
  toDriver: (value) => (value === null ? null : writeJson(value)),
  fromDriver: (stored) => readJson(stored ?? "null"),
});
export const definition = customType<{ data: Definition; driverData: string }>({
  dataType: () => "text",
  toDriver: (value) => writeJson(value),
  fromDriver: parseDefinition,
});
export const flag = { mode: "boolean" } as const;
export const id = text("id").primaryKey();
export const workspaceId = text("workspace_id").notNull();
export const ownerId = text("owner_id").notNull();
export const workflowId = text("workflow_id").notNull();
export const runId = text("run_id").notNull();
/** The first run of a webhook delivery, on a record that only it and its retries can look for. It goes with their data. */
export const delivery = text("delivery");
export const createdAt = integer("created_at").notNull();
