import { cp, mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { formatMail } from "../fakes/google/mailbox.js";
import { START, setUp, setUpFolder, titles } from "./setup.js";

test("each .eml file at the top is a mail, newest first", async () => {
  const { dir, put, search } = await setUpFolder();
  await put("a.eml", formatMail({ subject: "older" }), START - HOUR);
  await put("B.EML", formatMail({ subject: "newer" }));
  await put("empty.eml", "", START - DAY);
  for (const other of ["notes.txt", "._a.eml"]) await put(other, formatMail({}));
  await mkdir(join(dir, "folder.eml"));
  expect(titles(await search())).toEqual(["newer", "older", "empty.eml (could not be read: it is empty)"]);
});

test("a touched file is the same mail; a copy, or new content under its name, is another", async () => {
  const { put, search, take } = await setUpFolder();
  const content = formatMail({ subject: "first" });
  await put("a.eml", content);
  const before = await search();
  take(before);
  await put("a.eml", content, START + HOUR);
  expect(await search()).toEqual([]);
  await put("copy.eml", content);
  await put("a.eml", formatMail({ subject: "second" }));
  expect(new Set([...before, ...(await search())].map(({ id }) => id)).size).toBe(3);
});

test("a file that is moved in with an old date is new mail, and one that lay there from the start is not", async () => {
  const { dir, put, search, take } = await setUpFolder();
  const changedAt = async (name) => (await stat(join(dir, name))).ctimeMs;
  await put("old.eml", formatMail({ subject: "from the start" }), START - 30 * DAY);
  expect(await search({ since: "cursor" })).toEqual([]);
  // File times advance in ticks of a few milliseconds.
  do await put("late.eml", formatMail({ subject: "moved in" }), START - 20 * DAY);
  while ((await changedAt("late.eml")) <= (await changedAt("old.eml")));
  const found = await search({ since: "cursor" });
  expect(titles(found)).toEqual(["moved in"]);
  take(found);
  expect(await search({ since: "cursor" })).toEqual([]);
});

test("archiving never overwrites, repeats safely, and undo brings back the right file", async () => {
  const { dir, put, search, run, undo } = await setUpFolder();
  let thread_id = "";
  for (const subject of ["first", "second"]) {
    await put("a.EML", formatMail({ subject }));
    thread_id = (await search())[0]?.id ?? "";
    await run("archive", { thread_id });
    expect(await run("archive", { thread_id })).toMatchObject({ archived: true });
  }
  expect((await readdir(join(dir, "archive"))).sort()).toEqual(["a (2).EML", "a.EML"]);
  await undo("archive", { thread_id }, {});
  expect(await search()).toMatchObject([{ id: thread_id, title: "second" }]);
});

test("a file that was deleted or replaced meanwhile is left alone", async () => {
  const { dir, put, search, run } = await setUpFolder();
  await put("a.eml", formatMail({}));
  await put("b.eml", formatMail({}));
  const taken = async () => rm(join(dir, "b.eml")).then(() => new Map());
  const [item, ...others] = await search({}, { taken });
  expect(others).toEqual([]);
  await put("a.eml", formatMail({ subject: "replacement" }));
  expect(await run("archive", {}, { item })).toMatchObject({ archived: false });
  expect(titles(await search())).toEqual(["replacement"]);
  await expect(run("archive", { thread_id: "0:archive/../a.eml" })).rejects.toMatchObject({ code: "refused" });
});

test("a reply is written to drafts/, also after archiving", async () => {
  const { dir, put, search, run, undo } = await setUpFolder();
  await put("a.eml", formatMail({ subject: "Plan", headers: { "Message-ID": "<1@x>" } }));
  const [item] = await search();
  await run("archive", {}, { item });
  const output = await run("create_draft", { body: "Yes." }, { item });
  const lines = (await readFile(join(dir, "drafts", `${output.draft_id}`), "utf8")).split("\r\n");
  const expected = ["From: you@example.com", "To: pat@example.org", "Subject: Re: Plan", "In-Reply-To: <1@x>", "Yes."];
  expect(lines).toEqual(expect.arrayContaining(expected));
  await undo("create_draft", {}, output);
  expect(await readdir(join(dir, "drafts"))).toEqual([]);
});

test("Gmail's common operators work, and others are refused by name", async () => {
  const { put, search } = await setUpFolder();
  await put("a.eml", formatMail({ from: "Ann Lee <ann@example.com>", subject: "a", text: "the quarterly\nplan" }));
  await put("b.eml", formatMail({ from: "joann@example.com", subject: "b" }), START - 3 * DAY);
  const found = {
    "IS:Unread  in:inbox to:me": "ab",
    "from:ANN@example.com": "a",
    'from:"Ann Lee"': "a",
    "from:example.com -subject:a": "b",
    "from:(ann@example.com OR joann@example.com) newer_than:2d": "a",
    "{subject:a subject:b} older_than:1d": "b",
    "“quarterly plan”": "a",
    "after:2026/3/1": "a",
    "has:attachment OR is:starred": "",
  };
  for (const [query, expected] of Object.entries(found)) {
    expect(titles(await search({ query })).join(""), query).toBe(expected);
  }
  for (const query of ["larger:5m", "is:muted", "after:01/02/2026", "after:2026/02/30"]) {
    await expect(search({ query })).rejects.toThrow(`does not know “${query}”`);
  }
  for (const query of ["(a", 'a"', "a OR", "(".repeat(500)]) {
    await expect(search({ query })).rejects.toMatchObject({ code: "refused" });
  }
});

test("a missing folder is reported as the thing to fix", async () => {
  const { dir } = await setUpFolder();
  const { connection } = await setUp({ mailDir: join(dir, "missing") });
  expect(await connection()).toEqual({ connected: false, fix: expect.stringContaining("ERRAND_MAIL_DIR") });
});

test("the sample mail has the mix that the demo needs", async () => {
  const { dir, search } = await setUpFolder();
  await cp(new URL("../../fixtures/mail", import.meta.url), dir, { recursive: true });
  const items = await search();
  const having = (signal: string) => items.filter((item) => item[signal]).length;
  expect([items.length, ...["bulk", "from_colleague", "automated", "unreadable"].map(having)]).toEqual([
    10, 3, 3, 1, 0,
  ]);
});
