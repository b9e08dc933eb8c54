import { expect, test } from "vitest";
import { team } from "../../waiting/team.js";

test("a row that is added or edited past a limit is reported", async () => {
  const o = await team();
  const sheet = o.google.files.addSpreadsheet("Cash", [
    ["Month", "Runway"],
    ["Jan", "10"],
  ]);
  await o.turnOn("Warn me if Runway in the Cash sheet falls under 9");
  await o.until("11:00");
  o.google.files.editRows(sheet, (grid) => grid.push(["Feb", "8"]));
  await o.until("12:00");
  expect(o.lastTo(o.ana).text).toContain("Feb");
  o.google.files.editRows(sheet, (grid) => grid.splice(1, 1, ["Jan", "7"]));
  await o.until("13:00");
  expect(o.lastTo(o.ana).text).toContain("Jan");
});
