import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { Room } from "../../src/common/room.js";
import { MB } from "../../src/common/size.js";
import { Worker } from "../../src/engine/worker.js";
import { leaseRun } from "../../src/store/runs/leases.js";
import { type Errand, startErrand } from "../support/harness.js";
import { again, approval, is, loop, ref, reread, set, template } from "../support/steps.js";

const range = (length: number) => Array.from({ length }, (_, index) => index);
const payload = { big: "x".repeat(900_000), list: range(100) };
const BIG = "{{trigger.payload.big}}";
const LIST = "trigger.payload.list";

/** With this heap, a run may hold 16 MB and a step 4 MB. */
async function runAll(errand: Errand, payloads: unknown[]) {
  const ids = [];
  for (const each of payloads) ids.push((await errand.post("/api/workflows/test/run", { payload: each })).run_id);
  await new Worker(errand.app.context, { leaseMs: DAY, concurrency: 16, heapBytes: 64 * MB, onFree() {} }).drain();
  return Promise.all(ids.map((id) => reread(errand, { id })));
}

const doubling = range(40).map((n) => {
  const earlier = n === 0 ? "seed" : ref(`s${n - 1}`);
  return set(`s${n}`, { a: earlier, b: earlier });
});
const never = (id: string) => ({ id, if: is("index", "lt", 0), then: range(20).map((n) => set(`${id}_${n}`)) });

test.each<[string, object[], string]>([
  [
    "a loop that quotes a large field",
    [loop("each", LIST, set("a", { text: template(BIG) }))],
    "limit of 16 MB of data",
  ],
  ["a chain that doubles", doubling, "limit of 4 MB"],
  ["many references", [set("a", { all: range(2000).map(() => ref("trigger.payload")) })], "limit of 4 MB"],
  ["many templates", [set("a", Object.fromEntries(range(500).map((n) => [`t${n}`, template(BIG)])))], "limit of 16 MB"],
  [
    "merged lists",
    [{ id: "m", action: "data.merge_lists", params: { lists: range(20).map(() => [ref("trigger.payload")]) } }],
    "limit of 4 MB",
  ],
  ["nested loops with no data", [loop("outer", LIST, loop("inner", LIST, never("c")))], "limit of 16 MB of data"],
  ["questions", [loop("each", LIST, approval("ok", template(BIG)))], "limit of 16 MB of data"],
  [
    "a comparison",
    [
      {
        id: "c",
        if: is(
          LIST,
          "eq",
          range(2000).map(() => ref("trigger.payload")),
        ),
        then: [],
      },
    ],
    "up to 32 MB",
  ],
])("%s fails at a stated limit", async (_name, steps, words) => {
  const errand = await startErrand();
  await errand.install({ steps });
  expect(await runAll(errand, [payload])).toMatchObject([{ status: "failed", error: expect.stringContaining(words) }]);
});

test("runs that do not fit in memory together take turns, and all finish with their true values", async () => {
  const errand = await startErrand();
  const check = { id: "c", if: is("b.text", "ends_with", "x!"), then: [set("whole")] };
  await errand.install({ steps: [set("a", { text: template(`${BIG}!`) }), set("b", { text: ref("a.text") }), check] });
  const runs = await runAll(
    errand,
    range(6).map(() => payload),
  );
  expect(runs.map(({ steps }) => steps.at(-1).status)).toEqual(range(6).map(() => "success"));
});

test("a room lets one tenant past its capacity, and the next when that one leaves", async () => {
  const room = new Room(10);
  const [a, b, c] = range(3).map(() => room.tenant());
  expect([a.tryGrow(8), b.tryGrow(50), c.tryGrow(3), c.tryGrow(2), a.tryGrow(9)]).toEqual([
    true,
    true,
    false,
    true,
    false,
  ]);
  const waiting = a.grow(99);
  b.leave();
  await waiting;
  expect(c.tryGrow(3)).toBe(false);
});

test("a large run's steps, and large questions, come a page at a time with none left out", async () => {
  const errand = await startErrand();
  const wide = range(15).map(() => "y".repeat(3900));
  await errand.install({ steps: [loop("each", LIST, set("a", { wide }), approval("ok", ref("trigger.payload.big")))] });
  const first = await errand.run({ big: "x".repeat(200_000), list: range(50) });
  const second = await errand.get(`/api/runs/${first.id}?from=${first.next_from}`);
  expect(second.next_from).toBeUndefined();
  expect(new Set([...first.steps, ...second.steps].map(({ path }) => path)).size).toBe(101);
  const some = await errand.get("/api/gates");
  const rest = await errand.get(`/api/gates?cursor=${some.next_cursor}`);
  expect([some.items.length, rest.items.length, rest.next_cursor]).toEqual([42, 8, null]);
});

/** What a process leaves behind when it dies after claiming a run, and after starting it alone if it was a suspect. */
async function crash(errand: Errand, id: string, started: boolean) {
  await errand.app.store.tx(async (tx) => {
    const run = await leaseRun(tx, id, MINUTE);
    if (started && run && run.crashes >= 2) await tx.db.update(tx.tables.runs).set({ crashes: run.crashes + 1 });
  });
  errand.clock.advance(2 * MINUTE);
}

test("a run that keeps killing its process is set aside, its owner is told, and it can be retried", async () => {
  const errand = await startErrand();
  const { webhook } = await errand.install({ trigger: { type: "webhook" }, steps: [set("a")] });
  const { body } = await errand.request("POST", webhook.url, { n: 1 }, { authorization: `Bearer ${webhook.token}` });
  for (const _ of range(5)) await crash(errand, body.run_id, true);
  await errand.drain();
  const run = await reread(errand, { id: body.run_id });
  expect(run).toMatchObject({ status: "failed", steps: [] });
  expect(JSON.stringify(await errand.chat("help"))).toContain("so I set it aside");
  expect((await again(errand, run, "retry")).status).toBe("success");
});

test("a run that only waited its turn during another's crashes goes on", async () => {
  const errand = await startErrand();
  await errand.install({ steps: [set("a")] });
  const { run_id: id } = await errand.post("/api/workflows/test/run", {});
  for (const _ of range(9)) await crash(errand, id, false);
  await errand.drain();
  expect((await reread(errand, { id })).status).toBe("success");
});
