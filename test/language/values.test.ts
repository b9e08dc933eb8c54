import { expect, it } from "vitest";
import type { Json } from "../../src/common/json.js";
import { tokenize } from "../../src/language/tokens.js";
import { readerOf } from "../../src/language/values/index.js";
import { listOf } from "../../src/language/values/lists.js";
import type { ValueType } from "../../src/workflow/catalog/wording.js";

it.each<[ValueType, string, Json | undefined]>([
  ["number", "$1,200", 1200],
  ["number", "5k", 5000],
  ["number", "three", 3],
  ["number", "many", undefined],
  ["minutes", "half an hour", 30],
  ["minutes", "2h", 120],
  ["minutes", "a couple of days", 2880],
  ["days", "two weeks", 14],
  ["day", "next Friday", "friday"],
  ["day", "the following day", "tomorrow"],
  ["moment", "tomorrow at 9.30am", "tomorrow 9:30am"],
  ["quote", "“Q3 plan”", "Q3 plan"],
  ["words", "water the plants, please", "water the plants"],
  ["name", "Board Notes every day", "Board Notes"],
  ["name", "the", undefined],
  ["proper", "receipts", undefined],
  ["address", "Dana (<mailto:dana@example.com|dana@example.com>)", "dana@example.com"],
  ["address", "example.com", undefined],
  ["sender", "@example.com", "example.com"],
  ["who", "my boss, dana@example.com", "dana@example.com"],
  ["person", "<@U1>", "<@U1>"],
  ["channel", "<#C1|ops>", "#ops"],
  ["emoji", ":eyes:", ":eyes:"],
  ["link", "example.com", "https://example.com"],
  ["repository", "https://github.com/example-org/web", "example-org/web"],
  ["range", "A1:C9", "A1:C9"],
])("the %s in “%s” is %j", (type, text, expected) => {
  expect(readerOf(type, text)(tokenize(text), 0)[0]?.value).toEqual(expected);
});

it("reads the longest list first, and each shorter one after it", () => {
  const text = "#ops #eng, and #sales or me";
  expect(listOf(readerOf("channel", text))(tokenize(text), 0).map(({ value }) => value)).toEqual([
    ["#ops", "#eng", "#sales"],
    ["#ops", "#eng"],
    ["#ops"],
  ]);
});
