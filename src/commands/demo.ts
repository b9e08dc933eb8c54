import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { z } from "zod";
import { createApp } from "../app.js";
import { Refusal } from "../common/errors.js";
import { count, quote } from "../common/words.js";
import { loadConfig } from "../config.js";
import { packagePath } from "../package-files.js";
import { createApi } from "../surfaces/terminal/api.js";
import { playStory, type Stage } from "../surfaces/terminal/story.js";
import type { Terminal } from "../surfaces/terminal/terminal.js";
import { arriveBefore, copyMail, mailNames } from "./scratch-mail.js";

const SAMPLE = { mail: packagePath("fixtures/mail"), address: "you@example.com" };

export interface DemoOptions {
  mail?: string;
  address?: string;
}

interface DemoMail {
  mail: string;
  address: string | undefined;
}

async function playIn(
  scratch: string,
  { mail, address }: DemoMail,
  terminal: Terminal,
  stop: AbortSignal,
): Promise<void> {
  const inbox = join(scratch, "mail");
  await mkdir(inbox);
  let skippedMs = 0;
  const now = (): number => Date.now() + skippedMs;
  let newest: string[] = [];

  async function deliver(folder: string, prefix: string): Promise<number> {
    const names = await mailNames(folder);
    const unreadable = await copyMail(folder, names, inbox, prefix);
    for (const name of unreadable) terminal.warn(`${join(folder, name)} cannot be read, so I left it out.`);
    newest = names.filter((name) => !unreadable.includes(name)).map((name) => `${prefix}${name}`);
    await arriveBefore(inbox, newest, now());
    return newest.length;
  }

  const copied = await deliver(mail, "");
  if (copied === 0) throw new Refusal("invalid", `There are no .eml files at the top of ${mail}. Check --mail.`);
  terminal.print(`This demo uses a scratch copy of ${count(copied, "mail")}. It touches no account and keeps nothing.`);

  // These are all of its settings: with the scratch folder as its home, it never sees the person's own or their .env.
  const env = { ERRAND_DATA_DIR: join(scratch, "data"), ERRAND_MAIL_DIR: inbox, ERRAND_MAIL_ADDRESS: address };
  const app = await createApp(loadConfig(env, scratch), { now, log: pino({ level: "error" }, process.stderr) });
  const stage: Stage = {
    api: createApi({ url: "http://localhost", token: app.apiToken, fetch: (request) => app.fetch(request) }),
    stop,
    drain: () => app.drain(),
    deliverLaterMail: () => deliver(join(mail, "later"), "later-"),
    async skipTo(instant) {
      skippedMs = Math.max(skippedMs, instant - Date.now());
      // Otherwise a weekend's skip would leave this mail outside the first run's 24 hours.
      const present = new Set(await mailNames(inbox));
      const waiting = newest.filter((name) => present.has(name));
      await arriveBefore(inbox, waiting, now());
    },
  };
  try {
    await playStory(stage, terminal);
  } finally {
    await app.stop();
  }
}

export async function demo(terminal: Terminal, { mail, address }: DemoOptions, stop: AbortSignal): Promise<void> {
  if (address !== undefined && !z.email().safeParse(address).success) {
    throw new Refusal("invalid", `--address takes a mail address, and ${quote(address)} is not one.`);
  }
  const source = mail === undefined ? { ...SAMPLE, ...(address && { address }) } : { mail, address };
  const scratch = await mkdtemp(join(tmpdir(), "errand-demo-"));
  stop.addEventListener("abort", () => terminal.close());
  try {
    await playIn(scratch, source, terminal, stop);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
