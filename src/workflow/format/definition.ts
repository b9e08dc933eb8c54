import { z } from "zod";
import type { Json } from "../../common/json.js";
import { cronTimingSchema, scheduleTimingSchema, type Timing } from "../../schedule/timing.js";
import { comparisonSchema, stepIdSchema, stepSchema } from "./steps.js";

const filter = comparisonSchema.optional();
const missed = z.enum(["run_once", "skip"]).optional();

/** Who signs a webhook under each scheme. */
export const SIGNERS = { github: "GitHub", stripe: "Stripe", standard: "a Standard Webhooks sender" };
export type Scheme = keyof typeof SIGNERS;

const verifySchema = z.strictObject({
  scheme: z.enum(["github", "stripe", "standard"]),
  secret: z.string().regex(/^[\w.-]{1,100}$/, "Give the name of a stored secret, and not its value."),
});

const triggerSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("manual"), filter }),
  z.strictObject({ ...cronTimingSchema.shape, missed, filter }),
  z.strictObject({ ...scheduleTimingSchema.shape, missed, filter }),
  z.strictObject({
    type: z.literal("webhook"),
    allow_ips: z.array(z.string().max(50)).max(100).optional(),
    verify: verifySchema.optional(),
    filter,
  }),
  z.strictObject({
    type: z.literal("event"),
    source: z.string().max(100),
    params: z.record(z.string(), z.custom<Json>()).optional(),
    filter,
  }),
]);

export const definitionSchema = z.strictObject({
  workflow_id: z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/, "Use up to 64 lower-case letters, digits and hyphens."),
  name: z.string().trim().min(1).max(120),
  description: z.string().max(2000).optional(),
  status: z.enum(["draft", "active", "paused"]).optional(),
  trigger: triggerSchema,
  mcp_tools: z.array(z.string().max(100)).max(100).optional(),
  /** By integration, which of its owner's accounts to use: a name, a nickname or a provider. */
  accounts: z.record(z.string().max(100), z.string().trim().min(1).max(320)).optional(),
  steps: z.array(stepSchema).min(1),
  /** By the id of each step that was renamed, the id that it had first. */
  first_ids: z.record(stepIdSchema, stepIdSchema).optional(),
  completion: z
    .strictObject({
      notify: z.enum(["slack", "console", "sns"]).optional(),
      channel: z.string().max(300).optional(),
      message: z.string().max(2000).optional(),
      /** Lists item titles in the channel, which otherwise sees counts only. */
      show_titles: z.boolean().optional(),
    })
    .optional(),
  memory: z
    .strictObject({
      learn_from_decisions: z.boolean().optional(),
      preference_key: z.string().min(1).max(100).optional(),
    })
    .optional(),
  confidence_threshold: z.number().min(0).max(1).optional(),
  approval: z.enum(["confirm_external", "strict_confirm"]).optional(),
  limits: z
    .strictObject({
      run_seconds: z.int().min(1).max(3600).optional(),
      operations: z.int().min(1).max(10_000).optional(),
      loop_items: z.int().min(1).max(5000).optional(),
      retain_days: z.int().min(1).max(365).optional(),
    })
    .optional(),
});

export type Definition = z.infer<typeof definitionSchema>;
export type Trigger = Definition["trigger"];
export type Limits = Required<NonNullable<Definition["limits"]>>;

export const MAX_STEP_DEPTH = 4;
export const MAX_STEPS = 200;

export const DEFAULT_THRESHOLD = 0.7;
export const DEFAULT_LIMITS: Limits = { run_seconds: 300, operations: 1000, loop_items: 500, retain_days: 30 };

export function limitsOf(definition: Definition): Limits {
  return { ...DEFAULT_LIMITS, ...definition.limits };
}

export function timingOf({ trigger }: Definition): (Timing & Trigger) | undefined {
  return trigger.type === "cron" || trigger.type === "schedule" ? trigger : undefined;
}

/** The bucket that this workflow's rules live in. */
export function bucketOf(definition: Definition): string {
  return definition.memory?.preference_key ?? definition.workflow_id;
}

/** What a step keeps between runs is stored under this id, so that renaming it loses nothing. */
export function firstIdOf({ first_ids = {} }: Definition, id: string): string {
  return (Object.hasOwn(first_ids, id) && first_ids[id]) || id;
}

export function learns(definition: Definition): boolean {
  return definition.memory?.learn_from_decisions ?? true;
}

/** How its webhook is signed, if that takes the place of a token. */
export function verifyOf({ trigger }: Pick<Definition, "trigger">): z.infer<typeof verifySchema> | undefined {
  return trigger.type === "webhook" ? trigger.verify : undefined;
}
