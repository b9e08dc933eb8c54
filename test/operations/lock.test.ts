import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { backUp } from "../../src/commands/backup.js";
import { restore } from "../../src/commands/restore.js";
import { serve } from "../../src/commands/serve.js";
import { loadConfig } from "../../src/config.js";
import { scratchFolder, screen } from "../cli/screen.js";

test("a served folder refuses a restore and a second service, until its process is killed", {
  timeout: 120_000,
}, async () => {
  const folder = scratchFolder();
  const env = { ERRAND_DATA_DIR: join(folder, "data"), ERRAND_PORT: "0", ERRAND_LOG_LEVEL: "silent" };
  const cli = ["--import", import.meta.resolve("tsx"), join(process.cwd(), "src/cli.ts")];
  const service = spawn(process.execPath, [...cli, "serve"], { env, cwd: folder });
  onTestFinished(() => void service.kill("SIGKILL"));
  await once(service.stdout, "data");

  const [config, file, { terminal, seen }] = [loadConfig(env, folder), join(folder, "backup.db"), screen()];
  backUp(config, terminal, file);
  await expect(restore(config, terminal, file)).rejects.toThrow("Stop it first");
  await expect(serve(config, terminal, AbortSignal.abort())).rejects.toThrow("Stop it first");
  rmSync(join(config.dataDir, "lock"));
  await expect(restore(config, terminal, file)).rejects.toThrow("Stop it first");
  await expect(serve(config, terminal, AbortSignal.abort())).rejects.toThrow("Stop it first");

  service.kill("SIGKILL");
  await once(service, "exit");
  await restore(config, terminal, file);
  await serve(config, terminal, AbortSignal.abort());
  expect(seen.out).toMatch(/To get back in.*api-token.*Errand is running at/s);
});
