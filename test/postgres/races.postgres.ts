import { expect, test } from "vitest";
import { consoleLink } from "../../src/assistant/people/console-link.js";
import { keepFlash, takeFlash } from "../../src/assistant/people/flashes.js";
import { moveSlackEvent, openSlackEvents, saveSlackEvent } from "../../src/store/messages/slack-events.js";
import { FIRST_ADMIN_ID, getUser } from "../../src/store/people/users.js";
import { startFakeSlack } from "../fakes/slack.js";
import { createClock, using } from "../support/harness.js";
import { approval, code, draft, post, runsOf, set } from "../support/steps.js";
import { startReplicas } from "./replicas.js";

const HOUR = 3_600_000;

async function withSlack() {
  const clock = createClock();
  const slack = await using(startFakeSlack({ now: clock.now }));
  const ana = slack.addUser("Ana");
  const cluster = await startReplicas({ ...slack.env.http, ERRAND_ADMINS: ana.id }, clock);
  /** Slack delivers to each replica at once. */
  const toAll = () =>
    slack.useHttp(async (request) => {
      const answers = await cluster.onAll((replica) => replica.app.fetch(request.clone()));
      expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
      return answers[0];
    });
  toAll();
  return { ...cluster, slack, ana };
}

test("each slot starts one run", async () => {
  const { first, clock, drain } = await startReplicas();
  for (let number = 0; number < 10; number++) {
    const trigger = { type: "cron", schedule: "0 * * * *" };
    await first.install({ workflow_id: `hourly-${number}`, trigger, steps: [set("one")] });
  }
  for (let hour = 0; hour < 3; hour++) {
    clock.advance(HOUR);
    await drain();
  }
  expect((await runsOf(first)).map(({ status }) => status)).toEqual(Array(30).fill("success"));
});

test("turning on from three places makes one webhook token, and one key starts one run", async () => {
  const { first, onAll } = await startReplicas();
  await draft(first, { trigger: { type: "webhook" }, steps: [set("one")] });
  await onAll((replica) => replica.get("/api/workflows"));
  const webhooks = (await onAll((each) => each.post("/api/workflows/test/activate"))).flatMap((on) => on.webhook ?? []);
  expect(webhooks).toHaveLength(1);
  const headers = { authorization: `Bearer ${webhooks[0].token}`, "idempotency-key": "one" };
  const receipts = await onAll((each) => each.request("POST", new URL(webhooks[0].url).pathname, { n: 1 }, headers));
  const [run, ...others] = await runsOf(first);
  expect(others).toEqual([]);
  expect(receipts).toMatchObject(Array(3).fill({ status: 202, body: { run_id: run.id } }));
});

test("saves from three places are three versions of one workflow", async () => {
  const { first, onAll } = await startReplicas();
  await onAll((replica, index) => draft(replica, { steps: [set("one", { index })] }));
  expect((await first.get("/api/workflows")).total).toBe(1);
  expect((await first.get("/api/workflows/test/versions")).items.map(({ version }) => version)).toEqual([3, 2, 1]);
});

test("a failed run is retried once", async () => {
  const { first, clock, onAll } = await startReplicas();
  await first.install({ steps: [code("fail", "throw new Error('No.')")] });
  const { id } = await first.run();
  clock.advance(1000);
  const answers = await onAll((replica) => replica.request("POST", `/api/runs/${id}/retry`, {}));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
});

test("a click that reaches every replica is one decision, and its write happens once", async () => {
  const { first, slack, ana, drain } = await withSlack();
  const channel = slack.addChannel("ops", { members: [ana] });
  await first.install({ steps: [approval("ok"), post("tell", "#ops")] });
  await first.post("/api/workflows/test/run", {});
  await drain();
  const cards = slack.messages(ana).filter(({ labels }) => labels.includes("Approve"));
  expect(cards).toHaveLength(1);
  await slack.click(ana, cards[0], "Approve");
  await drain();
  await drain();
  expect(await runsOf(first)).toMatchObject([{ status: "success" }]);
  expect(slack.messages(channel)).toHaveLength(1);
});

test("of opposite answers, one stands", async () => {
  const { first, onAll } = await startReplicas();
  await first.install({ steps: [approval("ok")] });
  await first.run();
  const [{ id }] = await first.gates();
  const options = ["approve", "reject", "reject"];
  const answers = await onAll((each, n) => each.request("POST", `/api/gates/${id}/decision`, { option: options[n] }));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
});

test("a Slack message that reaches every replica is answered once", async () => {
  const { slack, ana, drain } = await withSlack();
  for (let message = 0; message < 5; message++) await slack.dm(ana, "help");
  await drain();
  await drain();
  expect(slack.messages(ana)).toHaveLength(5);
});

test("a dead replica's message holds its conversation until its lease ends, and is then taken over", async () => {
  const { first, clock, slack, ana, drain } = await withSlack();
  slack.useHttp(async () => new Response(null));
  const orphan = await slack.dm(ana, "help");
  await first.app.store.tx(async (tx) => {
    // Under its real key, or the look for missed messages would find it once more.
    await saveSlackEvent(tx, `said/${orphan.channel}:${orphan.ts}`, orphan);
    const [event] = await openSlackEvents(tx, "said/", 1);
    await moveSlackEvent(tx, event, { attempts: 1, dueAt: tx.now + HOUR });
  });
  slack.useHttp(first.app.fetch);
  await slack.dm(ana, "list");
  await drain();
  expect(slack.messages(ana)).toEqual([]);
  clock.advance(HOUR);
  await drain();
  await drain();
  expect(slack.messages(ana)).toHaveLength(2);
});

test("a sign-in link and a form's outcome work on another replica, once", async () => {
  const { first, replicas, onAll } = await startReplicas();
  const admin = await first.app.store.tx((tx) => getUser(tx, FIRST_ADMIN_ID));
  const ticket = new URL(await consoleLink(first.app.context, admin));
  const signIn = ({ app, url }: typeof first) =>
    app.fetch(
      new Request(url + ticket.pathname, { method: "POST", headers: { origin: url }, body: ticket.searchParams }),
    );
  expect((await onAll(signIn)).filter(({ status }) => status === 303)).toHaveLength(1);

  await keepFlash(first.app.context, admin, "session", { notice: "Saved." });
  const shown = await Promise.all(replicas.slice(1).map(({ app }) => takeFlash(app.context, "session")));
  expect(shown.filter(Boolean)).toEqual([{ notice: "Saved." }]);
});

test("a run's reminder and the weekly note each come once", async () => {
  const { first, clock, drain, slack, ana } = await withSlack();
  const steps = [{ id: "ok", action: "approval", params: { message: "Ship it?" } }];
  await first.install({ workflow_id: "daily", trigger: { type: "cron", schedule: "0 12 * * *" }, steps });
  await first.install({ workflow_id: "by-hand", name: "Sums", steps: [set("one")] });
  for (let nth = 0; nth < 3; nth++) await first.request("POST", "/api/workflows/by-hand/run", {});
  for (let hour = 0; hour < 8 * 24; hour += 6) {
    clock.advance(6 * HOUR);
    await drain();
  }
  const saying = (words: string) => slack.messages(ana).filter(({ text }) => text.includes(words));
  expect(saying("You ran Sums by hand 3 times")).toHaveLength(1);
  expect(saying("Reminder:")).toHaveLength(7);
  expect(saying("Reminder:").filter(({ text }) => !text.includes("has 1 question"))).toEqual([]);
});
