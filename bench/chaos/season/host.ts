import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { type App, createApp } from "../../../src/app.js";
import { createToken } from "../../../src/assistant/people/credentials.js";
import { signIn } from "../../../src/assistant/people/people.js";
import { backUp } from "../../../src/commands/backup.js";
import { restore } from "../../../src/commands/restore.js";
import { ActionError } from "../../../src/common/errors.js";
import { type Config, loadConfig } from "../../../src/config.js";
import { applyRetention } from "../../../src/engine/retention.js";
import type { Seat, World } from "./world.js";

const UNHEARD = { print(): void {} };

export interface Reply<Body> {
  status: number;
  body: Body;
}

/** The machine that Errand runs on, with default settings. */
export class Host {
  /** What Errand logged as an error, other than a service's failure. */
  readonly errors: string[] = [];
  private readonly folder = mkdtempSync(join(tmpdir(), "errand-season-"));
  private readonly backup = join(this.folder, "backup");
  private readonly config: Config;
  private app: App | undefined;

  constructor(private readonly world: World) {
    const dataDir = join(this.folder, "data");
    this.config = loadConfig({ ...world.env, ERRAND_DATA_DIR: dataDir, ERRAND_PORT: "0" }, this.folder);
  }

  get isUp(): boolean {
    return this.app !== undefined;
  }

  private get running(): App {
    if (!this.app) throw new Error("Errand is not running.");
    return this.app;
  }

  async start(): Promise<void> {
    const { clock, slack } = this.world;
    const write = (line: string): void => {
      const { msg, err } = JSON.parse(line);
      if (err?.type !== ActionError.name) this.errors.push(`${msg}: ${err?.message}`);
    };
    const log = pino({ level: "error" }, { write });
    this.app = await createApp(this.config, { now: clock.errandNow, steady: clock.now, sleep: clock.sleep, log });
    await this.app.start({ byHand: true });
    await slack.connected();
  }

  async stop(): Promise<void> {
    await this.app?.stop();
    this.app = undefined;
  }

  drain(): Promise<void> {
    return this.running.drain();
  }

  cleanUp(): Promise<void> {
    return applyRetention(this.running.store);
  }

  async backUp(): Promise<void> {
    await backUp(this.config, UNHEARD, this.backup);
  }

  async restore(): Promise<void> {
    await this.stop();
    await restore(this.config, UNHEARD, this.backup);
    await this.start();
  }

  async tokenFor({ user: { id, name, email = null }, member }: Seat): Promise<string> {
    const { context, store } = this.running;
    const person = await signIn(context, { slackId: id, name, email, timezone: member.zone });
    return (await store.tx((tx) => createToken(tx, person, `since ${tx.now}`))).token;
  }

  async request<Body>(token: string, call: string, body?: unknown, more: object = {}): Promise<Reply<Body>> {
    const [method, path = ""] = call.split(" ");
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", ...more };
    const request = new Request(new URL(path, "http://127.0.0.1"), { method, headers, body: JSON.stringify(body) });
    const response = await this.running.fetch(request);
    return { status: response.status, body: (await response.json()) as Body };
  }

  async close(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
