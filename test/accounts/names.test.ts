import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

/** A provider by name, one of the mail and calendar actions, or code of those integrations. */
const NAMED = /gmail|google|["'`]calendar\.|integrations\/(mail|calendar)/i;
/** Where people's words are read, "gmail" is one more word. An action's name or an import is not. */
const NAMED_AMONG_WORDS = /["'`](gmail|calendar)\.|[=!]== "(gmail|google)|integrations\//;

const OWNERS = /^(integrations|wiring|mail|calendar)\/|^config\.ts$/;
const READERS = /^(language|planner\/grammar)\/|^planner\/(manage\/names|model\/coverage)\.ts$/;

/** Documented names that are spelled out and decide nothing, and the demo, which fills a mail folder. */
const SPELLED_OUT: Record<string, RegExp> = {
  "assistant/people/departures.ts": /remove GOOGLE_REFRESH_TOKEN/,
  "cli.ts": /"mail, microsoft, google, slack, linear or github"|"the Google services to allow/,
  "commands/scratch-mail.ts": /^import { isMailName }/,
  "commands/serve.ts": /integration: "gmail", title: "Mail"/,
  "workflow/analysis/options.ts": /label: "(Archive|Draft reply)"/,
};

function namesIn(file: string, source: string): string[] {
  if (OWNERS.test(file)) return [];
  const named = READERS.test(file) ? NAMED_AMONG_WORDS : NAMED;
  return source
    .split("\n")
    .filter((line) => named.test(line) && !/^\s*(\/\/|\/?\*)/.test(line) && !SPELLED_OUT[file]?.test(line))
    .map((line) => `${file}: ${line.trim()}`);
}

test("code outside the integrations asks for a declared trait, and names no provider and no mail or calendar action", () => {
  const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((name) => /\.tsx?$/.test(name));
  expect(files).toEqual(expect.arrayContaining(Object.keys(SPELLED_OUT)));
  expect(files.flatMap((file) => namesIn(file, readFileSync(`src/${file}`, "utf8")))).toEqual([]);
});

test.each([
  ["engine/passes/pass.ts", 'if (name.startsWith("gmail.")) return;'],
  ["learning/home.ts", 'const isAgenda = action === "calendar.list_events";'],
  ["assistant/context.ts", "  google: GoogleAccounts;"],
  ["planner/grammar/orders/index.ts", 'if (verb.uses === "gmail.send") return;'],
  ["commands/serve.ts", 'import { x } from "../integrations/mail-folder/files.js";'],
])("the check sees a name in %s", (file, line) => {
  expect(namesIn(file, line)).toHaveLength(1);
});
