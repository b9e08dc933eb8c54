import { z } from "zod";

export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;

const timezone = z.string().min(1).max(64).optional();
export const CLOCK = /^([01]\d|2[0-3]):[0-5]\d$/;
export const clock = z.string().regex(CLOCK, "Write a time like 09:30");
const date = z.string().regex(/^\d{4}-\d\d-\d\d$/, "Write a date like 2027-03-09");
const moment = z
  .string()
  .regex(/^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?)?$/, "Write 2027-03-09 or 2027-03-09T09:30");

const position = z.strictObject({
  /** Negative numbers count from the end: -1 is the last. */
  nth: z.int().min(-31).max(31),
  day: z.enum([...WEEKDAYS, "day", "business_day"]),
  /** A month with too few such days uses its last one, and is not skipped. */
  or_last: z.boolean().optional(),
});

/** A day must pass every filter that is present. */
const dayFilter = z.strictObject({
  weekdays: z.array(z.enum(WEEKDAYS)).min(1).max(7).optional(),
  in_month: z.array(position).min(1).max(62).optional(),
  months: z.array(z.int().min(1).max(12)).min(1).max(12).optional(),
});

const repeat = z.strictObject({
  ...dayFilter.shape,
  every: z
    .strictObject({ amount: z.int().min(1).max(1000), unit: z.enum(["minutes", "hours", "days", "weeks", "months"]) })
    .optional(),
  at: z.array(clock).min(1).max(48).optional(),
  between: z.strictObject({ from: clock, to: clock, every_minutes: z.int().min(1).max(1440) }).optional(),
});

const exclusion = z.strictObject({ ...dayFilter.shape, from: date.optional(), to: date.optional() });

export const cronTimingSchema = z.strictObject({
  type: z.literal("cron"),
  schedule: z.string().min(1).max(400),
  timezone,
});

export const scheduleTimingSchema = z.strictObject({
  type: z.literal("schedule"),
  timezone,
  once: z.array(moment).min(1).max(100).optional(),
  repeat: z.array(repeat).min(1).max(14).optional(),
  except: z.array(exclusion).min(1).max(100).optional(),
  start: moment.optional(),
  end: moment.optional(),
  count: z.int().min(1).max(1000).optional(),
});

type CronTiming = z.infer<typeof cronTimingSchema>;
export type ScheduleTiming = z.infer<typeof scheduleTimingSchema>;
export type Timing = CronTiming | ScheduleTiming;
export type Weekday = (typeof WEEKDAYS)[number];
export type Position = z.infer<typeof position>;
export type DayFilter = z.infer<typeof dayFilter>;
export type Repeat = z.infer<typeof repeat>;
export type Exclusion = z.infer<typeof exclusion>;
