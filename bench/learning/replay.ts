import { startEngine } from "./engine.js";
import { type Entry, OPTIONS } from "./stream.js";

const ITEMS_A_DAY = 50;

const WORKFLOW = {
  workflow_id: "sorting",
  name: "Sorting",
  trigger: { type: "manual" },
  steps: [
    { id: "sort", action: "llm_classify", input_from: "trigger.payload.items", categories: ["ambiguous", "other"] },
    { id: "ask", action: "interrupt", category: "ambiguous", options: OPTIONS.map((id) => ({ id, label: id })) },
  ],
};

export interface Result extends Entry {
  asked: boolean;
  wrong: boolean;
}

/** One run a day, through the HTTP API. The person answers each open question, then presses Wrong on each mistake. */
export async function replay(entries: Entry[]): Promise<Result[]> {
  const { app, call, nextDay, stop } = await startEngine();

  async function day(batch: Entry[]): Promise<Result[]> {
    const results = new Map(batch.map((entry) => [entry.item.id, { ...entry, asked: false, wrong: false }]));
    const resultFor = (id: string) => results.get(id) as Result;
    const { run_id } = await call("POST", "workflows/sorting/run", {
      payload: { items: batch.map(({ item }) => item) },
    });
    await app.drain();
    for (;;) {
      const [gate] = (await call("GET", "gates?status=pending&limit=1")).items;
      if (!gate) break;
      resultFor(gate.item.id).asked = true;
      await call("POST", `gates/${gate.id}/decision`, { option: resultFor(gate.item.id).right });
    }
    await app.drain();
    const { items } = await call("GET", `runs/${run_id}/items?limit=500`);
    if (items.length !== batch.length) throw new Error(`Only ${items.length} of ${batch.length} items were handled.`);
    for (const { id, item_id, done } of items) {
      const result = resultFor(item_id);
      result.wrong = done !== `marked “${result.right}”`;
      if (result.wrong) await call("POST", `items/${id}/wrong`, { option: result.right });
    }
    await app.drain();
    nextDay();
    return [...results.values()];
  }

  try {
    await call("PUT", "workflows/sorting", WORKFLOW);
    await call("POST", "workflows/sorting/activate");
    const results: Result[] = [];
    for (let start = 0; start < entries.length; start += ITEMS_A_DAY) {
      results.push(...(await day(entries.slice(start, start + ITEMS_A_DAY))));
    }
    return results;
  } finally {
    await stop();
  }
}
