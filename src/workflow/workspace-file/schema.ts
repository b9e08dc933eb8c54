import { z } from "zod";
import { type Definition, definitionSchema } from "../format/definition.js";
import { agentSchema, type Library, libraryNameSchema, skillSchema } from "../format/library.js";
import { type ToolServer, toolServerNameSchema, toolServerSchema } from "../format/tool-server.js";

export const MAX_FILE_BYTES = 10_000_000;
export const TOO_LARGE = "A workspace file can be up to 10 MB, unpacked.";
export const MAX_WORKFLOWS = 1000;
export const MAX_RULES = 20_000;
export const MAX_TOOL_SERVERS = 50;

const word = z.string().trim().min(1).max(100);

export const ruleSchema = z.strictObject({
  preference_key: word.describe("The workflow's id, unless its memory names another key."),
  field: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["sender", "list", "domain", "subject"])),
  value: z.string().min(1).max(2000),
  option: word.nullable().describe("The id of the gate's option. Null means that Errand always asks."),
  never: word.optional().describe("The option that was ruled out, in a rule that asks."),
  label: z
    .string()
    .min(1)
    .max(100)
    .optional()
    .describe("For readers of the file. Errand shows the label of the option itself."),
  noun: z.string().max(40).default("anything").describe("What it applies to, such as mail."),
  explicit: z.boolean().default(false).describe("A person stated it, so it may archive a colleague's mail."),
});

/** For editors. The reader checks each entry by itself, so that workflows meet the one validation. */
export const workspaceFileSchema = z.strictObject({
  $schema: z.string().optional(),
  exported: z.literal(true).optional().describe("The file is refused unless its last field is “end: true”."),
  workflows: z.array(definitionSchema).max(MAX_WORKFLOWS).optional(),
  skills: z.record(libraryNameSchema, skillSchema).optional(),
  agents: z.record(libraryNameSchema, agentSchema).optional(),
  tool_servers: z.record(toolServerNameSchema, toolServerSchema).optional(),
  rules: z.array(ruleSchema).max(MAX_RULES).optional(),
  end: z.literal(true).optional().describe("The last field. It shows that the file is whole, which removals need."),
});

export type FileStatus = NonNullable<Definition["status"]>;
export type FileRule = z.output<typeof ruleSchema>;

/** A section that is absent says nothing about the workspace. */
export interface Contents<Workflow = Definition> {
  workflows?: Workflow[] | undefined;
  skills?: Record<string, Library["skill"]> | undefined;
  agents?: Record<string, Library["agent"]> | undefined;
  tool_servers?: Record<string, ToolServer> | undefined;
  rules?: FileRule[] | undefined;
}

export function ruleKey({ preference_key, field, value }: FileRule): string {
  return JSON.stringify([preference_key, field, value]);
}
