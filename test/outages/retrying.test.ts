import { expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../../src/common/duration.js";
import { startOffice } from "../support/office.js";
import { approval, is, loop, post, ref, reread, runsOf, set, stepAt, ticket } from "../support/steps.js";
import { live, TICKET_FOR_EACH_MAIL, titles } from "./setup.js";

const SUBJECTS = ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot"];
const HOURLY = { type: "cron", schedule: "0 * * * *" };

test.each([
  ["twenty seconds", 20 * SECOND, SECOND],
  ["three hours", 3 * HOUR, 5 * MINUTE],
])("mail that arrives while Linear is down for %s is filed, and nobody is disturbed", async (_length, ms, step) => {
  const office = await startOffice();
  const { errand, linear, mailbox, slack, ana } = office;
  await errand.install(TICKET_FOR_EACH_MAIL);
  linear.setDown(true);
  for (const subject of SUBJECTS.slice(0, 4)) mailbox.deliver({ subject });
  await errand.pass(MINUTE);
  await live(errand, ms, step);
  linear.setDown(false);
  await errand.pass(5 * MINUTE);
  expect([titles(office), slack.messages(ana)]).toEqual([SUBJECTS.slice(0, 4), []]);
});

test("what an outage finally fails is counted and listed in one message, and Retry all files it once", async () => {
  const office = await startOffice();
  const { errand, linear, mailbox, slack, ana, click, lastTo } = office;
  await errand.install(TICKET_FOR_EACH_MAIL);
  linear.setDown(true);
  for (const subject of SUBJECTS) mailbox.deliver({ subject });
  await live(errand, 7 * HOUR, 20 * MINUTE);
  const [told, ...others] = slack.messages(ana);
  expect([others, (await errand.get("/api/workflows/test")).status]).toEqual([[], "active"]);
  for (const words of ["6 runs", "502", ...SUBJECTS]) expect(JSON.stringify(told)).toContain(words);

  linear.setDown(false);
  const stale = { ...lastTo(ana), buttons: lastTo(ana).buttons };
  await click(stale, "Retry all");
  await click(stale, "Retry all");
  expect(titles(office)).toEqual(SUBJECTS);
  expect(slack.messages(ana)[0]).toMatchObject({ text: expect.stringContaining("retried"), labels: [] });
});

test("a second event that is refused for the same reason joins the first one's message", async () => {
  const { errand, mailbox, slack, ana } = await startOffice();
  await errand.install({ ...TICKET_FOR_EACH_MAIL, steps: [ticket("t", ref("trigger.payload.attachments[9]"))] });
  for (const subject of ["Alpha", "Bravo"]) {
    mailbox.deliver({ subject });
    await errand.pass(2 * HOUR);
  }
  expect(slack.messages(ana).map((message) => JSON.stringify(message))).toEqual([
    expect.stringMatching(/Alpha.*Bravo/),
  ]);
});

test("a person who is waiting hears of an outage within seconds", async () => {
  const { errand, linear } = await startOffice();
  await errand.install({ steps: [{ id: "read", action: "linear.list_changes" }] });
  linear.setDown(true);
  await errand.post("/api/workflows/test/test", {});
  await errand.run();
  await live(errand, 10 * SECOND, SECOND);
  expect(await runsOf(errand)).toMatchObject([{ status: "failed" }, { status: "failed" }]);
});

test("a trial does not sit out a long rate limit", async () => {
  const { errand, linear } = await startOffice();
  await errand.install({ steps: [{ id: "read", action: "linear.list_changes" }] });
  linear.failNext(...Array(10).fill("rate_limited"));
  await errand.post("/api/workflows/test/test", {});
  await live(errand, 30 * SECOND, SECOND);
  expect(await runsOf(errand)).toMatchObject([{ status: "failed" }]);
});

test("what a person approved outlasts an outage", async () => {
  const office = await startOffice();
  const { errand, linear } = office;
  await errand.install({ steps: [approval("ok"), ticket("t", "Alpha")] });
  await errand.run();
  linear.setDown(true);
  await errand.decide((await errand.gates())[0], "approve");
  await live(errand, HOUR);
  linear.setDown(false);
  await errand.pass(5 * MINUTE);
  expect(titles(office)).toEqual(["Alpha"]);
});

test("slots that come during an outage each run after it, in order", async () => {
  const office = await startOffice();
  const { errand, linear } = office;
  await errand.install({ trigger: HOURLY, steps: [ticket("t", ref("trigger.scheduled_for"))] });
  linear.setDown(true);
  await live(errand, 3.5 * HOUR);
  linear.setDown(false);
  await errand.pass(5 * MINUTE);
  expect(linear.issues.map(({ title }) => title.slice(11, 16))).toEqual(["07:00", "08:00", "09:00"]);
});

test("a read that was held up looks back from when it was first tried", async () => {
  const { errand, google, mailbox } = await startOffice();
  const read = { id: "mail", action: "gmail.search_threads", params: { since: "1h" } };
  await errand.install({ trigger: { type: "cron", schedule: "0 7 * * *" }, steps: [read] });
  await errand.pass(HOUR / 2);
  mailbox.deliver({ subject: "Alpha" });
  google.setDown(true);
  await live(errand, 3 * HOUR);
  google.setDown(false);
  await errand.pass(5 * MINUTE);
  const [run] = await runsOf(errand);
  expect(stepAt(await reread(errand, run), "mail")?.output).toMatchObject({ count: 1 });
});

test("the run after one that was held up does not cover the same ground again", async () => {
  const { errand, google, mailbox } = await startOffice();
  const read = { id: "mail", action: "gmail.search_threads", params: { since: ref("run.last_success_at", "1h") } };
  await errand.install({ trigger: HOURLY, steps: [read] });
  google.setDown(true);
  await live(errand, 1.5 * HOUR);
  mailbox.deliver({ subject: "Alpha" });
  await live(errand, HOUR);
  google.setDown(false);
  await errand.pass(5 * MINUTE);
  const runs = await Promise.all((await runsOf(errand)).map((run) => reread(errand, run)));
  expect(runs.map((run) => stepAt(run, "mail")?.output)).toMatchObject([{ count: 0 }, { count: 1 }]);
});

test.each(["pause", "delete", "pause in words"])("%s stops a run that is in a wait or a retry", async (how) => {
  const office = await startOffice();
  const { errand, linear, mailbox, slack, ana, say } = office;
  const channel = slack.addChannel("log", { members: [ana] });
  const steps = [ticket("t", ref("trigger.payload.title")), { id: "nap", wait: "1h" }, post("p", "#log")];
  await errand.install({ ...TICKET_FOR_EACH_MAIL, steps });
  for (const subject of ["Alpha", "Bravo"]) {
    mailbox.deliver({ subject });
    await errand.pass(MINUTE);
    linear.setDown(true);
  }
  if (how === "pause") await errand.post("/api/workflows/test/pause");
  else if (how === "delete") await errand.request("DELETE", "/api/workflows/test");
  else expect((await say("pause Test until Friday")).text).toContain("stopped 2 runs");
  linear.setDown(false);
  await live(errand, 2 * HOUR, HOUR);
  expect([titles(office), slack.messages(channel)]).toEqual([["Alpha"], []]);
});

test("a question outlives turning off, and its answer is carried out, but no wait after it", async () => {
  const office = await startOffice();
  const { errand } = office;
  const steps = [approval("ok"), ticket("a", "Alpha"), { id: "nap", wait: "1h" }, ticket("b", "Bravo")];
  await errand.install({ trigger: HOURLY, steps });
  await errand.pass(HOUR);
  await errand.post("/api/workflows/test/pause");
  await errand.decide((await errand.gates())[0], "approve");
  await errand.pass(2 * HOUR);
  expect([titles(office), await runsOf(errand)]).toMatchObject([["Alpha"], [{ status: "cancelled" }]]);
});

test("200 answers are all carried out with Gmail at 600 ms a call, under a limit that one alone fits", async () => {
  const { errand, google, mailbox, clock } = await startOffice();
  for (let mail = 0; mail < 200; mail += 1)
    mailbox.deliver({ from: `sender@shop${mail}.example`, subject: `M${mail}` });
  await errand.install({
    limits: { run_seconds: 100, operations: 50 },
    steps: [
      { id: "mail", action: "gmail.search_threads", params: { max_results: 200 } },
      { id: "sort", action: "llm_classify", input_from: "mail", categories: ["newsletter", "ambiguous"] },
      { id: "ask", category: "ambiguous", action: "interrupt", options: ["archive", "skip"] },
    ],
  });
  const run = await errand.run();
  const gates = await errand.gates();
  expect(gates).toHaveLength(200);
  for (const [index, gate] of gates.entries()) {
    google.failNext("gmail.threads.modify", () => clock.advance(600));
    await errand.post(`/api/gates/${gate.id}/decision`, { option: "archive" });
    if (index < 10) await errand.app.drain();
  }
  await errand.drain();
  expect([(await reread(errand, run)).status, mailbox.inbox()]).toEqual(["success", []]);
}, 60_000);

test("a question escalates only while its workflow is on", async () => {
  const { errand, slack, ben } = await startOffice();
  const steps = [{ ...approval("ok"), escalate: { after: "2h", to: ["@Ben"] } }];
  await errand.install({ trigger: { type: "cron", schedule: "0 7 * * *" }, steps });
  await errand.pass(HOUR);
  await errand.post("/api/workflows/test/pause");
  await errand.pass(3 * HOUR);
  expect(slack.messages(ben)).toEqual([]);
  await errand.post("/api/workflows/test/activate");
  await errand.pass(HOUR);
  expect(slack.messages(ben)).toHaveLength(1);
});

test("one item that is stuck on an outage keeps no later slot from sorting new mail", async () => {
  const office = await startOffice();
  const { errand, linear, mailbox } = office;
  await errand.install({
    trigger: HOURLY,
    steps: [
      { id: "mail", action: "gmail.search_threads" },
      {
        id: "sort",
        action: "llm_classify",
        input_from: "mail",
        categories: [{ name: "bug", when: is("item.title", "contains", "Bug") }, "newsletter"],
      },
      {
        id: "act",
        rules: [
          { category: "bug", action: "linear.create_issue", auto: true },
          { category: "newsletter", action: "gmail.archive", auto: true },
        ],
      },
    ],
  });
  linear.setDown(true);
  mailbox.deliver({ subject: "Bug" });
  await live(errand, 1.75 * HOUR);
  mailbox.deliver({ from: "news@shop.example", subject: "Sale", headers: { "List-Id": "<news.shop.example>" } });
  await live(errand, HOUR / 2);
  expect(mailbox.inbox()).toHaveLength(1);
  linear.setDown(false);
  await live(errand, HOUR);
  expect(titles(office)).toEqual(["Bug"]);
});

test.each(["small", "large"])("a %s run whose last question expires while it is off goes no further", async (size) => {
  const office = await startOffice();
  const { errand } = office;
  const list = Array.from({ length: size === "large" ? 300 : 1 }, () => "x".repeat(3000));
  const { webhook } = await errand.install({
    trigger: { type: "webhook" },
    steps: [set("keep", { list: ref("trigger.payload") }), loop("each", ["a"], approval("ok")), ticket("t", "Alpha")],
  });
  await errand.request("POST", webhook.url, list, { authorization: `Bearer ${webhook.token}` });
  await errand.drain();
  await errand.post("/api/workflows/test/pause");
  await errand.pass(400 * 24 * HOUR);
  expect([titles(office), await runsOf(errand)]).toMatchObject([[], [{ status: "cancelled" }]]);
});
