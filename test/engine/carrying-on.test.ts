import { expect, test } from "vitest";
import { HOUR } from "../../src/common/duration.js";
import { calls, POSTER, startWithModel, task } from "../agent/setup.js";
import { TICKET_FOR_EACH_MAIL } from "../outages/setup.js";
import { startOffice } from "../support/office.js";
import { again, approval, draft, is, loop, post, ref, reread, set, stepAt, ticket } from "../support/steps.js";

const ROWS = [{ name: "a", title: "A", topic: "Billing" }, { name: "b" }, { name: "c", title: "C" }];
const announce = post("say", "#log", ref("item.name"));
const each = (...steps: object[]) => loop("each", ref("trigger.payload.rows"), ...steps);
const [BROKEN, FIXED] = [ticket("file", ref("item.title")), ticket("file", ref("item.title", "Untitled"))];

const FILE = ticket("file", ref("word.title"));

async function failedOn(...steps: object[]) {
  const office = await startOffice();
  const { errand, slack, ana, linear } = office;
  const channel = slack.addChannel("log", { members: [ana] });
  await errand.install({ steps });
  const run = await errand.run({ rows: ROWS });
  const made = () => [...slack.messages(channel).map(({ text }) => text), ...linear.issues.map(({ title }) => title)];
  return { ...office, run, made };
}

test("a failed run carries on with the fixed version, and repeats no write", async () => {
  const { errand, run, made } = await failedOn(post("hello", "#log"), each(announce, BROKEN));
  expect([run.status, made()]).toEqual(["failed", ["Hello", "a", "b", "A"]]);
  await errand.install({ steps: [post("hello", "#log", "Hi"), each(announce, FIXED), post("end", "#log", "End")] });
  expect(await again(errand, run, "retry", { version: 2 })).toMatchObject({ status: "success", version: 2 });
  expect(made()).toEqual(["Hello", "a", "b", "c", "End", "A", "Untitled", "C"]);
});

test("what the fix changed is worked out again, and an approval that it does not touch stands", async () => {
  const steps = (word: object) => [
    approval("ok"),
    set("word", word),
    { id: "has", if: is("word.other", "empty"), then: [ticket("file", ref("word.title"))], else: [ticket("else")] },
  ];
  const { errand, run, made } = await failedOn(...steps({ other: "", title: "" }));
  await errand.decide((await errand.gates())[0], "approve");
  await errand.install({ steps: steps({ other: "", title: "Mended" }) });
  expect((await again(errand, run, "retry", { version: 2 })).status).toBe("success");
  expect(made()).toEqual(["Mended"]);
});

test.each([
  ["renamed", [each({ ...announce, id: "tell" }, FIXED)], /renames, moves or replaces “say”/],
  ["under a shifted id", [each(post("say", "#log", "New"), { ...announce, id: "say_2" }, FIXED)], /renames, moves/],
  ["in another loop", [{ ...each(announce, FIXED), id: "every" }], /renames, moves or replaces/],
  [
    "for fewer items",
    [
      { id: "some", filter: ref("trigger.payload.rows"), where: is("item.name", "eq", "a") },
      loop("each", ref("some"), announce, FIXED),
    ],
    /changes the list that “each” is partway through/,
  ],
])("it refuses a version where a finished write is %s", async (_how, steps, reason) => {
  const { errand, run, made } = await failedOn(each(announce, BROKEN));
  await errand.install({ steps });
  const { status, body } = await errand.request("POST", `/api/runs/${run.id}/retry`, { version: 2 });
  expect([status, JSON.stringify(body)]).toEqual([409, expect.stringMatching(reason)]);
  await errand.drain();
  expect(made()).toEqual(["a", "b", "A"]);
});

test("a sorted list carries on with its mended rule, for the items that it failed on", async () => {
  const steps = ({ action, params }: ReturnType<typeof ticket>) => [
    {
      id: "sort",
      action: "llm_classify",
      input_from: "trigger.payload.rows",
      categories: [{ name: "any", when: is("item.name", "not_empty") }],
    },
    {
      id: "act",
      rules: [
        { category: "any", action: announce.action, params: announce.params, auto: true },
        { category: "any", action, params, auto: true },
      ],
    },
  ];
  const { errand, run, made } = await failedOn(...steps(ticket("file", ref("item.topic"))));
  expect(made()).toEqual(["a", "b", "c", "Billing"]);
  await errand.install({ steps: steps(ticket("file", ref("item.topic", "None"))) });
  expect((await again(errand, run, "retry", { version: 2 })).status).toBe("success");
  expect(made()).toEqual(["a", "b", "c", "Billing", "None", "None"]);
});

test("it never carries on with a draft", async () => {
  const { errand, run } = await failedOn(each(BROKEN));
  await draft(errand, { steps: [each(FIXED)] });
  expect((await errand.request("POST", `/api/runs/${run.id}/retry`, { version: 2 })).status).toBe(409);
});

test("a card's Try again offers the newer version before it runs anything", async () => {
  const { errand, say, click, lastTo, ana, linear } = await startOffice();
  await errand.install({ steps: [set("word", { title: "" }), ticket("file", ref("word.title"))] });
  await say("run test");
  const failure = lastTo(ana);
  await errand.install({ steps: [set("word", { title: "Mended" }), ticket("file", ref("word.title"))] });
  await click(failure, "Try again");
  expect(lastTo(ana).labels).toEqual(["Carry on with version 2", "Retry version 1"]);
  await click(lastTo(ana), "Carry on with version 2");
  expect(linear.issues.map(({ title }) => title)).toEqual(["Mended"]);
});

test("a retry from one item's step asks about that item alone", async () => {
  const { errand, run, made } = await failedOn(each(approval("ok", ref("item.name")), announce));
  for (const [index, gate] of (await errand.gates()).entries())
    await errand.decide(gate, index === 0 ? "approve" : "reject");
  const child = await again(errand, run, "retry", { from_step: "each/1/ok" });
  const gates = await errand.gates();
  expect(gates).toHaveLength(1);
  await errand.decide(gates[0], "approve");
  const ended = await reread(errand, child);
  expect([ended.status, made()]).toEqual(["partial_success", ["a", "b"]]);
  expect(stepAt(ended, "each/2/ok")).toMatchObject({ error: expect.stringContaining("rejected it") });
});

test("a gate carries on with its mended option, asks nothing twice, and repeats no call of a choice", async () => {
  const steps = ({ action, params }: ReturnType<typeof ticket>) => [
    { id: "sort", action: "llm_classify", input_from: "trigger.payload.rows", categories: ["ambiguous"] },
    {
      id: "ask",
      action: "interrupt",
      options: [
        { id: "file", label: "File", action: announce.action, params: announce.params, then: [{ action, params }] },
      ],
    },
  ];
  const { errand, run, made } = await failedOn(...steps(ticket("file", ref("item.topic"))));
  for (const gate of await errand.gates()) await errand.decide(gate, "file");
  expect(made()).toEqual(["a", "b", "c", "Billing"]);
  await errand.install({ steps: steps(ticket("file", ref("item.topic", "None"))) });
  expect((await again(errand, run, "retry", { version: 2 })).status).toBe("success");
  expect(made()).toEqual(["a", "b", "c", "Billing", "None", "None"]);
});

const says = (text: string) => calls("slack__post_message", { channel: "ops", text });

test("an agent that had posted and finished is not set to work again by a new prompt", async () => {
  const { errand, slack, ops } = await startWithModel([says("Hi"), { content: "Posted." }, says("Hello, all")]);
  const steps = (prompt: string, title: string) => [...task({ ...POSTER, prompt }).steps, set("word", { title }), FILE];
  await errand.install({ steps: steps("Greet", "") });
  const run = await errand.run();
  await errand.install({ steps: steps("Greet warmly", "Mended") });
  expect((await again(errand, run, "retry", { version: 2 })).status).toBe("success");
  expect(slack.messages(ops).map(({ text }) => text)).toEqual(["Hi"]);
});

test.each([
  ["more steps", { ...POSTER, max_steps: 6 }],
  ["other tools", { ...POSTER, tools: ["linear"] }],
])("an agent that failed after a post carries on with %s, and knows that it posted", async (_how, params) => {
  const { errand, slack, ops, results } = await startWithModel([says("Hi"), { status: 400 }, says("Hi")]);
  await errand.install(task(POSTER));
  const run = await errand.run();
  await errand.install(task(params));
  expect((await again(errand, run, "retry", { version: 2 })).status).toBe("success");
  expect(results()?.[0]).not.toContain("error");
  expect(slack.messages(ops)).toHaveLength(1);
});

test("Retry all carries every failed run on with the fix, and a second press repeats nothing", async () => {
  const { errand, mailbox, slack, linear, ana, click, lastTo } = await startOffice();
  const channel = slack.addChannel("log", { members: [ana] });
  const tell = post("say", "#log", ref("trigger.payload.title"));
  const install = (title: object) => errand.install({ ...TICKET_FOR_EACH_MAIL, steps: [tell, ticket("file", title)] });
  await install(ref("trigger.payload.attachments[9]"));
  for (const subject of ["Alpha", "Bravo"]) {
    mailbox.deliver({ subject });
    await errand.pass(2 * HOUR);
  }
  const failures = lastTo(ana);
  await install(ref("trigger.payload.title"));
  await click(failures, "Retry all");
  const offer = lastTo(ana);
  for (const label of ["Carry on with version 2", "Carry on with version 2", "Retry version 1"])
    await click(offer, label);
  expect(slack.messages(channel).map(({ text }) => text)).toEqual(["Alpha", "Bravo"]);
  expect(linear.issues.map(({ title }) => title).sort()).toEqual(["Alpha", "Bravo"]);
});

test("Retry all goes on past a run that can't carry on, and says so", async () => {
  const { errand, mailbox, slack, linear, ana, click, lastTo } = await startOffice();
  slack.addChannel("log", { members: [ana] });
  const install = (id: string, title: object) => {
    const tell = { id: "first", if: is("trigger.payload.title", "eq", "Alpha"), then: [post(id, "#log")] };
    return errand.install({ ...TICKET_FOR_EACH_MAIL, steps: [tell, ticket("file", title)] });
  };
  await install("say", ref("trigger.payload.attachments[9]"));
  for (const subject of ["Alpha", "Bravo"]) {
    mailbox.deliver({ subject });
    await errand.pass(2 * HOUR);
  }
  const failures = lastTo(ana);
  await install("tell", ref("trigger.payload.title"));
  await click(failures, "Retry all");
  await click(lastTo(ana), "Carry on with version 2");
  expect(linear.issues.map(({ title }) => title)).toEqual(["Bravo"]);
  expect(JSON.stringify(lastTo(ana))).toMatch(/Trying 1 run again.*I left 1 run as failed.*renames, moves or replaces/);
});
