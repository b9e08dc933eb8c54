import { expect, test } from "vitest";
import { rowChanges } from "../../../src/integrations/google/sheets/row-changes.js";
import { toItem } from "../../../src/workflow/item.js";
import { fakePerson } from "../../support/call.js";
import { admin } from "../setup.js";
import { setUpFiles } from "./setup.js";

const rows = (...lines: string[]) => lines.map((line) => line.split(","));

test("rows are read past a title, blank rows and faulty headers, from a named or linked tab", async () => {
  const { files, run } = await setUpFiles();
  const { url } = files.addSpreadsheet("Plan", {
    Empty: [],
    "Pat's": rows("Q1 plan", "", "Name,,Name", "a,b,c", "", "d"),
  });
  const items = [
    { row: 4, values: { Name: "a", "Column B": "b", "Name (C)": "c" } },
    { row: 6, values: { Name: "d", "Column B": "" } },
  ];
  expect(await run("sheets.read_rows", { spreadsheet: `${url}/edit#gid=100` })).toMatchObject({ items });
  expect(await run("sheets.read_rows", { spreadsheet: "plan", tab: "PAT'S" })).toMatchObject({ items });
  expect(await run("sheets.read_rows", { spreadsheet: "plan" })).toMatchObject({ count: 0 });
  await expect(run("sheets.read_rows", { spreadsheet: "plan", tab: "Q2" })).rejects.toThrow(
    "“Plan” has no tab “Q2”. Choose Empty or Pat's.",
  );
});

test("a row goes under its headers, and a value with no column is refused", async () => {
  const { files, run } = await setUpFiles();
  const sheet = files.addSpreadsheet("Log", rows("Mail log", ",Subject,From,When"));
  const item = toItem({ title: "=1+1", sender: "pat@example.com", received_at: "2026-03-02T08:00:00Z" });
  await run(
    "sheets.append_row",
    { spreadsheet: "Log" },
    { item, owner: fakePerson({ ...admin, timezone: "Asia/Tokyo" }) },
  );
  expect(await run("sheets.append_row", { spreadsheet: "Log", values: { from: 7 } })).toMatchObject({ row: 4 });
  await expect(run("sheets.append_row", { spreadsheet: "Log", values: { Cost: 1 } })).rejects.toThrow(
    "no column “Cost”",
  );
  expect(files.rows(sheet).slice(2)).toEqual([
    ["", "=1+1", "pat@example.com", "2026-03-02 17:00"],
    ["", "", 7, ""],
  ]);
});

test("an empty tab gets headers, and cells are set and cleared only within their range", async () => {
  const { files, run } = await setUpFiles();
  const sheet = files.addSpreadsheet("New");
  const spreadsheet = sheet.url;
  await run("sheets.append_row", { spreadsheet, values: { A: 1, B: 2 } });
  await run("sheets.update_cells", { spreadsheet, range: "b2:b3", values: ["x", "y"] });
  await run("sheets.clear_cells", { spreadsheet, range: "A2:A" });
  await expect(run("sheets.update_cells", { spreadsheet, range: "A1:B1", values: [1, 2, 3] })).rejects.toThrow(
    "do not fit",
  );
  await expect(run("sheets.clear_cells", { spreadsheet, range: "all" })).rejects.toThrow("not a range");
  expect(files.rows(sheet)).toEqual(rows("A,B", ",x", ",y"));
});

test.each([
  ["a sort", rows("c,3,z", "a,1,x", "b,2,y"), []],
  ["an insertion", rows("n,9,q", "a,1,x", "b,2,y", "c,3,z"), ["added 1"]],
  ["a duplicate", rows("a,1,x", "b,2,y", "c,3,z", "a,1,x"), ["added 4"]],
  ["a sort with an edit and a removal", rows("c,4,z", "a,1,x"), ["changed 1", "removed 2"]],
])("%s is seen for what it is", (_name, after, expected) => {
  expect(rowChanges(rows("a,1,x", "b,2,y", "c,3,z"), after).map(({ type, row }) => `${type} ${row}`)).toEqual(expected);
});

test("a period's rows are found below any number of older ones", async () => {
  const { files, run } = await setUpFiles();
  const old = Array.from({ length: 600 }, () => ["2025-01-05", "1"]);
  files.addSpreadsheet("Costs", [["Date", "Amount"], ...old, ["2026-02-10", "7"], ["2026-02-11", "8"]]);
  const read = (input = {}) => run("sheets.read_rows", { spreadsheet: "Costs", period: "month", ...input });
  expect(await read()).toMatchObject({ count: 2, more: false });
  expect(await read({ max_results: 1 })).toMatchObject({ count: 1, more: true });
  expect(await read({ last_row: true, period: "quarter" })).toMatchObject({ count: 0 });
});

test("the last row is the bottom one, below any number of others", async () => {
  const { files, run } = await setUpFiles();
  files.addSpreadsheet("Costs", [["Amount"], ...Array.from({ length: 600 }, () => ["1"]), ["7"], [""]]);
  expect(await run("sheets.read_rows", { spreadsheet: "Costs", last_row: true })).toMatchObject({
    items: [{ values: { Amount: "7" } }],
    more: false,
  });
});
