import { ActionError, messageOf } from "../../common/errors.js";
import { batchSizeFor, type ClassifyRequest, classifyItems, type Verdict } from "../../model/classify.js";
import type { Model } from "../../model/model.js";
import { type Item, itemKey } from "../../workflow/item.js";
import type { Site } from "../passes/journal.js";
import { done } from "../passes/outcome.js";
import { endsPass, type Pass } from "../passes/pass.js";

export interface Gathered {
  /** By `itemKey`: the model's verdict, or why its answer was of no use. */
  verdicts: Record<string, Verdict | string>;
  /** Why the other items were not asked about. */
  failure?: ActionError;
}

/** A step's size bounds its calls, so each may take the time that the run has left, and none is charged to it. */
function unhurried(pass: Pass, model: Model): Model {
  return {
    ...model,
    structured: (question) => pass.offTheClock(() => pass.watch((signal) => model.structured({ ...question, signal }))),
  };
}

/** Asks a batch at a time and journals each answer, so that a resumed or retried run asks only about the rest. */
export async function gatherVerdicts(
  pass: Pass,
  site: Site,
  model: Model,
  request: ClassifyRequest,
): Promise<Gathered> {
  const { journal, run } = pass;
  const pathOf = (batch: number): string => `${site.path}/batch-${batch}`;
  const verdicts: Gathered["verdicts"] = {};
  let batch = 1;
  for (; journal.get(pathOf(batch)); batch++) Object.assign(verdicts, journal.outputAt(pathOf(batch)));

  const rest = request.items.filter((item) => verdicts[itemKey(item)] === undefined);
  let size = batchSizeFor(request);
  while (rest.length > 0) {
    await pass.checkpoint();
    const items = rest.splice(0, size);
    const answer = await classifyItems(unhurried(pass, model), { ...request, items, size });
    const { failure, problem = "" } = answer;
    if (endsPass(failure)) throw failure;
    run.tokens += answer.tokens;
    size = answer.size ?? size;
    const entryFor = (item: Item, index: number): [string, Verdict | string][] => {
      const verdict = answer.verdicts[index] ?? (failure ? undefined : problem);
      return verdict === undefined ? [] : [[itemKey(item), verdict]];
    };
    const found = Object.fromEntries(items.flatMap(entryFor));
    Object.assign(verdicts, found);
    if (failure instanceof ActionError) return { verdicts, failure };
    if (failure) return { verdicts, failure: new ActionError("refused", messageOf(failure)) };
    // The step's own result holds the last batch.
    if (rest.length === 0) break;
    journal.note({ ...site, path: pathOf(batch++) }, done(found));
    await pass.commit();
  }
  return { verdicts };
}
