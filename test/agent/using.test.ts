import { expect, test } from "vitest";
import { meteredTranscriber } from "../../src/engine/capacity/tokens.js";
import type { Model } from "../../src/model/model.js";
import { tokensToday } from "../../src/store/runs/token-use.js";
import { startErrand } from "../support/harness.js";
import { POSTER, post, scriptedModel, start, startWithModel, task } from "./setup.js";

test("the preview lists the task, its tools, sources and bounds", async () => {
  const { command } = await start(POSTER, []);
  const { text } = await command("show test");
  expect(text).toMatch(/Work on “Help”. Tools: Slack. Sources: #ops.*At most 10 steps/);
  expect(text).toMatch(/Does without asking\n.*post message.*one of the sources.*\nAsks first\n.*anywhere but/);
});

test("a dry run previews writes and delivers nothing", async () => {
  const { errand, slack, ops, ana, told, say } = await start(POSTER, [post]);
  await say("try Test");
  expect(slack.messages(ana).at(-1)?.text).toContain("Post “Hi” in #ops");
  expect(told()).toContain("only previewed");
  expect(slack.messages(ops)).toEqual([]);
  expect(await errand.gates()).toEqual([]);
  expect(slack.messages(ana).flatMap(({ labels }) => labels)).not.toContain("Reply");
});

test("a named agent brings its instructions, skills and model, and can only narrow the tools", async () => {
  const { errand, model, told, offered } = await startWithModel([]);
  const agent = { instructions: "Be a clerk.", skills: ["tone"], tools: ["slack"], model: "small" };
  await errand.put("/api/skills/tone", { instructions: "Be brief." });
  await errand.put("/api/agents/clerk", agent);
  expect(await errand.get("/api/agents/clerk")).toMatchObject(agent);
  expect((await errand.get("/api/agents")).items).toMatchObject([{ name: "clerk" }]);
  await expect(errand.install(task({ agent: "clerk", tools: ["gmail"] }))).rejects.toThrow("may not use gmail");
  await errand.install(task({ agent: "clerk", tools: ["slack"] }));
  await errand.put("/api/agents/clerk", { ...agent, tools: ["slack.read_channel", "gmail"] });
  await errand.run();
  expect(told()).toMatch(/Be a clerk.*Be brief/);
  expect(model.requests[0]?.model).toBe("small");
  expect(offered()).toEqual(["slack__read_channel", "stop_for_owner"]);
  expect((await errand.request("DELETE", "/api/agents/clerk")).status).toBe(409);
  expect((await errand.request("GET", "/api/agents/nobody")).status).toBe(404);
});

test("without Slack, Reply carries the conversation on", async () => {
  const { env, told } = await scriptedModel([{ content: "First." }, { content: "Second." }]);
  const errand = await startErrand({ env });
  await errand.install(task({}));
  const say = errand.chat;
  expect(await say("run Test")).toMatchObject({ reply: expect.stringContaining("First.") });
  expect((await say("Reply")).reply).toContain("Your reply");
  expect((await say("Delete it")).reply).toContain("Second.");
  expect(told()).toBe("Delete it");
});

test("past the daily cap, sorting asks and a summary becomes a list, and both say why", async () => {
  const { errand, mailbox, model, slack, ana } = await start({}, [], { ERRAND_DAILY_TOKENS: "10" });
  await errand.run();
  mailbox.deliver({ from: "kim@example.org", subject: "Lunch?" });
  await errand.install({
    steps: [
      { id: "mail", action: "gmail.search_threads" },
      { id: "recap", action: "ai.summarize", params: { items: { $ref: "mail.items" } } },
      { id: "tell", action: "slack.post_message", params: { channel: ana.id, text: { $ref: "recap.text" } } },
      { id: "sort", action: "llm_classify", input_from: "mail", categories: ["newsletter", "ambiguous"] },
      { id: "ask", action: "interrupt", category: "ambiguous", options: ["archive", "skip"] },
    ],
  });
  expect((await errand.run()).status).toBe("waiting");
  expect(model.requests).toHaveLength(1);
  const [list, question] = slack.messages(ana).slice(-2);
  expect(list?.text).toMatch(/Lunch\?.*No summary this time.*today's 10 model tokens/s);
  expect(question?.text).toMatch(/Lunch\?.*today's 10 model tokens/s);
});

test("a transcription counts towards the daily cap, and is refused past it", async () => {
  const { errand } = await startWithModel([]);
  const { store } = errand.app;
  const [{ id = "" } = {}] = await store.tx(async ({ db, tables }) => db.select().from(tables.workspaces));
  const listen = meteredTranscriber(async () => "Run the digest", { dailyTokens: 10 } as Model, store, id);
  expect(await listen(new Uint8Array())).toBe("Run the digest");
  expect(await store.tx((tx) => tokensToday(tx, id))).toBe(14);
  await expect(listen(new Uint8Array())).rejects.toThrow("today's 10 model tokens");
});
