import { z } from "zod";

export const MAX_LIBRARY_ENTRIES = 200;

export const libraryNameSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9_-]{0,59}$/, "A name is up to 60 letters, digits, - or _.");

export const skillNamesSchema = z.array(libraryNameSchema).max(10);
export const toolNamesSchema = z.array(z.string().trim().min(1).max(250)).max(50);

const instructions = z.string().trim().min(1, "Write the instructions.").max(20_000);

export const skillSchema = z.strictObject({ instructions });

export const agentSchema = z.strictObject({
  instructions,
  skills: skillNamesSchema.default([]),
  /** The most that a step may give it. Left out, the step alone decides. */
  tools: toolNamesSchema.optional(),
  model: z.string().trim().min(1).max(200).optional(),
});

/** What a workspace keeps by name for its agent steps. */
export interface Library {
  skill: z.output<typeof skillSchema>;
  agent: z.output<typeof agentSchema>;
}
export type LibraryKind = keyof Library;
