import { expect, test } from "vitest";
import { startWatching } from "./setup.js";

const rows = (...lines: string[]) => lines.map((line) => line.split(","));
const TASKS = rows("Task,Owner,Status", "Venue,Ana,Open", "Food,Ben,Late", "Band,Cy,Done");
const appending = (values: string[]) => ({
  action: "sheets.append_row",
  auto: true,
  params: { spreadsheet: "Plan", values },
});

test("one event says which rows changed, and an idle sheet is not read", async () => {
  const { google, files, watch, poll, texts } = await startWatching();
  const sheet = files.addSpreadsheet("Plan", TASKS);
  await watch("sheets.changed", { spreadsheet: "plan" });
  await poll();
  expect(google.calls.filter((name) => name === "sheets.values.batchGet")).toHaveLength(1);

  files.editRows(sheet, (grid) => grid.splice(1, 3, ...rows("Bus,Di,New", "Band,Cy,Done", "Venue,Ana,Booked")));
  expect(await poll()).toMatchObject([
    {
      title: "Plan: 1 row added, 1 row changed and 1 row removed",
      text: "Row 2 added: Task: Bus, Owner: Di, Status: New\nRow 4 (Venue) changed: Status “Open” → “Booked”\nRow 3 removed: Task: Food, Owner: Ben, Status: Late",
      changed_by: "Pat",
      changed: [{ row: 4, cells: [{ column: "Status", old: "Open", new: "Booked" }] }],
    },
  ]);
  files.editRows(sheet, (grid) => grid.map((row, index) => row.splice(1, 0, index ? "" : "Due")));
  expect(await texts()).toEqual(["Row 1 (Task) changed: Due empty → “Due”"]);
});

test("a workflow skips its own row and the total that follows, while a person and another workflow see theirs", async () => {
  const { files, errand, watch, texts, fired } = await startWatching();
  const sheet = files.addSpreadsheet("Plan", { Tasks: [...TASKS, ["Total", "all", "=ROWS()"]] });
  await watch("sheets.changed", { spreadsheet: "Plan" }, undefined, "other");
  await watch("sheets.changed", { spreadsheet: "Plan" }, appending(["Checked", "Errand"]));
  const setStatus = (status: string) => files.editRows(sheet, (grid) => grid[1]?.splice(2, 1, status));
  setStatus("Booked");
  expect(await texts()).toHaveLength(1);
  setStatus("Paid");
  expect(await texts()).toEqual(["Row 2 (Venue) changed: Status “Booked” → “Paid”"]);
  expect(JSON.stringify(await fired("other"))).toContain("added: Task: Checked");
  await errand.restart();
  setStatus("Refunded");
  expect(await texts()).toEqual(["Row 2 (Venue) changed: Status “Paid” → “Refunded”"]);
  await errand.restart();
  expect(await texts()).toEqual([]);
});

test("each form response is one event, and a note, a new time format or the workflow's own row is none", async () => {
  const { files, watch, poll } = await startWatching();
  const sheet = files.addSpreadsheet("Plan", rows("Timestamp,Email Address,Coming?", "9:00,ana@example.com,Yes"));
  await watch("sheets.form_response", { spreadsheet: sheet.url }, appending(["Seen"]));
  files.editRows(sheet, (grid) => grid.push(...rows("9:05,Ben@example.com,No", "9:05,Ben@example.com,No")));
  const response = { sender: "ben@example.com", answers: { "Coming?": "No" } };
  expect(await poll()).toMatchObject([response, response]);
  files.editRows(sheet, (grid) => grid[1]?.push("Called"));
  files.editRows(sheet, (grid) => grid[2]?.splice(0, 1, "9:05 AM"));
  expect(await poll()).toEqual([]);
});

test("a paste of 450 rows reaches a loop whole, and an alert once", async () => {
  const { files, watch, poll, fired } = await startWatching();
  const sheet = files.addSpreadsheet("Plan", TASKS);
  await watch("sheets.changed", { spreadsheet: "Plan" }, undefined, "alert");
  const steps = [{ id: "copy", action: "data.set", params: {} }];
  await watch("sheets.changed", { spreadsheet: "Plan" }, { for_each: "trigger.payload.added", steps });
  files.editRows(sheet, (grid) => grid.push(...Array.from({ length: 450 }, (_, row) => [`Task ${row}`, "Di", "New"])));
  expect((await poll()).map(({ count, more }) => [count, more])).toEqual([
    [200, false],
    [200, false],
    [50, false],
  ]);
  expect(await fired("alert")).toMatchObject([{ title: "Plan: 450 rows added" }]);
});

test("a condition on what changed sees the end of a long cell", async () => {
  const { files, errand } = await startWatching();
  const sheet = files.addSpreadsheet("Plan", TASKS);
  const filter = { left: { $ref: "trigger.payload.text" }, op: "contains", right: "urgent" };
  await errand.install({
    trigger: { type: "event", source: "sheets.changed", params: { spreadsheet: "Plan" }, filter },
    steps: [{ id: "a", action: "data.set", params: { n: 1 } }],
  });
  await errand.drain();
  for (const ending of ["fine", "urgent"]) {
    files.editRows(sheet, (grid) => grid[1]?.splice(2, 1, `${"Notes. ".repeat(100)}${ending}`));
    for (let look = 0; look < 3; look += 1) await errand.pass(600_000);
    expect((await errand.get("/api/runs")).items).toHaveLength(Number(ending === "urgent"));
  }
});

const euros = (holds: number) => ({ shows: `${holds.toLocaleString("de-DE")} €`, holds });
const day = (iso: string, shows: string) => ({ shows, holds: Date.parse(iso) / 86_400_000 + 25_569, isDate: true });

test.each([
  ["removed", "item.values.Amount", "gt", 500],
  ["removed", "item.values.Due", "gt", "2027-04-01"],
  ["changed.1.cells", "item.old", "gt", 2000],
  ["changed.1.cells", "item.new", "lt", { $ref: "item.old" }],
])("a condition on %s goes by what %s held", async (list, path, op, right) => {
  const { files, errand, watch, poll } = await startWatching();
  const sheet = files.addSpreadsheet("Plan", [
    ["Task", "Amount", "Due"],
    ["Food", euros(1200), day("2027-04-03", "3/4/2027")],
    ["Band", euros(1.125), day("2027-03-04", "4/3/2027")],
    ["Venue", euros(2500), day("2027-05-06", "6/5/2027")],
  ]);
  const step = { filter: `trigger.payload.${list}`, where: { left: { $ref: path }, op, right } };
  await watch("sheets.changed", { spreadsheet: "Plan" }, step);
  await errand.restart();
  files.editRows(sheet, (grid) => {
    grid.splice(1, 2);
    grid[1]?.splice(1, 1, euros(900));
    for (const [index, row] of grid.entries()) row.splice(1, 0, index ? "" : "Notes");
  });
  await poll();
  const [{ id }] = (await errand.get("/api/runs")).items;
  expect(await errand.get(`/api/runs/${id}`)).toMatchObject({ status: "success", steps: [{ output: { count: 1 } }] });
});

test.each(["sheets.changed", "sheets.form_response"])("a dry run of %s goes by what the cells hold", async (source) => {
  const { files, errand, watch } = await startWatching();
  files.addSpreadsheet("Plan", [
    ["Task", "Amount"],
    ["Food", euros(1200)],
  ]);
  const left = { $ref: `trigger.payload.${source === "sheets.changed" ? "added.0." : ""}values.Amount` };
  const then = [{ id: "copy", action: "data.set", params: {} }];
  await watch(source, { spreadsheet: "Plan" }, { if: { left, op: "gt", right: 500 }, then });
  const { run_id } = await errand.post("/api/workflows/test/test", {});
  await errand.drain();
  expect(JSON.stringify(await errand.get(`/api/runs/${run_id}`))).toContain('"result":true');
});
