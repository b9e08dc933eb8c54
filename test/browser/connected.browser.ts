import { expect, test } from "vitest";
import { dataOf, startFakeModel } from "../fakes/model.js";
import { using } from "../support/harness.js";
import { OPS, startTeam, TRIAGE } from "../workspaces/team.js";
import { openLink } from "./chromium.js";

test("a member comes from Slack, signs in to Google, and answers what the model was unsure of, unseen by another", async () => {
  const model = await using(startFakeModel());
  const verdict = {
    reasoning: "It may be a bulletin.",
    category: "newsletter",
    confidence: 0.4,
    suggestion: "archive",
  };
  model.answer((request) => ({
    content: {
      verdicts: dataOf<{ items: { item: number }[] }>(request).items.map(({ item }) => ({ item, ...verdict })),
    },
  }));
  const { errand, google, ben, cleo, command, lastTo } = await startTeam({
    OPENAI_API_KEY: model.apiKey,
    OPENAI_BASE_URL: model.url,
  });
  async function fromSlack({ user }: typeof ben) {
    const reply = JSON.stringify(await command("console", user));
    return (await openLink(/http[^|>\s"]+ticket=[\w-]+/.exec(reply)?.[0] ?? "")).page;
  }
  const page = await fromSlack(ben);
  await page.goto("/console/settings/connect/google");
  await page.getByRole("button", { name: "Sign in with Google" }).click();
  // The fake plays Google's consent page, and gives the address that it sends the browser back to.
  const consent = await page.locator("#replies a[href*=redirect_uri]").getAttribute("href");
  const back = new URL(google.consent(consent ?? "", "ben@example.com"));
  await page.goto(back.pathname + back.search);
  await page.getByRole("button", { name: "Finish connecting" }).click();
  await page.getByText("You can close this tab").waitFor();

  const mailbox = google.mailbox("ben@example.com");
  mailbox.deliver({ from: "rep@vendor.example", subject: "Spring prices" });
  await ben.install(TRIAGE);
  await page.goto("/console/settings");
  const { run_id } = await ben.ok("POST", `/api/workflows/triage/run${OPS}`, {});
  await errand.drain();
  await page.getByRole("link", { name: "Overview 1 waiting" }).click();
  await page.getByText(verdict.reasoning).waitFor();

  const other = await fromSlack(cleo);
  await other.goto(`/console/runs/${run_id}`);
  expect(await other.title()).toBe("Run of Triage · Errand");
  expect(await other.content()).not.toContain("Spring prices");

  await page.getByRole("button", { name: "Archive", exact: true }).click();
  await page.getByText(/chose Archive/).waitFor();
  await errand.drain();
  expect(mailbox.inbox()).toEqual([]);
  expect(lastTo(ben.user).labels).not.toContain("Archive");
  await other.getByRole("heading", { name: "Triage Done" }).waitFor();
});
