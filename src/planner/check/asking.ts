import { clip, quote } from "../../common/words.js";
import { says } from "../../language/patterns.js";
import { plainText, wordsOf } from "../../language/tokens.js";
import type { Lexicon } from "../lexicon.js";
import type { Hole } from "../tree.js";
import type { PlanContext, PlanRequest, Question } from "../types.js";

/** One check of one chore, which gathers what the person must be asked and told. */
export interface Checking {
  request: PlanRequest;
  context: PlanContext;
  lexicon: Lexicon;
  questions: Question[];
  notes: string[];
  /** What the person said about themselves, to keep for their next request. */
  lasting: Record<string, string>;
  /** Tells this chore's questions from those of others in the message. */
  suffix: string;
}

/** These are about the person, so one answer serves every chore of a message. */
const ASKED_ONCE = ["github_login"];

/** The answer to a question, if one that fits has been given. Otherwise the question is put, once. */
export function ask<Value>(
  checking: Checking,
  question: Question,
  read: (answer: string) => Value | undefined,
): Value | undefined {
  const field = question.field + (ASKED_ONCE.includes(question.field) ? "" : checking.suffix);
  const answer = checking.request.answers?.[field]?.trim();
  const value = answer ? read(answer) : undefined;
  if (value !== undefined || checking.questions.some((asked) => asked.field === field)) return value;
  const why = answer ? `I can't use ${quote(plainText(answer), 60)}. ` : "";
  checking.questions.push({ ...question, field, text: why + question.text });
  return undefined;
}

export function fieldOf({ role, spans }: Hole, text: string): string {
  return `${role} ${clip(wordsOf(text, spans), 80)}`;
}

/** Reads an answer to a question of two choices. The words for `no` count first. */
export function eitherOf({ lexicon }: Checking, no: string, yes: string): (answer: string) => boolean | undefined {
  return (answer) => {
    const said = lexicon.read(answer);
    return says(said, no) ? false : says(said, yes) || undefined;
  };
}
