import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/common/duration.js";
import { putInFront } from "../fakes/loopback.js";
import { ref } from "../support/steps.js";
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
