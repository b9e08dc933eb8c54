import { createModel } from "../../src/model/model.js";
import { type Revision, revise } from "../../src/planner/edit/index.js";
import { type Plan, type PlanContext, plan } from "../../src/planner/index.js";
import type { Reply, Said, SaidTest } from "../../src/planner/model/reply.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { dataOf, type FakeModel, type ModelReply, startFakeModel } from "../fakes/model.js";
import { using } from "../support/harness.js";
import { context, moment } from "./setup.js";

export function node(
  kind: string,
  words: string,
  use = "",
  given: Record<string, string> = {},
  more: Partial<Said> = {},
): Said {
  const params = Object.entries(given).map(([name, value]) => ({ name, value }));
  return { kind, words, use, params, test: null, steps: [], otherwise: [], ...more };
}

export function is(field: string, value: string, op = "is"): SaidTest {
  return { op, field, value, of: [] };
}

export function where(words: string, test: SaidTest, ...steps: Said[]): Said {
  return node("where", words, "", {}, { test, steps });
}

export function chore(when: Said, ...steps: Said[]): { content: Reply } {
  return { content: { chores: [{ when, steps }], asides: [] } };
}

interface WithModel {
  fake: FakeModel;
  ask(text: string, answers?: Record<string, string>, more?: Partial<PlanContext>): Promise<Plan>;
  edit(current: Definition, text: string): Promise<Revision>;
  /** What the model was told to repair. */
  problems(): string[];
}

/** The last reply is given again to each further request. */
export async function withModel(...replies: ModelReply[]): Promise<WithModel> {
  const fake = await using(startFakeModel());
  fake.answer(() => replies[Math.min(fake.requests.length, replies.length) - 1] as ModelReply);
  const model = createModel({ apiKey: fake.apiKey, baseUrl: fake.url });
  return {
    fake,
    ask: (text, answers = {}, more = {}) => plan({ text, answers, ...moment }, { ...context, model, ...more }),
    edit: (current, text) => revise(current, { text, ...moment }, { ...context, model }),
    problems: () =>
      fake.requests.flatMap(
        (request) => dataOf<{ rejected?: { problems: string[] } }>(request).rejected?.problems ?? [],
      ),
  };
}
