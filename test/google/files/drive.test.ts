import { expect, test } from "vitest";
import { driveFolderFinder } from "../../../src/integrations/google/drive/finders.js";
import { uploadFile } from "../../../src/integrations/google/drive/upload.js";
import { fakeCall } from "../../support/call.js";
import { setUpFiles } from "./setup.js";

test("a folder is found by name, path, id or link, and namesakes are told apart", async () => {
  const { files, account } = await setUpFiles();
  const receipts = files.addFolder("Receipts", { folder: files.addFolder("Accounts", { sharedDrive: true }) });
  files.addFolder("Receipts");
  const odd = files.addFolder("Pat's \\ 2026/27");
  const find = (name: string) => driveFolderFinder.search(name, account, fakeCall());
  for (const name of ["accounts / RECEIPTS", receipts.id, `${receipts.url}?usp=sharing`]) {
    expect(await find(name)).toEqual([{ id: receipts.id, label: "Receipts" }]);
  }
  expect((await find("receipts")).map(({ label }) => label)).toEqual(["My Drive/Receipts", "Accounts/Receipts"]);
  expect(await find("pat's \\ 2026/27")).toMatchObject([{ id: odd.id }]);
  expect(await find("Rec")).toEqual([]);
  await expect(find(files.addFile("a.pdf").url)).rejects.toThrow("“a.pdf” is not a Drive folder.");
});

test("an upload whose reply was lost is not made twice", async () => {
  const { google, files, account } = await setUpFiles();
  const folder = files.addFolder("Scans");
  const content = Buffer.from([0, 255, 13, 10, 200]);
  const upload = () =>
    uploadFile(account, {
      folderId: folder.id,
      name: "é.pdf",
      mimeType: "application/pdf",
      content,
      key: "k",
      signal: undefined,
    });
  google.failNext("drive.files.create", "drop-reply");
  await expect(upload()).rejects.toMatchObject({ code: "uncertain" });
  const { id } = await upload();
  expect(files.inFolder(folder)).toMatchObject([{ id, name: "é.pdf", content }]);
});

test("finding files reads every page, and says when it stops short", async () => {
  const { files, run } = await setUpFiles();
  files.pageSize = 2;
  const folder = files.addFolder("Scans");
  for (const day of [1, 2, 3, 4, 5]) files.addFile(`Scan ${day}`, { folder, content: `day${day}` });
  files.addFile("Scan 0", { folder, createdAt: 0 });
  expect(await run("drive.find_files", { folder: "scans", since: "24h" })).toMatchObject({ count: 5, more: false });
  expect(await run("drive.find_files", { name: "scan", max_results: 3 })).toMatchObject({ count: 3, more: true });
  expect(await run("drive.find_files", { text: "day2" })).toMatchObject({ items: [{ title: "Scan 2" }] });
  await expect(run("drive.find_files", { since: "week 1" })).rejects.toThrow("length of time");
});

test("a folder that exists is used again", async () => {
  const { run } = await setUpFiles();
  expect(await run("drive.create_folder", { name: "Q1" })).toEqual(await run("drive.create_folder", { name: "Q1" }));
});

test("the end of a long document is read", async () => {
  const { files, run } = await setUpFiles();
  files.addDocument("Handbook", `${"A rule. ".repeat(20_000)}Refunds take a week.`);
  const { text, more } = await run("docs.read_document", { document: "Handbook" });
  expect([text.slice(-20), more]).toEqual(["Refunds take a week.", false]);
});

test("documents are created, added to, and read with their tables and tabs", async () => {
  const { files, run } = await setUpFiles();
  await run("docs.create_document", { title: "Notes", text: "Café" });
  await run("docs.append_text", { document: "notes", text: "Later" });
  expect(await run("docs.read_document", { document: "Notes" })).toMatchObject({ text: "Café\nLater", more: false });
  const { url } = files.addDocument("FAQ", { Prices: ["Plans", [["Basic", "$5"]]], Hours: ["9 to 5"] });
  expect((await run("docs.read_document", { document: url })).text).toBe(
    "# Prices\nPlans\nBasic | $5\n\n# Hours\n9 to 5",
  );
  expect(await run("docs.read_document", { document: url, max_characters: 5 })).toMatchObject({
    text: "# Pr…",
    more: true,
  });
});
