import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { listOf, oneLine, quote } from "../../common/words.js";
import type { Model } from "../../model/model.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { ask, contentInput, instructionInput, listed, whenAndWhere } from "./asking.js";

const input = z.object({
  question: instructionInput.min(1).describe("the question to answer"),
  text: contentInput.describe("the text that the question is about"),
  choices: z
    .preprocess(listed, z.array(z.string().trim().min(1).max(200)).min(2).max(50))
    .describe("the answers to choose from"),
});

const schema = z.object({ reasoning: z.string(), choice: z.string(), confidence: z.number().min(0).max(1) });

export const decide = defineAction<Model | undefined, typeof input>({
  name: "ai.decide",
  description: "Answers a question about a text with one of the given choices, a confidence from 0 to 1, and a reason.",
  input,
  output: schema,
  risk: "read",
  needsModel: true,
  literalInputs: ["question"],
  picks: { input: "choices", output: "choice" },
  gives: "decision",
  preview: ({ question, text = "the text" }) =>
    `Have the model decide${question ? ` ${quote(question)}` : ""} about ${text}`,
  async run(data, model, call) {
    const question = { prompt: "decide", data: { ...data, ...whenAndWhere(call) }, schema, signal: call.signal };
    const { value } = await ask(model, call, (ready) => ready.structured(question));
    const answer = value.choice.trim();
    const choice =
      data.choices.find((known) => known === answer) ??
      data.choices.find((known) => known.toLowerCase() === answer.toLowerCase());
    if (choice) return { choice, confidence: value.confidence, reasoning: oneLine(value.reasoning, 500) };
    throw new ActionError(
      "refused",
      `The model answered ${quote(answer)}, which is not ${listOf(data.choices, "or")}.`,
    );
  },
});
