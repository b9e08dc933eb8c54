import { z } from "zod";
import { DAY, parseDuration } from "../../common/duration.js";
import { isObject, type Json } from "../../common/json.js";

export const OPERATORS = [
  "eq",
  "ne",
  "contains",
  "matches",
  "gt",
  "gte",
  "lt",
  "lte",
  "empty",
  "not_empty",
  "is",
  "is_not",
  "not_contains",
  "starts_with",
  "not_starts_with",
  "ends_with",
  "not_ends_with",
  "at_domain",
  "not_at_domain",
  "has_word",
  "not_has_word",
  "mentions",
  "not_mentions",
  "days_away",
  "not_days_away",
  "during",
  "not_during",
  "working_days_away",
  "not_working_days_away",
  "lasted_working_days",
  "not_lasted_working_days",
] as const;
export type Operator = (typeof OPERATORS)[number];

export type Test = { left: Json; op: Operator; right?: Json };
export type Comparison = Test | { all: Comparison[] } | { any: Comparison[] };

/**
 * Checks a value against the one shape that it was meant to have. A plain union would report why every
 * other shape does not fit either, and lose the path of the real mistake.
 */
function shapedBy<Value>(choose: (value: unknown) => z.ZodType): z.ZodType<Value> {
  return z.custom<Value>().check((context) => {
    const issues = choose(context.value).safeParse(context.value, { reportInput: true }).error?.issues ?? [];
    context.issues.push(...(issues as z.core.$ZodRawIssue[]));
  });
}

const value = z.custom<Json>((given) => given !== undefined, "This field is required.");
const params = z.record(z.string(), value);
const name = z.string().trim().min(1).max(100);
const people = z.array(name).max(20);
const duration = z.string().refine((text) => (parseDuration(text) ?? Infinity) <= 366 * 86_400_000, {
  error: 'Write a length of time up to a year, such as "30s", "2h" or "3 days".',
});

export const testSchema = z.strictObject({ left: value, op: z.enum(OPERATORS), right: value.optional() });

export const comparisonSchema: z.ZodType<Comparison> = shapedBy((given) => {
  const parts = z.array(comparisonSchema).min(1).max(200);
  if (isObject(given) && "all" in given) return z.strictObject({ all: parts });
  return isObject(given) && "any" in given ? z.strictObject({ any: parts }) : testSchema;
});

export const stepIdSchema = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,63}$/, "Start with a letter, then use up to 63 letters, digits, - or _.");

const common = {
  id: stepIdSchema,
  description: z.string().max(500).optional(),
};

export const retrySchema = z.strictObject({ attempts: z.int().min(1).max(10) });

const policy = {
  approval: z.literal("always").optional(),
  on_error: z.enum(["fail", "continue"]).optional(),
  retry: retrySchema.optional(),
};

const DEFAULT_EXPIRY_MS = 14 * DAY;

const asking = {
  approvers: people.optional(),
  channel: name.optional(),
  escalate: z.strictObject({ after: duration, to: people.min(1) }).optional(),
  expires_after: duration.optional(),
};

/** Who is asked a step's questions, where, and for how long. */
export type Audience = z.infer<z.ZodObject<typeof asking>>;

export function expiryOf({ expires_after = "" }: Audience): number {
  return parseDuration(expires_after) ?? DEFAULT_EXPIRY_MS;
}

function escalatesInTime(step: Audience): boolean {
  return (parseDuration(step.escalate?.after ?? "") ?? -1) < expiryOf(step);
}

const TOO_LATE = {
  path: ["escalate", "after"],
  error: "The question would expire first. Make this shorter than expires_after, which is 14 days unless you set it.",
};

export const categorySchema = z.strictObject({
  name,
  description: z.string().max(500).optional(),
  when: comparisonSchema.optional(),
});

export const optionSchema = z
  .strictObject({
    id: name,
    label: z.string().trim().min(1).max(75),
    action: name.optional(),
    params: params.optional(),
    /** More calls for the same item, made in order after `action`. */
    then: z
      .array(z.strictObject({ action: name, params: params.optional() }))
      .max(10)
      .optional(),
  })
  .refine(({ action, then = [] }) => action !== undefined || then.length === 0, {
    path: ["action"],
    error: "Give the first call as the option's own action. Those under then follow it.",
  });

const BUILT_IN_OPTION_IDS = ["file_ticket", "archive", "draft_reply", "skip"] as const;
export type BuiltInOptionId = (typeof BUILT_IN_OPTION_IDS)[number];
export type Category = z.infer<typeof categorySchema>;
export type Option = z.infer<typeof optionSchema>;

const categoryOrName = shapedBy<string | Category>((given) => (typeof given === "string" ? name : categorySchema));
const optionOrId = shapedBy<BuiltInOptionId | Option>((given) =>
  typeof given === "string" ? z.enum(BUILT_IN_OPTION_IDS) : optionSchema,
);

const callFields = { action: name, params: params.optional(), auto: z.boolean().optional(), ...policy };

const leafShapes = {
  action: z.strictObject({ ...common, ...callFields }),
  classify: z.strictObject({
    ...common,
    action: z.literal("llm_classify"),
    input_from: z.string().min(1).max(300),
    attached: z.strictObject({ $ref: z.string().min(1).max(300) }).optional(),
    categories: z.array(categoryOrName).min(1).max(50),
  }),
  rules: z.strictObject({
    ...common,
    rules: z
      .array(z.strictObject({ category: name, ...callFields }))
      .min(1)
      .max(50),
  }),
  gate: z
    .strictObject({
      ...common,
      ...asking,
      action: z.literal("interrupt"),
      category: name.optional(),
      present: z.array(name).max(10).optional(),
      options: z.array(optionOrId).min(1).max(10),
      ask: z
        .boolean()
        .optional()
        .describe("With false, rules still act, and whatever they do not settle is left alone."),
    })
    .refine(escalatesInTime, TOO_LATE),
  approval: z
    .strictObject({
      ...common,
      ...asking,
      action: z.literal("approval"),
      params: z.strictObject({ message: value }),
    })
    .refine(escalatesInTime, TOO_LATE),
  filter: z.strictObject({ ...common, filter: value, where: comparisonSchema }),
  wait: z.strictObject({ ...common, wait: duration }),
};

type Common = { id: string; description?: string };

export type StepShapes = { [Kind in keyof typeof leafShapes]: z.infer<(typeof leafShapes)[Kind]> } & {
  condition: Common & { if: Comparison; then: Step[]; else?: Step[] };
  loop: Common & { for_each: Json; steps: Step[] };
};
export type StepKind = keyof StepShapes;
export type Step = StepShapes[StepKind];
export type CallPolicy = Pick<StepShapes["action"], keyof typeof policy>;

const KIND_BY_FIELD: Record<string, StepKind> = {
  if: "condition",
  for_each: "loop",
  filter: "filter",
  rules: "rules",
  wait: "wait",
};
const KIND_BY_ACTION = new Map<unknown, StepKind>([
  ["llm_classify", "classify"],
  ["interrupt", "gate"],
  ["approval", "approval"],
]);

export function kindOf(step: object): StepKind {
  if ("action" in step) return KIND_BY_ACTION.get(step.action) ?? "action";
  return Object.entries(KIND_BY_FIELD).find(([field]) => field in step)?.[1] ?? "action";
}

export const stepSchema: z.ZodType<Step> = shapedBy((given) => stepShapes[isObject(given) ? kindOf(given) : "action"]);

export const stepShapes: Record<StepKind, z.ZodType> = {
  ...leafShapes,
  condition: z.strictObject({
    ...common,
    if: comparisonSchema,
    then: z.array(stepSchema),
    else: z.array(stepSchema).optional(),
  }),
  loop: z.strictObject({ ...common, for_each: value, steps: z.array(stepSchema).min(1) }),
};
