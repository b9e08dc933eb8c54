import { copyFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lockDataFolder, whileStopped } from "../../src/commands/data-folder.js";
import { loadConfig } from "../../src/config.js";
import { openStore } from "../../src/store/database/sqlite.js";
import { DATA_FILES } from "../../src/wiring/data-folder.js";
import { SECRET_KEY, scratchFolder } from "../support/harness.js";

function folder() {
  const dataDir = scratchFolder();
  const open = () => {
    const store = openStore({ file: join(dataDir, DATA_FILES.database), secretKey: SECRET_KEY });
    onTestFinished(store.close);
    return store;
  };
  return { config: loadConfig({ ERRAND_DATA_DIR: dataDir }, dataDir), lock: join(dataDir, DATA_FILES.lock), open };
}

test.each<[string, (lock: string) => void]>([
  ["deleted", rmSync],
  [
    "deleted and made again",
    (lock) => {
      rmSync(lock);
      writeFileSync(lock, "");
    },
  ],
  [
    "replaced by a copy",
    (lock) => {
      copyFileSync(lock, `${lock}.copy`);
      renameSync(`${lock}.copy`, lock);
    },
  ],
])("a lock file that is %s admits nobody until the service has stopped", async (_how, meddle) => {
  const { config, lock, open } = folder();
  const unlock = lockDataFolder(config);
  const store = open();
  meddle(lock);
  for (let attempt = 0; attempt < 2; attempt++) expect(() => lockDataFolder(config)).toThrow("already running");
  await expect(whileStopped(config, () => "restored")).rejects.toThrow("already running");
  await store.close();
  unlock();
  expect(await whileStopped(config, () => "restored")).toBe("restored");
});

test("a backup that has the database open does not keep the service from starting again, once", () => {
  const { config, open } = folder();
  lockDataFolder(config)();
  open();
  onTestFinished(lockDataFolder(config));
  expect(() => lockDataFolder(config)).toThrow("already running");
});
