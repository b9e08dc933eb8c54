import { z } from "zod";
import { Refusal } from "../common/errors.js";
import { check, describeIssues } from "../common/schema-issues.js";
import type { Match } from "../workflow/catalog/action.js";
import type { Address } from "../workflow/runs/notices.js";
import type { Context } from "./context.js";
import type { Caller } from "./people/access.js";
import { assertInPerson } from "./people/rights.js";
import type { Who } from "./people/who.js";

/** What only a conversation has to give. */
export interface FromChat {
  /** Where the result of a run goes. */
  replyTo?: Address | undefined;
  /** Which of several matches the person picked, by lookup key. */
  chosen?: Record<string, Match> | undefined;
}

/** `target` is what `who` found and admitted the caller to, such as the workflow that the input names. */
export interface Call<Input, Target> extends FromChat {
  context: Context;
  caller: Caller;
  input: Input;
  target: Target;
}

/** One thing that a person can do. Every surface does it through `perform` or `carryOut`. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Result = unknown, Target = unknown> {
  name: string;
  summary: string;
  input: Input;
  result: z.ZodType<Result>;
  who: Who<NoInfer<z.output<Input>>, Target>;
  /** Offers it to the person's own assistant, as an MCP tool and to its token. Never for what gives consent or changes a rule. */
  forAssistants?: "reads" | "prepares" | undefined;
  run(call: Call<z.output<Input>, Target>): Promise<NoInfer<Result>>;
}

/** `act` does all of the work, and gives what came of it as it is stored, for a conversation to word. */
export interface Acting<Input extends z.ZodObject, Target, Outcome> {
  input: Input;
  who: Who<NoInfer<z.output<Input>>, Target>;
  forAssistants?: Operation["forAssistants"];
  act(call: Call<z.output<Input>, Target>): Promise<Outcome>;
}

export function operation<Input extends z.ZodObject, Result, Target>(
  declared: Operation<Input, Result, Target>,
): Operation<Input, Result, Target> & Acting<Input, Target, Result> {
  return { ...declared, act: declared.run };
}

/** For an operation whose result tells less than a conversation needs. `present` changes nothing. */
export function presentedOperation<Input extends z.ZodObject, Result, Target, Outcome>(
  declared: Omit<Operation<Input, Result, Target>, "run"> &
    Acting<Input, Target, Outcome> & {
      present(outcome: Outcome, call: Call<z.output<Input>, Target>): NoInfer<Result> | Promise<NoInfer<Result>>;
    },
): Operation<Input, Result, Target> & Acting<Input, Target, Outcome> {
  return { ...declared, run: async (call) => declared.present(await declared.act(call), call) };
}

export function parseInput<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const parsed = check(schema, given);
  if (parsed.issues)
    throw new Refusal("invalid", describeIssues(parsed.issues.slice(0, 5)), parsed.issues.slice(0, 100));
  return parsed.value;
}

/** It opens its own transactions, so never call it inside one. Whatever it declines is thrown as a `Refusal`. */
export async function carryOut<Input extends z.ZodObject, Target, Outcome>(
  { input: schema, who, forAssistants, act }: Acting<Input, Target, Outcome>,
  from: FromChat & { context: Context; caller: Caller },
  given: NoInfer<z.input<Input>>,
): Promise<Outcome> {
  if (!forAssistants) assertInPerson(from.caller.user);
  const input = parseInput(schema, given) as z.output<Input>;
  return act({ ...from, input, target: await who.admit(from.context, from.caller, input) });
}

/** As `carryOut`, and gives the declared result. */
export function perform<Input extends z.ZodObject, Result, Target>(
  { run, ...declared }: Operation<Input, Result, Target>,
  context: Context,
  caller: Caller,
  given: NoInfer<z.input<Input>>,
): Promise<Result> {
  return carryOut({ ...declared, act: run }, { context, caller }, given);
}

export const noInput = z.object({});
export const okSchema = z.object({ ok: z.literal(true) });
export const OK = { ok: true } as const;
export const issuesSchema = z.array(z.object({ path: z.string(), message: z.string() }));
