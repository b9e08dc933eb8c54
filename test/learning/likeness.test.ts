import { expect, test } from "vitest";
import { startFakeModel } from "../fakes/model.js";
import { triaging } from "../story/setup.js";
import { using } from "../support/harness.js";
import { signedIn } from "../web/console/visitor.js";
import { writer } from "./likeness-setup.js";
import { SORTING, sorting } from "./setup.js";

const ANSWERS = { pitch: "later", work: "act" };
const alternating = (amount: number) => Array.from({ length: amount }, (_, index) => (index % 2 ? "work" : "pitch"));

/** Pitches were answered Later and work Act, often enough for both to be offered. */
async function practised(fields: object = {}, workflow: object = {}) {
  const setup = await sorting({}, workflow);
  const write = writer();
  const sorts = alternating(60);
  await setup.feed(...sorts.map((sort) => ({ ...write(sort), ...fields })));
  for (const [index, { id }] of (await setup.errand.gates()).entries())
    await setup.errand.post(`/api/gates/${id}/decision`, { option: ANSWERS[sorts[index]] });
  await setup.errand.drain();
  const decide = async (option: string, accept: boolean) => {
    const { id } = (await setup.offers()).find((offer: { option: string }) => offer.option === option);
    return (await setup.errand.post(`/api/rule-offers/${id}/decision`, { accept })).rule;
  };
  const learners = () => setup.errand.app.store.read((tx) => tx.db.select().from(tx.tables.learners));
  return { ...setup, write, decide, learners };
}

test("in Slack it suggests and groups, earns the right to archive, spares correspondents, and owns up to a slip", async () => {
  const { errand, slack, ana, mailbox, morning, click, say } = await triaging();
  const write = writer();
  const mail = (sort: "pitch" | "work", from?: string) => {
    const { sender, title, text } = write(sort);
    return { from: from ?? sender, subject: title, text };
  };
  const answerAll = async () => {
    for (const { id, item } of await errand.gates()) {
      const option = /agenda|review|deploy|draft|notes/.test(item.text) ? "skip" : "archive";
      await errand.post(`/api/gates/${id}/decision`, { option });
    }
    await errand.drain();
  };
  const inInbox = () => mailbox.messages.filter(({ labelIds }) => labelIds.has("INBOX")).length;
  const said = (words: string) => slack.messages(ana).findLast(({ text }) => text.includes(words));
  await morning(...alternating(10).map((sort) => mail(sort)));
  await answerAll();

  const pitches = [1, 2, 3, 4].map(() => mail("pitch"));
  await morning(...pitches);
  const group = said("4 items like your earlier “Archive” answers");
  for (const { from } of pitches) expect(group.text).toContain(from);
  const rules = (await errand.get("/api/rules")).total;
  await click(group, "Archive");
  expect([inInbox(), (await errand.get("/api/rules")).total]).toEqual([5, rules]);

  for (const amount of [48, 48, 36]) {
    await morning(...alternating(amount).map((sort) => mail(sort)));
    await answerAll();
  }
  const offer = said("Shall I archive mail closely matching your earlier “Archive” choices, without asking?");
  expect(offer.text).toMatch(/I was sure of Archive 59 times, and right every time/);
  await morning(mail("pitch"));
  expect(await errand.gates()).toHaveLength(1);
  await click(offer, "Act when sure");
  expect(await errand.gates()).toEqual([]);

  mailbox.write({ to: "friend@far.example" });
  const before = inInbox();
  const known = ["friend@far.example", "lee@example.com"];
  await morning(mail("pitch"), mail("pitch"), ...known.map((from) => mail("pitch", from)));
  expect((await errand.gates()).map(({ item }) => item.sender).sort()).toEqual(known);
  expect(inInbox()).toBe(before + 2);
  const acted = (await errand.get("/api/items?q=archived")).items.slice(0, 2);
  expect(acted[0].why).toMatch(/^Your rule: archive mail closely .* choices, going by “\w+”, “\w+” and “\w+”\./);
  expect((await say("rules")).text).toContain("Archive mail closely matching your earlier “Archive” choices.");

  for (const { id } of [acted[0], acted[0]]) await errand.post(`/api/items/${id}/wrong`, {});
  await errand.drain();
  expect(said("gone back to asking")).toBeUndefined();
  await errand.post(`/api/items/${acted[1].id}/wrong`, {});
  await errand.drain();
  const slip = said("I've gone back to asking");
  expect(slip.labels).toEqual(["Undo what it did"]);
  await click(slip, "Undo what it did");
  expect(slack.ephemerals(ana).at(-1)?.text).toContain("Undo what this rule did to 1 item?");
  await morning(mail("pitch"));
  expect(await errand.gates()).toHaveLength(3);
}, 60_000);

test("it acts only after a yes, never against another rule, and forgetting it deletes what it learned", async () => {
  const { errand, feed, write, waiting, offers, decide, learners, say, rules } = await practised();
  expect((await offers())[0]).toMatchObject({ kind: "likeness", evidence: { sure: expect.any(Number) } });
  const rule = await decide("later", true);
  expect(await decide("act", false)).toBeNull();
  await errand.restart();
  await errand.post("/api/rules", { match: { field: "domain", value: "no.example" }, option: null, never: "later" });
  await errand.post("/api/rules", { match: { field: "sender", value: "a@ruled.example" }, option: "act" });
  const run = await feed(
    write("pitch"),
    { ...write("pitch"), sender: "a@ruled.example" },
    { ...write("pitch"), sender: "a@no.example" },
    { ...write("pitch"), sender: "a@forged.example", forged: true },
    { ...write("work"), sender: "a@work.example" },
  );
  expect(await waiting()).toEqual(["a@no.example", "a@forged.example", "a@work.example"]);
  const { items } = await errand.get(`/api/runs/${run.id}/items`);
  expect(items.map(({ done }) => done).sort()).toEqual(["marked “Act”", "marked “Later”"]);
  await errand.decide((await errand.gates()).at(-1), "act");
  expect(await offers()).toEqual([]);
  expect(JSON.stringify(await learners())).not.toContain("later");

  expect(await say("forget the rule about similar mail")).toContain(
    "Forget the rule to choose “Later” for mail closely",
  );
  expect(await say("Forget rule")).toContain("Forgotten, with all that I had learned");
  expect(await learners()).toEqual([]);
  expect(await rules()).not.toContain(rule.text);
  await feed(write("pitch"));
  expect((await errand.gates()).at(-1).message).toBe("I have no rule for this one yet.");
});

test("forged mail teaches nothing", async () => {
  const { offers, learners } = await practised({ forged: true });
  expect([await offers(), await learners()]).toEqual([[], []]);
});

test("items with no sender are learned and grouped too, ten at most, and misses revise an offer and then end it", async () => {
  const { errand, feed, write, say, offers } = await practised({ kind: "pin", sender: "" });
  await feed(...Array.from({ length: 12 }, () => ({ ...write("pitch"), kind: "pin", sender: "" })));
  const listed = await say("pending");
  expect(listed).toContain("10 items like your earlier “Later” answers");
  await say("Later");
  expect(await errand.gates()).toHaveLength(2);
  expect(await say("One by one")).toContain("I'll learn from it as usual");
  expect(await offers()).toHaveLength(2);
  await say("Act");
  const { id, evidence } = (await offers()).find(({ option }) => option === "later");
  expect(evidence.sure - evidence.right).toBe(1);
  await feed({ ...write("pitch"), kind: "pin", sender: "" });
  await errand.decide((await errand.gates()).at(-1), "skip");
  expect((await offers()).map(({ option }) => option)).toEqual(["act"]);
  expect((await errand.request("POST", `/api/rule-offers/${id}/decision`, { accept: true })).status).toBe(409);
});

test("with a model, what the learner settles costs no tokens", async () => {
  const { errand, feed, write, decide, waiting } = await practised();
  await decide("later", true);
  const model = await using(startFakeModel());
  model.answer(() => ({ content: { verdicts: [] } }));
  await errand.restart({ OPENAI_API_KEY: model.apiKey, OPENAI_BASE_URL: model.url });
  await feed(write("pitch"), write("pitch"));
  expect([model.requests, await waiting()]).toEqual([[], []]);
  await feed({ sender: "a@b.example", title: "Quite another matter" });
  expect(model.requests).not.toEqual([]);
});

test("what it learned goes with the last workflow of its bucket", async () => {
  const { errand, decide, learners, offers, rules } = await practised();
  const rule = await decide("later", true);
  await errand.request("DELETE", "/api/workflows/test");
  await errand.pass(3_600_000);
  expect([await learners(), await offers()]).toEqual([[], []]);
  expect(await rules()).not.toContain(rule.text);
});

test("the console shows an offer with its record, and then the rule", async () => {
  const { errand, offers } = await practised();
  const browser = await signedIn(errand);
  expect(await browser.read("/console/rules")).toContain("I was sure of Later 19 times, and right every time.");
  const { id } = (await offers()).find(({ option }) => option === "later");
  const press = JSON.stringify({ do: "accept_offer", offer: id });
  const page = await browser.submit("/console/press", { _back: "/console/rules", press });
  expect(page).toContain("Choose “Later” for mail closely matching your earlier “Later” choices.");
  expect(page).not.toContain("I was sure of Later");
  expect(page).toContain("It acts only when sure");
  const [rule] = (await errand.get("/api/rules")).items;
  const forget = JSON.stringify({ do: "forget", rule: rule.id });
  const asked = await browser.send("/console/press", { _csrf: await browser.csrf(), press: forget });
  expect(await browser.read(asked.headers.get("location") ?? "")).toContain("in your items goes with it");
});

test("what it learned can be forgotten before it has any rule", async () => {
  const { errand, say, learners, offers, rules } = await practised();
  const before = await rules();
  expect(await say("rules")).toContain("I also learn from the words");
  const browser = await signedIn(errand);
  expect(await browser.read("/console/rules")).toContain("Forget the words");
  expect(await say("Forget the words")).toContain("Your other rules stay.");
  expect(await learners()).toHaveLength(1);
  expect(await say("Forget them")).toContain("Forgotten.");
  expect([await learners(), await offers(), await rules()]).toEqual([[], [], before]);
  expect(await browser.read("/console/rules")).not.toContain("Forget the words");
});

test("the console forgets it too", async () => {
  const { errand, learners } = await practised();
  const browser = await signedIn(errand);
  const press = (fields: object) =>
    browser.submit("/console/press", {
      _back: "/console/rules",
      press: JSON.stringify({ do: "forget_words", ...fields }),
    });
  expect(await press({})).toContain("Forget them");
  expect(await press({ confirm: true })).toContain("Forgotten.");
  expect(await learners()).toEqual([]);
});

test("with no model, it learns described categories of pull requests, and nothing about mail from them", async () => {
  const [sort, ask] = SORTING.steps;
  const described = [
    { name: "sales", description: "Someone wants to sell us something" },
    { name: "project", description: "About our own work" },
  ];
  const steps = [{ ...sort, categories: [...described, "other", "ambiguous"] }, ask];
  const { errand, feed, write, decide, waiting } = await practised({ kind: "pull request" }, { steps });
  await decide("later", true);
  const run = await feed({ ...write("pitch"), kind: "pull request" }, { ...write("pitch"), sender: "a@mail.example" });
  expect(await waiting()).toEqual(["a@mail.example"]);
  const [{ why }] = (await errand.get(`/api/runs/${run.id}/items`)).items;
  expect(why).toMatch(/“Later” for pull request.* closely matching .* going by .* Suggested by me, and accepted by/);
});
