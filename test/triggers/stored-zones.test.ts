import { expect, test } from "vitest";
import { addDraft, getVersion } from "../../src/store/workflows/versions.js";
import { getWorkflow, listActive, updateWorkflow } from "../../src/store/workflows/workflows.js";
import { upcomingRuns } from "../../src/workflow/preview/index.js";
import { startOffice } from "../support/office.js";

/** A workflow for nine each morning, as a release that took any abbreviation left it. */
async function upgraded(timezone: string, home: string) {
  const { errand, slack, ana } = await startOffice();
  await slack.command(ana, "list");
  await errand.put("/api/me/timezone", { timezone: home });
  const trigger = { type: "cron", schedule: "0 9 * * *" } as const;
  await errand.install({ trigger, steps: [{ id: "note", action: "data.set", params: { word: "hi" } }] });
  await errand.app.store.tx(async (tx) => {
    const [{ workflow, definition }] = await listActive(tx);
    const old = { ...definition, trigger: { ...trigger, timezone } };
    await addDraft(tx, workflow, old);
    await addDraft(tx, workflow, { ...old, name: "Waiting" });
    const changes = { liveVersion: 2, nextRunAt: upcomingRuns(old, tx.now, 1)[0] };
    await updateWorkflow(tx, await getWorkflow(tx, workflow.id), changes);
  });
  const before = slack.messages(ana).length;
  for (const _start of [1, 2]) await errand.restart().then(errand.drain);
  const stored = await errand.app.store.tx(async (tx) => {
    const [live] = await listActive(tx);
    return { ...live, earlier: await getVersion(tx, live.workflow.id, 2) };
  });
  const told = slack.messages(ana).slice(before);
  return { ...stored, told: told.map(({ text }) => text) };
}

test.each([
  ["BST", "Europe/Amsterdam", "Europe/London", "2027-01-05T09:00"],
  ["est", "UTC", "America/New_York", "2027-01-04T14:00"],
  ["IST", "Europe/Dublin", "Europe/Dublin", "2027-01-05T09:00"],
])("a live schedule in %s, for someone in %s, moves to %s and repeats no day", async (written, home, zone, next) => {
  const { workflow, definition, earlier, told } = await upgraded(written, home);
  expect(definition.trigger).toMatchObject({ timezone: zone });
  expect(new Date(workflow.nextRunAt ?? 0).toISOString()).toContain(next);
  expect([workflow.draftVersion, earlier.definition.trigger]).toMatchObject([3, { timezone: written }]);
  expect(told).toEqual([expect.stringContaining(`now follows ${zone}`)]);
});

test.each([
  ["BST", "Asia/Dhaka", []],
  ["PST", "UTC", []],
  ["IST", "UTC", [expect.stringMatching(/several meanings.*Asia\/(Calcutta|Kolkata)/)]],
  ["ART", "UTC", [expect.stringContaining("Africa/Cairo")]],
])(
  "a live schedule in %s, for someone in %s, keeps its times, with a word if in doubt",
  async (written, home, said) => {
    const { definition, told } = await upgraded(written, home);
    expect([definition.trigger, told]).toMatchObject([{ timezone: written }, said]);
  },
);
