import { expect, onTestFinished, test, vi } from "vitest";
import { MB } from "../../src/common/size.js";
import { rejoin, setApart } from "../../src/store/database/large-values.js";
import type { Store } from "../../src/store/store.js";
import { type Guarded, guard, unguard } from "../../src/store/vault.js";
import { SECRET_KEY } from "../support/harness.js";
import { scratchStore } from "../support/postgres.js";

const page = "x".repeat(MB);
const book = (pages: number) => ({ token: "hidden", pages: Array.from({ length: pages }, () => page) });

const save = async (store: Store, pages: number) =>
  (await store.tx((tx) => setApart(tx, "run", guard(tx.vault, book(pages))))) as Guarded;
const read = (store: Store, stored: Guarded) => store.tx((tx) => rejoin(tx, "run", stored));

test("a large value is remembered without being opened, and keeps its size when it is saved again", async () => {
  const store = await scratchStore(SECRET_KEY);
  const stored = await save(store, 2);
  const open = vi.spyOn(store.vault, "open");
  onTestFinished(() => open.mockRestore());
  const whole = await read(store, stored);
  expect(await read(store, stored)).toBe(whole);
  expect(open).not.toHaveBeenCalled();
  expect(unguard(store.vault, whole)).toEqual(book(2));
  expect(await store.tx((tx) => setApart(tx, "retry", whole))).toEqual(stored);
});

test("one that is small only while compressed is not remembered, even if its size was never stored", async () => {
  const store = await scratchStore(SECRET_KEY);
  const stored = await save(store, 65);
  for (const row of [stored, { shown: stored.shown, apart: stored.apart as string }]) {
    const whole = await read(store, row);
    expect(whole?.sealed?.length).toBeLessThan(MB);
    expect((await read(store, row)) === whole).toBe(false);
  }
});
