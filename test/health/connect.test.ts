import { expect, test } from "vitest";
import { GoogleError, scope, startFakeGoogle } from "../fakes/google/index.js";
import { startErrand, using } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { connectAccount, linkIn, READS_MAIL, startUnconnected } from "./setup.js";

const DRAFT = { workflow_id: "test", name: "Test", trigger: { type: "manual" }, steps: READS_MAIL };

test("a blocked Turn on leads to a link, a pasted address and one “is on”", async () => {
  const { errand, slack, google, ana, command, click, lastTo, lastPrivate } = await startUnconnected();
  await errand.put("/api/workflows/test", DRAFT);
  const shown = await command("show test");
  await click(shown, "Turn on");
  await click(lastTo(ana), "Connect");
  const card = lastPrivate(ana);
  expect(new URL(linkIn(card)).searchParams.get("scope")).toBe(
    `openid ${scope("userinfo.email")} ${scope("gmail.readonly")}`,
  );
  await click(card, "Paste the address");
  await slack.submit(ana, { address: google.consent(linkIn(card), "You@example.com") });
  await errand.drain();
  expect(lastTo(ana).text).toBe("Connected you@example.com.");
  await slack.click(ana, shown, "Turn on");
  await click(shown, "Turn on");
  expect(slack.messages(ana).filter(({ text }) => /is (already )?on/.test(text))).toHaveLength(1);
});

test("fetching the callback spends nothing, and its button works once", async () => {
  const { errand, google, ana, command, lastTo } = await startUnconnected({
    ERRAND_PUBLIC_URL: "https://errand.example.com",
  });
  const address = google.consent(linkIn(await command("connect")), "you@example.com");
  expect(address).toMatch(/^https:\/\/errand\.example\.com\/connect\/google\?/);
  const visit = (method: string) => errand.app.fetch(new Request(address, { method }));
  expect(await (await visit("GET")).text()).toContain("the workflows of Ana");
  expect(google.calls).toEqual([]);
  expect(await (await visit("POST")).text()).toContain("Connected you@example.com.");
  await errand.drain();
  expect(lastTo(ana).text).toBe("Connected you@example.com.");
  expect(await (await visit("POST")).text()).toContain("expired or was already used");
});

test("a link expires and serves only its owner, and an account has one owner", async () => {
  const office = await startUnconnected();
  const { errand, google, clock, ben, command, say } = office;
  const { url } = await errand.post("/api/connections/google");
  const address = google.consent(url, "you@example.com");
  expect((await say(address, ben)).text).toContain("someone else's");
  clock.advance(15 * 60_000);
  expect((await errand.request("POST", "/api/connections/google/finish", { address })).body.error.message).toContain(
    "expired",
  );
  await connectAccount(office);
  const bens = google.consent(linkIn(await command("connect", ben)), "you@example.com");
  expect((await say(bens, ben)).text).toContain("Someone else has already connected you@example.com");
});

test("naming a service adds its scopes to those already granted", async () => {
  const office = await startUnconnected();
  await connectAccount(office);
  const { scopes } = await office.errand.post("/api/connections/google", { services: ["Tasks"] });
  expect(scopes).toEqual([scope("tasks"), scope("gmail.modify")]);
  expect((await office.errand.request("POST", "/api/connections/google", { services: ["maps"] })).status).toBe(400);
});

test("with several accounts Turn on asks which, and the answer lasts until it is changed", async () => {
  const office = await startUnconnected();
  const { errand, ana, say, click, lastTo, command } = office;
  await connectAccount(office);
  await connectAccount(office, "zoe@example.org");
  await errand.put("/api/workflows/test", DRAFT);
  expect((await errand.request("POST", "/api/workflows/test/activate")).body.error.issues[0].path).toBe("account");
  await click(await say("on test"), "zoe@example.org");
  expect(lastTo(ana).text).toBe("Test is on.");
  await errand.post("/api/workflows/test/pause");
  await errand.post("/api/workflows/test/activate");
  await errand.install({ steps: READS_MAIL, description: "A second version" });
  const shown = await command("show test");
  expect(JSON.stringify(shown)).toContain("It uses zoe@example.org.");
  await click(shown, "Switch to you@example.com");
  expect(lastTo(ana).text).toBe("Test now uses you@example.com.");
});

test("disconnecting names the workflows that it stops, and asks first", async () => {
  const office = await startUnconnected();
  const { errand, ana, command, click, lastPrivate } = office;
  await connectAccount(office);
  const beforeUse = await command("connect");
  await errand.install({ steps: READS_MAIL });
  expect((await errand.request("DELETE", "/api/connections/google/you@example.com")).status).toBe(409);
  await click(beforeUse, "Disconnect");
  expect(lastPrivate(ana).text).toContain("stops Test");
  expect((await errand.get("/api/workflows/test")).status).toBe("active");
  const shown = await command("connect");
  expect(shown.buttons.find(({ label }) => label === "Disconnect")?.asks).toContain("This stops Test.");
  await click(shown, "Disconnect");
  expect((await errand.get("/api/workflows/test")).issue.code).toBe("connection_lost");
  const { items } = await errand.get("/api/connections");
  expect(items).toContainEqual(expect.objectContaining({ service: "google", connected: false }));
  expect(office.google.hasGranted("you@example.com")).toBe(false);
});

test("disconnecting says when access remains at Google, and spares the account in the settings", async () => {
  const office = await startOffice();
  const { errand, google } = office;
  const disconnect = async (account: string, beforehand = () => {}) => {
    await connectAccount(office, account);
    beforehand();
    return (await errand.request("DELETE", `/api/connections/google/${account}`)).body.revoked;
  };
  expect(await disconnect("you@example.com")).toBe(false);
  expect(google.hasGranted("you@example.com")).toBe(true);
  expect(await disconnect("gone@example.com", () => google.revoke("gone@example.com"))).toBe(true);
  const outage = () => google.failNext("revoke", new GoogleError(503, "backendError", "Try later."));
  expect(await disconnect("other@example.com", outage)).toBe(false);
  expect(JSON.stringify(await errand.get("/api/connections"))).not.toContain("other@");
});

test("templates shows all of eighteen, with what each still needs", async () => {
  const { errand, command } = await startUnconnected();
  const triage = errand.app.context.templates().filter(({ name }) => name === "inbox-triage");
  errand.app.context.templates = () => Array.from({ length: 18 }, () => triage).flat();
  const card = JSON.stringify((await command("templates")).blocks);
  expect(card.match(/Needs Mail connected/g)).toHaveLength(18);
});

test("an oversized request closes its connection", async () => {
  const { errand } = await startUnconnected();
  const body = "x".repeat(2 * 1024 * 1024);
  const response = await errand.app.fetch(new Request(`${errand.url}/connect/google`, { method: "POST", body }));
  expect([response.status, response.headers.get("connection")]).toEqual([413, "close"]);
});

test("without Slack, “connect” gives a link and takes the pasted address", async () => {
  const google = await using(startFakeGoogle());
  const errand = await startErrand({ env: { ...google.env(), GOOGLE_REFRESH_TOKEN: "" } });
  const { reply, choices } = await errand.chat("connect");
  expect(choices).toContain("Paste the address");
  await errand.chat("Paste the address");
  const link = /https:\/\/accounts\.google\.com[^\s)>]+/.exec(reply)?.[0] ?? "";
  expect((await errand.chat(google.consent(link, "you@example.com"))).reply).toBe("Connected you@example.com.");
});

test("a template that needs a model is not called ready without one", async () => {
  const { request } = await startErrand();
  const { reply } = (await request("POST", "/api/chat", { message: "templates" })).body;
  expect(reply).toMatch(/Reply from a document: .* and a model connected\./);
});
