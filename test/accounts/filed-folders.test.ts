import { expect, test } from "vitest";
import { filedFolders, noteFiledFolder } from "../../src/store/connections/filed-folders.js";
import { FIRST_ADMIN_ID } from "../../src/store/people/users.js";
import { startErrand } from "../support/harness.js";

test("each mailbox keeps its own folders, each once", async () => {
  const { store } = (await startErrand()).app.context;
  for (const path of ["Bills", "Travel", "Bills"])
    await store.tx((tx) => noteFiledFolder(tx, FIRST_ADMIN_ID, "work", path));
  expect(await store.read((tx) => filedFolders(tx, "work"))).toEqual(["Bills", "Travel"]);
  expect(await store.read((tx) => filedFolders(tx, "home"))).toEqual([]);
});
