import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diagnose } from "../src/commands/doctor/index.js";
import { loadConfig } from "../src/config.js";
import { loadKeys } from "../src/wiring/data-folder.js";
import { scratchFolder } from "./support/harness.js";

test("nothing needs to be set, and generated keys last", () => {
  const config = loadConfig({}, scratchFolder());
  expect(config).toMatchObject({ host: "127.0.0.1", admins: [] });
  expect(loadKeys(config)).toEqual(loadKeys(config));
});

test("the environment wins over a .env file, as Windows saves it", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, ".env"), '\uFEFFERRAND_ADMINS="U1; U2"\r\nERRAND_PORT=1\r\nERRAND_HOST=\r\n');
  expect(loadConfig({ ERRAND_PORT: " 2 " }, folder)).toMatchObject({
    admins: ["U1", "U2"],
    port: 2,
    host: "127.0.0.1",
  });
});

test.each([
  ["ERRAND_PORT", "eighty", "whole number from 0 to 65535"],
  ["ERRAND_PUBLIC_URL", "errand.example.com", "https://"],
  ["ERRAND_SECRET_KEY", "hunter2", "32 or more"],
  ["ERRAND_ADMINS", "@dana", "Slack member ids"],
  ["ERRAND_MAIL_ADDRESS", "nobody", "mail address"],
  ["ERRAND_SCHEDULER_ENABLED", "maybe", "true or false"],
  ["AWS_SECRET_ACCESS_KEY", "hunter2", "AWS_ACCESS_KEY_ID"],
])("%s=%s is refused with the fix, without showing the value or writing a file", (name, value, fix) => {
  const folder = scratchFolder();
  const load = () => loadConfig({ [name]: value }, folder);
  expect(load).toThrow(new RegExp(`^${name} .*${fix}`));
  expect(load).not.toThrow(value);
  expect(readdirSync(folder)).toEqual([]);
});

function withEnvFile(content: string | Buffer) {
  const folder = scratchFolder();
  writeFileSync(join(folder, ".env"), content);
  return folder;
}

const [PORT, OFF] = ["ERRAND_PORT=7391", "ERRAND_SCHEDULER_ENABLED=false"];

test.each([
  ["an indented comment", readFileSync("fixtures/settings/indented-comment.env.txt")],
  ["a line of spaces", `${PORT}\n   \n${OFF}\n`],
  ["a line of tabs, with CRLF", `${PORT}\r\n\t\r\n\t# note\r\n${OFF}`],
  ["a BOM before a comment", `\uFEFF# it's mine\n${PORT}\n${OFF}`],
  ["bare carriage returns", `${PORT}\r${OFF}\r`],
  ["a line that sets nothing", `${PORT}\n[staging]\n${OFF}`],
  ["a blank value", `ERRAND_HOST=\n${PORT}\nERRAND_MODEL= \n${OFF}`],
  ["export, spaces and comments after values", `export ${PORT} # web\n  ERRAND_SCHEDULER_ENABLED = "false" # café`],
])("a .env with %s loses no setting", (_what, content) => {
  expect(loadConfig({}, withEnvFile(content))).toMatchObject({ port: 7391, scheduler: { enabled: false } });
});

test.each([
  ["UTF-16", Buffer.from(`\uFEFF${PORT}`, "utf16le")],
  ["UTF-16 with no BOM", Buffer.from(PORT, "utf16le")],
  ["Latin-1", Buffer.from("ERRAND_MAIL_DIR=/home/zoë/mail", "latin1")],
])("a .env in %s is refused, by doctor too", async (_encoding, content) => {
  const folder = withEnvFile(content);
  expect(() => loadConfig({}, folder)).toThrow(/\.env is not UTF-8/);
  expect(await diagnose({}, folder)).toMatchObject([{ status: "fault", message: expect.stringContaining("UTF-8") }]);
});

test("a folder called .env, as Python makes, holds no settings", () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, ".env"));
  expect(loadConfig({}, folder).port).toBe(7373);
});
