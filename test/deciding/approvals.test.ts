import { expect, test } from "vitest";
import { DAY } from "../story/setup.js";
import { is, ref } from "../support/steps.js";
import { signedIn } from "../web/console/visitor.js";
import { asking, filing } from "./setup.js";

const decision = (gate: { id: string }) => `/api/gates/${gate.id}/decision`;

test("exactly the edited input runs, and history shows it", async () => {
  const { errand, slack, ana, run, titles, click, lastTo } = await filing();
  const { id } = await run("Tpyo");
  await click(lastTo(ana), "Edit first");
  await slack.submit(ana, { title: " " });
  await errand.drain();
  expect(JSON.stringify(slack.modal(ana))).toContain("The title can't be empty.");
  await slack.submit(ana, { title: "Fix {{item.title}}" });
  await errand.drain();
  expect(titles()).toEqual(["Fix {{item.title}}"]);
  expect(JSON.stringify(await errand.get(`/api/runs/${id}`))).toContain('"team":"ENG","title":"Fix {{item.title}}"');
});

test.each([
  [{ option: "approve", edits: { team: "OPS" } }, "can't be edited"],
  [{ option: "reject", edits: { title: "x" } }, "no text to edit"],
  [{ option: "approve", reason: "why not" }, "only with rejecting"],
  [{ option: "reject", remember: true }, "can't be remembered"],
])("%j is refused, and the question stays open", async (body, message) => {
  const { errand, run } = await filing();
  await run("A");
  await expect(errand.post(decision((await errand.gates())[0]), body)).rejects.toThrow(message);
  expect(await errand.gates()).toHaveLength(1);
});

test("a reason for rejecting shows on the card and in the run", async () => {
  const { errand, slack, ana, run, titles, click, lastTo } = await filing();
  const { id } = await run("A");
  const card = lastTo(ana);
  await click(card, "Reject with a reason");
  await slack.submit(ana, { reason: "too expensive" });
  await errand.drain();
  expect(card.text).toContain("Ana chose Reject: too expensive");
  expect(JSON.stringify(await errand.get(`/api/runs/${id}`))).toContain("You rejected it: too expensive");
  expect(titles()).toEqual([]);
});

test("a run's record calls its owner “You”, and anyone else by name", async () => {
  const { errand, ben, run, click, lastTo } = await filing();
  const summaryOf = async ({ id }: { id: string }) => (await errand.get(`/api/runs/${id}`)).summary;
  const cancelled = await run("A");
  await errand.post(`/api/runs/${cancelled.id}/cancel`);
  expect(await summaryOf(cancelled)).toBe("You cancelled it.");

  await errand.install({ steps: [{ id: "ok", action: "approval", params: { message: "Go?" }, approvers: ["@Ben"] }] });
  const own = await run();
  await errand.decide((await errand.gates())[0], "reject");
  const others = await run();
  await click(lastTo(ben), "Reject", { user: ben });
  expect([await summaryOf(own), await summaryOf(others)]).toEqual(["You rejected it.", "Ben rejected it."]);
});

test("“Always allow this” settles what it covers, is listed with the rules, and lasts 30 days", async () => {
  const { errand, slack, ana, run, titles, click, command, lastTo } = await filing();
  await run("A", "B");
  await click(lastTo(ana), "Always allow this");
  expect((await run("C")).counts).toMatchObject({ memory: 1 });
  expect(titles().sort()).toEqual(["A", "B", "C"]);
  const text = "Always allow Test to file a Linear ticket in ENG";
  expect((await errand.get("/api/rules")).items).toMatchObject([{ kind: "always_allow", text, hits: 2 }]);
  await slack.openHome(ana);
  const inConsole = await (await signedIn(errand)).read("/console/rules");
  for (const shown of [(await command("rules")).text, slack.home(ana).text, inConsole]) expect(shown).toContain(text);
  expect(slack.home(ana).labels).toContain("Stop allowing");
  expect(inConsole).toContain("Stop allowing");
  await errand.pass(30 * DAY);
  expect((await run("D")).status).toBe("waiting");
  expect((await errand.get("/api/rules")).total).toBe(0);
});

test.each(["click", "delete", "change"])("a %s ends it", async (way) => {
  const { errand, run, install, click, command } = await filing();
  await run("A");
  const { rule_id } = await errand.post(decision((await errand.gates())[0]), { option: "approve", remember: true });
  await install(asking());
  expect((await run("B")).status).toBe("success");
  if (way === "click") await click(await command("rules"), "Stop allowing");
  if (way === "delete") await errand.request("DELETE", `/api/rules/${rule_id}`);
  if (way === "change") {
    await install(asking({ params: { team: "ENG", title: "Other" } }));
    await install(asking());
  }
  expect((await run("C")).status).toBe("waiting");
  expect((await errand.get("/api/rules")).total).toBe(0);
});

test("it covers one destination, and under a rules step its items count as handled by a rule", async () => {
  const { errand, ana, click, lastTo } = await filing();
  const categories = [{ name: "all", when: is("item.title", "not_empty") }];
  const rules = [{ category: "all", action: "linear.create_issue", params: { team: "ENG" } }];
  const sort = { id: "sort", action: "llm_classify", input_from: "trigger.payload.items", categories };
  await errand.install({ steps: [sort, { id: "act", rules }] });
  await errand.run({ items: [{ title: "A" }] });
  await click(lastTo(ana), "Always allow this");
  expect((await errand.run({ items: [{ title: "B" }] })).counts).toMatchObject({ memory: 1, auto: 0 });

  const each = { id: "each", for_each: ["ENG", "OPS"], steps: [asking({ params: { team: ref("item"), title: "T" } })] };
  await errand.install({ steps: [each] });
  await errand.run();
  await click(lastTo(ana), "Always allow this");
  expect(await errand.gates()).toMatchObject([{ input: { team: "OPS" } }]);
});

test.each<[string, object, object]>([
  ["strict_confirm", {}, { approval: "strict_confirm" }],
  ["approval: always", { approval: "always" }, {}],
  ["an untrusted destination", { params: { team: ref("item.team"), title: "T" } }, {}],
])("it is never offered under %s", async (_name, step, fields) => {
  const { errand, ana, run, lastTo } = await filing(asking(step), fields);
  await run("A");
  expect(lastTo(ana).labels).toEqual(["Approve", "Reject", "Edit first", "Reject with a reason"]);
  const body = { option: "approve", remember: true };
  await expect(errand.post(decision((await errand.gates())[0]), body)).rejects.toThrow("has to ask every time");
});
