import { randomBytes } from "node:crypto";
import {
  copyFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { createApp } from "../../src/app.js";
import { backUp } from "../../src/commands/backup.js";
import { hold } from "../../src/commands/hold.js";
import { restore } from "../../src/commands/restore.js";
import { loadConfig } from "../../src/config.js";
import { readSecret } from "../../src/store/connections/secrets.js";
import { sealFile, unsealFile } from "../../src/store/database/sealed-file.js";
import { openStore } from "../../src/store/database/sqlite.js";
import { FIRST_ADMIN_ID, getUser } from "../../src/store/people/users.js";
import { createClock, type Errand, SECRET_KEY, START, scratchFolder, startErrand } from "../support/harness.js";

const HOUR = 3_600_000;
const ON_SQLITE = { DATABASE_URL: "", ERRAND_SECRET_KEY: "" };
const OTHER_KEY = "x".repeat(32);
const terminal = { print: () => undefined };
const configOf = (folder: string, env = {}) => loadConfig({ ERRAND_DATA_DIR: folder, ...env }, folder);
const tell = (text: string) => ({ id: "tell", action: "errand.notify_owner", params: { text } });
const said = async (errand: Errand) => (await errand.get("/api/messages")).items.map(({ text }) => text).join("\n");
const secretOf = (errand: Errand) =>
  errand.app.store.tx(async (tx) => readSecret(tx, (await getUser(tx, FIRST_ADMIN_ID)).workspaceId, "signing"));
const withKey = (file: string) => [file, `${file}.key`].map((path) => readFileSync(path, "base64"));

async function backedUp() {
  const errand = await startErrand({ env: ON_SQLITE });
  await errand.put("/api/secrets/signing", { value: "s3cret" });
  await errand.install({
    workflow_id: "hourly",
    trigger: { type: "cron", schedule: "0 * * * *" },
    steps: [tell("Hourly")],
  });
  await errand.install({ workflow_id: "later", steps: [{ id: "pause", wait: "1h" }, tell("After the wait")] });
  await errand.install({
    workflow_id: "asks",
    steps: [{ id: "ok", action: "approval", params: { message: "Go?" } }, tell("Approved")],
  });
  await errand.run(undefined, "later");
  await errand.run({ subject: "Zanzibar" }, "asks");
  const file = join(scratchFolder(), "backup.db");
  backUp(configOf(errand.dataDir), terminal, file);
  return { errand, file };
}

function releasedBackup() {
  const file = join(scratchFolder(), "backup.db");
  for (const end of ["", ".key"]) copyFileSync(`fixtures/backups/0.1.0.db${end}`, file + end);
  return file;
}

test("a backup made while running restores elsewhere with its key, and nothing goes on by itself", async () => {
  const { file } = await backedUp();
  expect(readFileSync(file, "latin1")).not.toMatch(/Zanzibar|Hourly|SQLite|workflows/);
  const folder = scratchFolder();
  await restore(configOf(folder), terminal, file);

  const errand = await startErrand({ env: { ...ON_SQLITE, ERRAND_DATA_DIR: folder } });
  await errand.pass(3 * HOUR);
  const { items: workflows } = await errand.get("/api/workflows");
  expect(workflows.map(({ status }) => status)).toEqual(["paused", "paused", "paused"]);
  expect(await said(errand)).toMatch(/I turned off your 3 workflows.*the 1 open question/);
  expect(await said(errand)).not.toMatch(/Hourly|After the wait/);
  expect(await secretOf(errand)).toBe("s3cret");

  await errand.decide((await errand.gates())[0], "approve");
  expect(await said(errand)).toContain("Approved");
  await errand.post("/api/workflows/hourly/activate");
  await errand.restart();
  expect((await errand.get("/api/workflows/hourly")).status).toBe("active");
});

test("a backup made by 0.1.0 restores, and the next backup can take its place", async () => {
  const [file, folder] = [releasedBackup(), scratchFolder()];
  const before = withKey(file);
  await restore(configOf(folder), terminal, file);
  expect(withKey(file)).toEqual(before);
  const errand = await startErrand({ env: { ...ON_SQLITE, ERRAND_DATA_DIR: folder } });
  expect(await secretOf(errand)).toBe("s3cret");
  expect((await errand.get("/api/workflows/asks")).status).toBe("paused");
  expect((await errand.get("/api/tokens")).items).toEqual([]);
  await errand.decide((await errand.gates())[0], "approve");
  expect(await said(errand)).toContain("Approved");

  expect(readFileSync(file, "latin1")).toContain("Zanzibar");
  backUp(configOf(folder), terminal, file);
  expect(readFileSync(file, "latin1")).not.toContain("Zanzibar");
});

test("a file of several pieces is sealed and opened whole", () => {
  const folder = scratchFolder();
  const [plain, sealed, opened] = [join(folder, "plain"), join(folder, "sealed"), join(folder, "opened")];
  const content = randomBytes(2 * 1024 * 1024 + 1);
  writeFileSync(plain, content);
  sealFile(plain, sealed, SECRET_KEY, START);
  expect(unsealFile(sealed, opened, SECRET_KEY)).toBe(true);
  expect(readFileSync(opened).equals(content)).toBe(true);
});

test("with the key lost or wrong, nothing starts, no key is made, and the last backup stays good", async () => {
  const { errand, file } = await backedUp();
  await errand.app.stop();
  const [config, keyFile, good] = [configOf(errand.dataDir), join(errand.dataDir, "secret-key"), withKey(file)];
  async function expectRefusals(words: string, given = config) {
    await expect(createApp(given)).rejects.toThrow(words);
    await expect(hold(given, terminal)).rejects.toThrow(words);
    expect(() => backUp(given, terminal, file)).toThrow(words);
    expect(withKey(file)).toEqual(good);
  }
  await expectRefusals("another key", configOf(errand.dataDir, { ERRAND_SECRET_KEY: OTHER_KEY }));
  rmSync(keyFile);
  await expectRefusals("key to the stored data is missing");
  expect(existsSync(keyFile)).toBe(false);
  writeFileSync(keyFile, "\n");
  await expectRefusals("key to the stored data is missing");
  writeFileSync(keyFile, OTHER_KEY);
  await expectRefusals("another key");

  copyFileSync(`${file}.key`, keyFile);
  await errand.restart();
  expect(await secretOf(errand)).toBe("s3cret");
});

test("a backup of an installation that started afresh replaces neither the old backup nor its key", async () => {
  const { file } = await backedUp();
  const good = withKey(file);
  const fresh = await startErrand({ env: ON_SQLITE });
  expect(() => backUp(configOf(fresh.dataDir), terminal, file)).toThrow("holds the key to other data");

  const env = { ERRAND_SECRET_KEY: readFileSync(`${file}.key`, "utf8") };
  const sameKey = await startErrand({ env: { ...ON_SQLITE, ...env }, clock: createClock(START + HOUR) });
  expect(() => backUp(configOf(sameKey.dataDir, env), terminal, file)).toThrow("is a backup of other data");
  expect(withKey(file)).toEqual(good);
});

test("a backup replaces no other kind of file", async () => {
  const { dataDir } = await startErrand({ env: ON_SQLITE });
  const folder = scratchFolder();
  symlinkSync(dataDir, join(folder, "link"));
  writeFileSync(join(folder, "notes"), "Mine");
  const to = (name: string) => () => backUp(configOf(dataDir), terminal, join(folder, name));
  for (const name of ["errand.db", "errand.db-wal", "secret-key", "lock"])
    expect(to(`link/${name}`)).toThrow("belongs to the running service");
  expect(to("notes")).toThrow("is not a backup");
  expect(to("missing/backup.db")).toThrow("There is no folder");
  expect(to("link")).toThrow("is a folder");
  expect(readdirSync(folder)).toEqual(["link", "notes"]);
});

test("a restore changes nothing without the key, from a damaged file, or while the service runs", async () => {
  const { errand, file } = await backedUp();
  const attempt = (from = file, env = {}) => expect(restore(configOf(errand.dataDir, env), terminal, from)).rejects;
  await attempt(file, { ERRAND_PORT: "0" }).toThrow("Stop it first");
  await errand.app.stop();
  await attempt(file, { ERRAND_SECRET_KEY: OTHER_KEY }).toThrow("needs the key that it was made with");
  await attempt(`${file}.missing`).toThrow("There is no file");

  const whole = readFileSync(file);
  const flipped = Buffer.from(whole.map((byte, at) => (at === 5000 ? byte ^ 1 : byte)));
  for (const damaged of [flipped, whole.subarray(0, 9000), whole.subarray(0, 70)]) {
    writeFileSync(file, damaged);
    await attempt().toThrow("cut short or changed");
  }
  for (const other of ["", "Dear diary", readFileSync(releasedBackup()).subarray(0, 9000)]) {
    writeFileSync(file, other);
    await attempt().toThrow("is not a usable backup");
  }
  const newer = releasedBackup();
  new Database(newer).exec("update __drizzle_migrations set created_at = created_at * 2").close();
  await attempt(newer).toThrow("newer version of Errand");

  expect(readdirSync(errand.dataDir).filter((name) => /^replaced|copying$/.test(name))).toEqual([]);
  await errand.restart();
  expect((await errand.get("/api/workflows/hourly")).status).toBe("active");
});

test("a restore replaces a ruined database, and can itself be taken back", async () => {
  const { errand, file } = await backedUp();
  await errand.put("/api/secrets/signing", { value: "newer" });
  await errand.app.stop();
  const config = configOf(errand.dataDir);
  await restore(config, terminal, releasedBackup());
  const aside = readdirSync(errand.dataDir).find((name) => name.startsWith("replaced-")) ?? "";
  await restore(config, terminal, join(errand.dataDir, aside, "errand.db"));
  await errand.restart();
  expect([await secretOf(errand), (await errand.get("/api/workflows/hourly")).status]).toEqual(["newer", "paused"]);

  await errand.app.stop();
  writeFileSync(join(errand.dataDir, "errand.db"), randomBytes(9000));
  await restore(config, terminal, file);
  await errand.restart();
  expect(await secretOf(errand)).toBe("s3cret");
});

test("a database from a newer version is refused", async () => {
  const file = join(scratchFolder(), "errand.db");
  await openStore({ file, secretKey: SECRET_KEY }).close();
  new Database(file).exec("update __drizzle_migrations set created_at = created_at + 1").close();
  expect(() => openStore({ file, secretKey: SECRET_KEY })).toThrow("newer version of Errand");
});

test("a database is backed up, encrypted, before it is migrated, and that copy restores as it was", async () => {
  const errand = await startErrand({ env: { DATABASE_URL: "" } });
  await errand.app.stop();
  const file = join(errand.dataDir, "errand.db");
  expect(existsSync(`${file}.before-upgrade`)).toBe(false);

  const migrationsFolder = join(scratchFolder(), "migrations");
  cpSync("migrations/sqlite", migrationsFolder, { recursive: true });
  const journalFile = join(migrationsFolder, "meta/_journal.json");
  const journal = JSON.parse(readFileSync(journalFile, "utf8"));
  journal.entries.push({ ...journal.entries.at(-1), tag: "later", when: journal.entries.at(-1).when + 1 });
  writeFileSync(journalFile, JSON.stringify(journal));
  writeFileSync(join(migrationsFolder, "later.sql"), "create table later (id text)");
  await openStore({ file, secretKey: SECRET_KEY, migrationsFolder }).close();
  expect(readFileSync(`${file}.before-upgrade`, "latin1")).not.toContain("workflows");

  function laterTables() {
    const sqlite = new Database(file);
    const found = sqlite.prepare("select count(*) from sqlite_master where name = 'later'").pluck().get();
    sqlite.close();
    return found;
  }
  expect(laterTables()).toBe(1);
  await restore(configOf(errand.dataDir, { ERRAND_SECRET_KEY: SECRET_KEY }), terminal, `${file}.before-upgrade`);
  expect(laterTables()).toBe(0);
});
