import { expect, test } from "vitest";
import type { Json } from "../../src/common/json.js";
import { readPath } from "../../src/workflow/values/values.js";

test.each<[Json, string, Json | undefined]>([
  [{ values: { Status: "Open" } }, "it.values.status", "Open"],
  [{ orderId: 7 }, 'it["order id"]', 7],
  [{ Status: 1, status: 2 }, "it.status", 2],
  [{ "Due date": 1, due_date: 2 }, "it.duedate", undefined],
  [{}, "it.Constructor", undefined],
  [{ apiKey: "k" }, "it.api_key", "k"],
  [{ token: "k" }, "it.to-ken", undefined],
  [{ pass_word: "k" }, "it.password", undefined],
])("%j at %s", (value, path, expected) => {
  expect(readPath(path, () => value)).toBe(expected);
});
