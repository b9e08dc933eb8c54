import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { createApp } from "../../src/app.js";
import { DAY } from "../../src/common/duration.js";
import { loadConfig } from "../../src/config.js";

/** Errand in this process, with an empty database and a clock that is turned by hand. */
export async function startEngine(env: Record<string, string> = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), "errand-learning-"));
  let time = Date.parse("2027-01-04T08:00:00Z");
  const config = loadConfig({ ERRAND_DATA_DIR: dataDir, ERRAND_PORT: "0", ...env }, dataDir);
  const app = await createApp(config, { now: () => time, log: pino({ level: "error" }) });
  const { url } = await app.start({ byHand: true });
  return {
    app,
    async call(method: string, path: string, body?: object) {
      const headers = { authorization: `Bearer ${app.apiToken}`, "content-type": "application/json" };
      const response = await app.fetch(
        new Request(`${url}/api/${path}`, { method, headers, body: JSON.stringify(body) }),
      );
      if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
      return response.json();
    },
    now: () => time,
    nextDay() {
      time += DAY;
    },
    async stop() {
      await app.stop();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
