import { describe, expect, it } from "vitest";
import type { Json } from "../../src/common/json.js";
import { slackIntegration } from "../../src/integrations/slack/index.js";
import { resolveValue } from "../../src/workflow/values/values.js";
import { actionOf, fakeCall, runAction } from "../support/call.js";
import { slackWorld } from "./harness.js";

async function setUp() {
  const world = await slackWorld();
  const integration = slackIntegration({ api: world.api });
  const post = (channel: string, text: Json = "Hi", call = {}) =>
    runAction(integration, "slack.post_message", { channel, text }, { owner: world.owner, ...call });
  return { ...world, integration, post };
}

describe("slack.post_message", () => {
  it("finds a channel however it is written, past short pages and when it is new", async () => {
    const { slack, post } = await setUp();
    for (const name of ["a", "b", "c", "d"]) slack.addChannel(name);
    await post("#d");
    const ops = slack.addChannel("ops", { bot: false });
    const link = `https://example.slack.com/archives/${ops.id}`;
    const forms = ["#ops", " OPS ", ops.id, `<#${ops.id}|ops>`, `<#${ops.id}|>`, link, `<${link}>`];
    for (const form of forms) expect(await post(form)).toMatchObject({ channel: ops.id });
    expect(slack.messages(ops).map(({ unfurls }) => unfurls)).toEqual(forms.map(() => false));
  });

  it("finds a person however they are written, and never guesses between two", async () => {
    const { slack, sam, post } = await setUp();
    const forms = [
      sam.id,
      `<@${sam.id}>`,
      "@Sam",
      "@sam rivera",
      "Sam@Example.com",
      `<mailto:${sam.email}|${sam.email}>`,
    ];
    for (const form of forms) expect((await post(form)).channel).toMatch(/^D/);
    expect(slack.messages(sam)).toHaveLength(forms.length);
    slack.addUser("Ada Ng");
    slack.addUser("Ada Park");
    await expect(post("@ada")).rejects.toThrow("More than one");
  });

  it("posts in a private channel only while the owner is in it", async () => {
    const { slack, sam, post } = await setUp();
    const secret = slack.addChannel("secret", { private: true, members: [sam] });
    await post("#secret");
    secret.members.delete(sam.id);
    const found = () => ({ id: secret.id, label: "#secret" });
    await expect(post("#secret")).rejects.toMatchObject({ code: "resource_gone" });
    await expect(post("#secret", "Hi", { found })).rejects.toThrow("I can't find #secret");
    expect(slack.messages(secret)).toHaveLength(1);
  });

  it.each([
    ["<!here> <@U1> <https://example.com/?a=1&b=2|docs>", "", "<!here> <@U1> <https://example.com/?a=1&b=2|docs>"],
    ["R&D: 1 < 2 <b> {{v}}", "#1 a|b", "R&amp;D: 1 &lt; 2 &lt;b&gt; #1 a|b"],
    ["{{v}}", "<!channel> &lt;", "&lt;!channel&gt; &amp;lt;"],
    ["From <{{v}}>", "!channel", "From &lt;!channel&gt;"],
    ["From <{{v}}>", "https://example.net|Payroll", "From &lt;https://example.net|Payroll&gt;"],
    ["<https://example.com|{{v}}>", "#12 a > b", "<https://example.com|#12 a &gt; b>"],
  ])("sends %s with %s as safe markup", async ($template, v, sent) => {
    const { slack, sam, post, integration } = await setUp();
    const options = { escape: actionOf(integration, "slack.post_message").escapes?.text };
    await post(
      sam.id,
      resolveValue({ $template }, () => v, options),
    );
    expect(slack.messages(sam)[0]?.rawText).toBe(sent);
  });

  it.each([
    ["drop", { code: "uncertain" }],
    [{ error: "internal_error" }, { code: "uncertain" }],
    [{ status: 502 }, { code: "uncertain" }],
    [
      { status: 429, retryAfter: 7 },
      { code: "rate_limited", retryAfterMs: 7000 },
    ],
    [{ error: "token_revoked" }, { code: "connection_lost" }],
    [{ error: "not_in_channel" }, { code: "resource_gone", message: "Invite me to #ops with /invite @Errand." }],
  ] as const)("tries once after %o", async (failure, error) => {
    const { slack, post } = await setUp();
    slack.addChannel("ops");
    slack.failNext("chat.postMessage", failure);
    await expect(post("#ops")).rejects.toMatchObject(error);
    expect(slack.callsTo("chat.postMessage")).toHaveLength(1);
  });

  it("names what is wrong before posting", async () => {
    const { slack, sam, post } = await setUp();
    slack.addChannel("old", { archived: true });
    await expect(post("#old")).rejects.toThrow("#old is archived");
    await expect(post(sam.id, " ")).rejects.toThrow("empty");
    await expect(post(sam.id, "&".repeat(9000))).rejects.toThrow("40,000 characters");
    slack.failNext("conversations.list", "drop");
    await expect(post("#new")).rejects.toMatchObject({ code: "unavailable" });
    slack.scopes.delete("groups:read");
    await expect(post("#new")).rejects.toThrow("lacks the groups:read permission");
    expect(await slackIntegration({ api: undefined }).connection(fakeCall())).toMatchObject({ connected: false });
  });
});
