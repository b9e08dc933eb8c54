import { z } from "zod";
import { messageOf } from "../common/errors.js";
import type { JsonObject } from "../common/json.js";
import { oneLine } from "../common/words.js";
import type { Item } from "../workflow/item.js";
import { PromptTooLong, UnusableAnswer } from "./failures.js";
import type { Model } from "./model.js";

export const BATCH_SIZE = 20;
const MAX_EXAMPLES = 20;
const MAX_TEXT_LENGTH = 1500;
const MAX_ATTACHED_LENGTH = 101_000;
const MAX_LINE_LENGTH = 300;
const FLAGS = ["bulk", "automated", "from_colleague", "forged"];

export type Verdict = { category: string; confidence: number; reasoning: string; suggestion: string | null };

export interface ClassifyRequest {
  items: Item[];
  categories: { name: string; description?: string | undefined }[];
  /** What a person can choose at the gate. A suggestion is one of these ids. */
  options: { id: string; label: string }[];
  /** The owner's earlier answers that bear on a batch of items, the most telling first. */
  examples?: ((batch: Item[]) => { title: string; sender: string; option: string }[]) | undefined;
  /** The text of files that go with each item. What is asked about can be on any page, so it is shown whole. */
  attached?: string | undefined;
  size?: number | undefined;
  signal?: AbortSignal;
}

export interface Classified {
  /** One for each item, in order. */
  verdicts: (Verdict | undefined)[];
  tokens: number;
  /** Why some items have no verdict. */
  problem?: string;
  /** The server is down or refuses, so asking about further items would be of no use. */
  failure?: unknown;
  /** The batch size that the model turned out to have room for, if that is less than usual. */
  size?: number;
}

/** The reasoning comes first, so that the model writes it before it commits to a category. */
const answerSchema = z.object({
  item: z.number(),
  reasoning: z.string(),
  category: z.string(),
  confidence: z.number(),
  suggestion: z.string().nullable(),
});
const answersSchema = z.object({ verdicts: z.array(answerSchema) });
type Answer = z.infer<typeof answerSchema>;

/** As many items as make a request of the usual length. */
export function batchSizeFor({ attached = "" }: ClassifyRequest): number {
  return Math.ceil((BATCH_SIZE * MAX_TEXT_LENGTH) / (MAX_TEXT_LENGTH + attached.length));
}

/** Throws only when aborted: an item without a verdict can still be put to a person. */
export async function classifyItems(model: Model, request: ClassifyRequest): Promise<Classified> {
  const { items, options, signal } = request;
  const verdicts: (Verdict | undefined)[] = items.map(() => undefined);
  const problems = new Set<string>();
  let tokens = 0;
  let size = request.size ?? batchSizeFor(request);

  for (let start = 0; start < items.length; ) {
    const batch = items.slice(start, start + size);
    try {
      const data = {
        ...background(request, batch, size),
        items: batch.map((item, index) => shownToModel(item, index, request.attached)),
      };
      const reply = await model.structured({ prompt: "classify", data, schema: answersSchema, signal });
      tokens += reply.tokens;
      for (const index of batch.keys()) {
        const answers = reply.value.verdicts.filter(({ item }) => item === index + 1);
        const outcome = verdictFrom(answers, options);
        if (typeof outcome === "string") problems.add(outcome);
        else verdicts[start + index] = outcome;
      }
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof PromptTooLong && size > 1) {
        tokens += error.tokens;
        size = Math.ceil(batch.length / 2);
        continue;
      }
      problems.add(messageOf(error));
      // A server that is down or rejects the key would fail each remaining batch too, one timeout at a time.
      if (!(error instanceof UnusableAnswer)) return { verdicts, tokens, problem: messageOf(error), failure: error };
      tokens += error.tokens;
    }
    start += batch.length;
  }
  return {
    verdicts,
    tokens,
    ...(size < BATCH_SIZE && { size }),
    ...(problems.size > 0 && { problem: [...problems].slice(0, 3).join(" ") }),
  };
}

/** A batch that was made smaller to fit the model gets fewer examples too. */
function background({ categories, options, examples }: ClassifyRequest, batch: Item[], size: number): JsonObject {
  return {
    categories: categories.map(({ name, description }) => ({ name, description: description ?? null })),
    options: options.map(({ id, label }) => ({ id, label })),
    examples: (examples?.(batch) ?? [])
      .slice(0, Math.ceil((MAX_EXAMPLES * size) / BATCH_SIZE))
      .map(({ title, sender, option }) => ({
        title: oneLine(title, MAX_LINE_LENGTH),
        sender: oneLine(sender, MAX_LINE_LENGTH),
        option,
      })),
  };
}

function shownToModel(item: Item, index: number, attached: string | undefined): JsonObject {
  const files = attached ? `Attached: ${oneLine(attached, MAX_ATTACHED_LENGTH)}\n\n` : "";
  return {
    item: index + 1,
    sender: oneLine(item.sender, MAX_LINE_LENGTH),
    title: oneLine(item.title, MAX_LINE_LENGTH),
    text: files + oneLine(item.text, MAX_TEXT_LENGTH),
    flags: FLAGS.filter((flag) => item[flag] === true),
  };
}

/** The verdict, or why there is none. */
function verdictFrom([answer, second]: Answer[], options: ClassifyRequest["options"]): Verdict | string {
  if (!answer) return "The model skipped some items.";
  if (second) return "The model answered twice for some items.";
  if (answer.confidence < 0 || answer.confidence > 1) return "The model gave a confidence outside 0 to 1.";
  return {
    category: oneLine(answer.category, MAX_LINE_LENGTH),
    confidence: answer.confidence,
    reasoning: oneLine(answer.reasoning, MAX_LINE_LENGTH),
    suggestion: options.find(({ id }) => id === answer.suggestion)?.id ?? null,
  };
}
