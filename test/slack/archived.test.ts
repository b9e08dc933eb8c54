import { expect, it } from "vitest";
import { startOffice } from "../support/office.js";

it("rechecks a channel as it is now, seconds after it was archived or brought back", async () => {
  const { slack, errand, ana, click } = await startOffice();
  const ops = slack.addChannel("ops", { members: [ana] });
  await errand.install({
    steps: [{ id: "post", action: "slack.post_message", params: { channel: "#ops", text: "Hi" } }],
  });
  const status = async () => (await errand.get("/api/workflows/test")).status;
  await errand.run();
  ops.archived = true;
  await errand.run();
  const card = slack.messages(ana).at(-1);
  expect(card?.text).toContain("#ops is archived");

  await click(card, "Recheck");
  expect(await status()).toBe("needs-attention");
  ops.archived = false;
  await click(card, "Recheck");
  expect(await status()).toBe("active");
});
