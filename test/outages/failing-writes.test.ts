import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/common/duration.js";
import { putInFront } from "../fakes/loopback.js";
import { ref, runsOf } from "../support/steps.js";
import { startTrackers } from "../support/trackers.js";
import { live } from "./setup.js";

test("only the first write of an outage is in doubt, and the later ones wait for its end", async () => {
  const { errand, github } = await startTrackers();
  const params = { repository: "acme/api", title: ref("trigger.payload.title") };
  const { webhook } = await errand.install({
    trigger: { type: "webhook" },
    steps: [{ id: "open", action: "github.create_issue", auto: true, params }],
  });
  let isDown = true;
  putInFront(github.url, async (answer) => (isDown ? new Response("Bad gateway", { status: 502 }) : answer()));
  for (const title of ["Alpha", "Bravo", "Charlie"]) {
    await errand.request(
      "POST",
      new URL(webhook.url).pathname,
      { title },
      { authorization: `Bearer ${webhook.token}` },
    );
    await live(errand, HOUR, 20 * MINUTE);
  }
  isDown = false;
  await live(errand, 10 * MINUTE);
  expect(github.issues.map(({ title }) => title).sort()).toEqual(["Bravo", "Charlie"]);
  expect(await errand.gates()).toHaveLength(1);
});

test.each([
  ["sheets.append_row", { spreadsheet: "Log", values: { Title: ref("trigger.payload.title") } }],
  ["docs.append_text", { document: "Notes", text: ref("trigger.payload.title") }],
  ["tasks.create_task", { title: ref("trigger.payload.title") }],
])("%s waits while Google's API is down and its sign-in works", async (action, params) => {
  const { errand, google } = await startTrackers();
  google.files.addSpreadsheet("Log", [["Title", "Note"]]);
  google.files.addDocument("Notes");
  const { webhook } = await errand.install({
    trigger: { type: "webhook" },
    steps: [{ id: "write", action, auto: true, params }],
  });
  const deliver = (title: string) =>
    errand.request("POST", new URL(webhook.url).pathname, { title }, { authorization: `Bearer ${webhook.token}` });
  await deliver("Before");
  await errand.drain();
  google.setDown(true, /^(sheets|docs|tasks)/);
  for (const title of ["Alpha", "Bravo", "Charlie"]) {
    await deliver(title);
    await live(errand, HOUR, 20 * MINUTE);
  }
  google.setDown(false);
  await live(errand, 10 * MINUTE);
  const unfinished = (await runsOf(errand)).filter(({ status }: { status: string }) => status !== "success");
  expect(unfinished).toHaveLength(1);
});
