import { describe, expect, it } from "vitest";
import { firstStep, planned } from "./setup.js";

describe("reminders", () => {
  it.each([
    ["remind me every friday at 4pm to clean my inbox", "Clean my inbox"],
    ["can you remind me to call mom tomorrow at 5pm about the party?", "Call mom about the party"],
    ["remind me to post in #ops tomorrow at 9am please", "Post in #ops"],
    ["remind me tomorrow at 9am not to eat", "Not to eat"],
    ["remind me tomorrow at 9am: don't forget Q&amp;A prep :tada:", "Don't forget Q&A prep :tada:"],
    ["set a reminder for tomorrow at 9am to renew <http://example.com|example.com>", "Renew example.com"],
    [
      "<@U0BOT> remnid me daily at 9am to read <https://example.com/a?b=1&amp;c=2>",
      "Read https://example.com/a?b=1&c=2",
    ],
  ])("keeps the words of %j", async (sentence, text) => {
    const plan = await planned(sentence);
    expect(plan).toMatchObject({ questions: [], notUnderstood: [] });
    expect(plan.workflow?.steps).toEqual([{ id: "remind", action: "errand.notify_owner", params: { text } }]);
  });

  it.each([
    ["post “doors open, badge in” to <#C1|office> every day at 7am", "#office", "doors open, badge in"],
    ['every monday at 9am send <!here> "freeze at 5pm" in <#C1>', "<#C1>", "<!here> freeze at 5pm"],
    [
      "every weekday at 9am post this in #team\n*Standup*\n1. what is done\n2. blockers?",
      "#team",
      "*Standup*\n1. what is done\n2. blockers?",
    ],
    ["send a reminder to #general every monday at 9am: standup is at 10", "#general", "Standup is at 10"],
    ["say good morning in #general every weekday at 9am", "#general", "Good morning"],
    ["remind the designers to vote in #design every friday at 9am", "#design", "Vote"],
    ["every day at 2pm, tell #daily-ops accruals are due", "#daily-ops", "Accruals are due"],
  ])("sends %j to others", async (sentence, channel, text) => {
    expect(await firstStep(sentence)).toMatchObject({ action: "slack.post_message", params: { channel, text } });
  });

  it("asks for each missing value, and takes the answers", async () => {
    const open = await planned("remind <@U7> to");
    expect(open.questions.map(({ field }) => field)).toEqual(["schedule", "message"]);
    expect(open.workflow?.trigger).toEqual({ type: "manual" });

    const done = await planned("remind <@U7> to", { schedule: "every day at 9am", message: "“Stretch”" });
    expect(done.questions).toEqual([]);
    expect(done.workflow?.trigger).toMatchObject({ timezone: "Europe/Amsterdam" });
    expect(done.workflow?.steps[0]).toMatchObject({ params: { person: "<@U7>", text: "Stretch" } });
  });

  it("asks again, saying why, when an answer is not a schedule", async () => {
    const { questions } = await planned("remind me to stretch", { schedule: "banana" });
    expect(questions).toMatchObject([{ field: "schedule", text: expect.stringContaining("“banana”") }]);
  });
});

describe("webhook to Slack", () => {
  it.each([
    ["when a webhook comes in, post it in #ops", { $ref: "trigger.summary" }],
    ['a webhook that posts "Deployed {version}" to #ops', { $template: "Deployed {{trigger.payload.version}}" }],
    [
      "send webhooks to #ops and include the fields repo.name, id",
      { $template: "Repo name: {{trigger.payload.repo.name}}\nId: {{trigger.payload.id}}" },
    ],
  ])("words the message for %j", async (sentence, text) => {
    expect(await firstStep(sentence)).toMatchObject({ params: { channel: "#ops", text } });
  });

  it("asks where it goes, until the answer names one place", async () => {
    const text = 'when a webhook comes in, post "Deployed"';
    expect((await planned(text, { to: "#a or #b" })).questions[0]?.text).toContain("Where should it go?");
    expect(await firstStep(text, { to: "alerts" })).toMatchObject({ params: { channel: "#alerts" } });
  });
});

it.each([
  'Forward mail from lee@example.com to kim@example.com with a note saying "Please handle"',
  'Mail from lee@example.com should go to kim@example.com with the note "Please handle"',
])("a forward keeps its note: %s", async (sentence) => {
  const { workflow, notUnderstood } = await planned(sentence);
  expect(notUnderstood).toEqual([]);
  expect(JSON.stringify(workflow)).toMatch(/gmail\.forward.*"note":"Please handle"/);
});

describe("what a message holds", () => {
  const stepsOf = async (sentence: string) => {
    const plan = await planned(sentence, { "address of me": "ana@example.com" });
    expect(plan).toMatchObject({ questions: [], notUnderstood: [] });
    return JSON.stringify(plan.workflow?.steps);
  };

  it.each(["message with", "email with", "DM listing"])("reads “one %s” as it reads “a”", async (words) => {
    const sentence = (article: string) =>
      `Every day at 8am send me ${article} ${words} today's meetings and unread mail`;
    const steps = await stepsOf(sentence("one"));
    expect(steps).toContain("calendar.list_events");
    expect(steps).toBe(await stepsOf(sentence("a")));
  });

  it("takes the agenda of one meeting as its description, and of a day as its meetings", async () => {
    const before = "15 minutes before each meeting, send me the";
    expect(await stepsOf(`${before} agenda and who is coming`)).toBe(
      await stepsOf(`${before} description and attendees`),
    );
    expect(await stepsOf(`${before} attendees`)).toContain("{{trigger.payload.attending}}");
    expect(await stepsOf("Every day at 8am send me the agenda")).toContain("calendar.list_events");
  });

  it.each([
    [
      "Rotate the release captain between <@U1>, <@U2> and <@U3> every Monday and announce it in #eng",
      "Release captain",
    ],
    ["Every Monday alternate dish duty between <@U1> and <@U2> in #eng", "Dish duty"],
    ["Every Monday rotate Support Lead among <@U1> and <@U2> in #eng", "Support Lead"],
  ])("names the duty in %j, and not the verb", async (sentence, duty) => {
    expect(await stepsOf(sentence)).toContain(`"${duty}: it's your turn`);
  });
});

describe("an email digest", () => {
  it.each(["Every day at 6pm send me an email recap", "send me an email digest every morning at 7"])(
    "is one of mail in %j",
    async (sentence) => {
      expect(await planned(sentence)).toMatchObject({ questions: [], workflow: { name: "Email recap" } });
    },
  );

  it.each(["send me an email summary of #eng", "read #eng and send me an email digest"])(
    "is sent by mail in %j",
    async (words) => {
      const steps = JSON.stringify(
        (await planned(`every friday at 5pm ${words}`, { "address of me": "me@example.com" })).workflow?.steps,
      );
      expect(steps).toMatch(/slack\.read_channel.*gmail\.send/);
      expect(steps).not.toContain("gmail.search_threads");
    },
  );
});
