/** A canvass puts one question, or one thing to do, to several people, and follows each of them up. */

import { z } from "zod";
import { describeDuration, HOUR, parseDuration } from "../../common/duration.js";

export const MAX_PEOPLE = 50;
export const MAX_AUDIENCES = 5;
export const MAX_QUESTIONS = 6;
export const MAX_ANSWER_LENGTH = 2000;
export const MAX_REMINDERS = 100;
export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"] as const;
export const NIGHT = { from: 22 * HOUR, to: 8 * HOUR };

/** `id` is a Slack id, or the user's id for an owner who is not on Slack. */
const personSchema = z.object({ id: z.string(), name: z.string(), timezone: z.string() });

/** Null for the owner's own eyes. */
const audienceSchema = z.object({ id: z.string(), label: z.string() }).nullable();

const questionSchema = z.object({
  kind: z.literal("question"),
  questions: z.array(z.string()),
  choices: z.array(z.string()),
  about: z.string().optional(),
  audience: audienceSchema,
  /** Each of these gets a post of its own. */
  alsoTo: z.array(audienceSchema).optional(),
  /** The minute of the day at which each is asked, on their own clock. Null is at once. */
  askAt: z.number().nullable(),
  /** The minute of the owner's day at which the answers are posted. */
  postAt: z.number().nullable(),
  /** The day of the week for `postAt`, with 0 for Sunday. */
  postOn: z.number().optional(),
  /** A later step takes the answers somewhere else. */
  passedOn: z.boolean().optional(),
  /** The answers are posted only if someone gives this one. */
  onlyIf: z.string().optional(),
  /** They are posted too if someone gives none. Otherwise only the asker hears of that. */
  orSilent: z.boolean().optional(),
  waitMs: z.number(),
  nudges: z.boolean(),
  /** The names of those who can no longer be written to. */
  unreachable: z.array(z.string()),
});

const deadlineSchema = z.object({
  /** Who hears that it is late. Null is the owner. */
  audience: audienceSchema,
  /** A length from the start, or the next time that the owner's clock and calendar show this. */
  due: z.union([
    z.number(),
    z.object({ minute: z.number(), weekday: z.number().optional(), date: z.number().optional() }),
  ]),
});

const taskSchema = z.object({
  kind: z.literal("task"),
  text: z.string(),
  everyMs: z.number(),
  /** Days of the week on which it does not come back, with 0 for Sunday. */
  daysOff: z.array(z.number()).optional(),
  /** A shorter gap for the first day. */
  atFirstMs: z.number().optional(),
  deadline: deadlineSchema.optional(),
  /** It is counted from the first. */
  laterDeadline: deadlineSchema.optional(),
});

/** What an action with `waitsForPeople` gives the engine, as its output's `terms`. */
export const termsSchema = z.object({
  asker: personSchema,
  people: z.array(personSchema),
  matter: z.discriminatedUnion("kind", [questionSchema, taskSchema]),
});

export type Terms = z.infer<typeof termsSchema>;
export type Survey = z.infer<typeof questionSchema>;
export type Deadline = z.infer<typeof deadlineSchema>;
export type Audience = z.infer<typeof audienceSchema>;
export type Task = z.infer<typeof taskSchema>;

/** Times are counted from the canvass's start, so that a clock jump has one value to correct. */
export type Asked = Terms["people"][number] & {
  /** How many messages they have had. */
  sent: number;
  nextAfter: number | null;
  /** What the clock showed when a reminder or a snooze set `nextAfter`. */
  setAt?: number;
  /** One for each question. For a task, an empty list means done. */
  answers: string[] | null;
  snoozed?: boolean;
  /** When a task that they have not done is reported. It is removed once that has happened. */
  lateAfter?: number;
  laterAfter?: number;
};

/** Each deadline of a task, in order, with the field in which a person has its time. */
export function deadlinesOf(matter: Terms["matter"]): (Deadline & { field: "lateAfter" | "laterAfter" })[] {
  if (matter.kind !== "task") return [];
  const { deadline, laterDeadline } = matter;
  return [
    ...(deadline ? [{ ...deadline, field: "lateAfter" as const }] : []),
    ...(laterDeadline ? [{ ...laterDeadline, field: "laterAfter" as const }] : []),
  ];
}

export interface CanvassState extends Omit<Terms, "people"> {
  people: Asked[];
  postAfter: number | null;
  posted: boolean;
}

export const canvassOutput = z.object({
  terms: termsSchema,
  text: z.string().describe("the answers so far, one person to a line"),
  answers: z
    .array(z.object({ name: z.string(), text: z.string() }).catchall(z.string()))
    .optional()
    .describe("the same, as a list; a form also gives `answer_1`, `answer_2` and so on"),
  reply: z.string().optional().describe("the same on one line, with no name if only one person was asked"),
  missing: z.array(z.string()).describe("the names of those who have not answered"),
});

export function audiencesOf({ audience, alsoTo = [] }: Survey): Audience[] {
  return [audience, ...alsoTo];
}

/** The audiences, and after them the asker, who hears of silence where the audiences do not. */
export function readersOfAnswers(survey: Survey): Audience[] {
  const named = audiencesOf(survey);
  return survey.onlyIf && !survey.orSilent && !named.includes(null) ? [...named, null] : named;
}

function partsOf(answers: string[]): Record<string, string> {
  return Object.fromEntries(answers.map((answer, at) => [`answer_${at + 1}`, answer]));
}

export function outputOf({ people }: Pick<CanvassState, "people">): Omit<z.infer<typeof canvassOutput>, "terms"> {
  const given = people.flatMap(({ name, answers }) =>
    answers ? { name, text: answers.join(" / ") || "done", ...partsOf(answers) } : [],
  );
  const lines = given.map(({ name, text }) => `${name}: ${text}`);
  return {
    text: lines.join("\n"),
    answers: given,
    reply: people.length === 1 ? (given[0]?.text ?? "") : lines.join("; "),
    missing: people.flatMap(({ name, answers }) => (answers ? [] : name)),
  };
}

export function lengthInput(leastMs: number, mostMs: number): z.ZodString {
  const fits = (text: string): boolean => {
    const ms = parseDuration(text) ?? 0;
    return ms >= leastMs && ms <= mostMs;
  };
  return z.string().refine(fits, `Give a length from ${describeDuration(leastMs)} to ${describeDuration(mostMs)}`);
}
