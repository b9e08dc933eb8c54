import { expect, test } from "vitest";
import { outline } from "./outline.js";

const SHOP = "https://shop.example/p/12";
const BLOG = "https://example.com/blog";

test.each([
  [
    "Our form can call a webhook. For each submission, post the name in #leads",
    "webhook: slack.post_message(channel: #leads) showing name",
  ],
  [
    "Our monitor can call a web address but can't set headers. Give me one and DM me when it's called",
    "webhook: errand.notify_owner",
  ],
  ["Typeform has webhooks, so send each new response to #feedback", "webhook: slack.post_message(channel: #feedback)"],
  [
    "Our rig signs with Standard Webhooks; when the result is fail, tell me",
    "webhook(signer: standard): if result is fail [errand.notify_owner]",
  ],
  [
    "Set up a Stripe webhook. The event is invoice.payment_failed. Tell me",
    "webhook.stripe(event: invoice.payment_failed): errand.notify_owner",
  ],
  [
    "When a Standard Webhooks event comes in, tell me. I only care about email.bounced",
    "webhook.standard(event: email.bounced): errand.notify_owner",
  ],
  [
    "When a GitHub webhook comes in, tell me. I only want the release event.",
    "webhook.github(event: release.published): errand.notify_owner",
  ],
  [
    `The gauge is at ${SHOP}. Message me if the water level rises past 3.`,
    `schedule: value-watch(url: ${SHOP}, above: 3, field: water level) [errand.notify_owner]`,
  ],
  [
    `Tell me when the Heron 8x42 binoculars at ${SHOP} cost less than 150`,
    `schedule: value-watch(url: ${SHOP}, below: 150, money: true) [errand.notify_owner]`,
  ],
  [
    `Watch queue.depth in ${SHOP} and tell me when it passes 5`,
    `schedule: value-watch(url: ${SHOP}, reaches: 5, field: queue.depth) [errand.notify_owner]`,
  ],
  [
    `There's a blog at ${BLOG}, find its feed and put new posts in #news`,
    `feed.entry_at(url: ${BLOG}): slack.post_message(channel: #news)`,
  ],
  [
    `Follow ${BLOG} and every Monday send me a summary of the new ones`,
    `schedule: read feed.new_entries_at(url: ${BLOG}); ai.summarize; errand.notify_owner`,
  ],
  [
    "Send me road closures from https://example.com/closures.rss",
    "feed.entry_at(url: https://example.com/closures.rss): errand.notify_owner",
  ],
  [
    `Would you watch ${BLOG}/feed and only send me items mentioning "sale"?`,
    `feed.entry_at(url: ${BLOG}/feed): if text contains sale [errand.notify_owner]`,
  ],
  [
    "When a webhook comes in, tell me about the ones where country is UK",
    "webhook: if country is UK [errand.notify_owner]",
  ],
  [
    "When a webhook comes in, tell me. The type must be order.created",
    "webhook: if type is order.created [errand.notify_owner]",
  ],
  [
    "I sell prints through Stripe. Tell me each time one sells",
    "webhook.stripe(event: charge.succeeded,any): errand.notify_owner",
  ],
  ["Our alarm company can call a webhook when the alarm is set off; DM me", "webhook: errand.notify_owner"],
  ["When a webhook comes in, if weight is more than 25 kg, tell me", "webhook: if weight gt 25 [errand.notify_owner]"],
])("%s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  "Our status page is https://status.example. Tell @Lee if it's ever unavailable.",
  `Our shop is ${SHOP}. If it falls over tell @Lee`,
  `If guests can't reach ${SHOP}, tell @Lee, then tell her when it's fine again`,
])("an outage: %s", (text) => {
  expect(outline(text)).toMatch(/^schedule: site-watch\(.*\) \[slack.send_dm\(person: @Lee\)\]$/);
});

test.each([
  [`Until June, watch ${SHOP} and tell me when it's under 40`, /\?condition/],
  ["Remind me on Friday to set up a webhook for the shop, and tell @Bo", /set up a webhook/i],
  ["Our CI sends a webhook with status failed. Tell me.", /status is failed/],
])("a time, a reminder or a test is no introduction: %s", (text, kept) => {
  expect(outline(text)).toMatch(kept);
});

test.each([
  "Our backup script calls a webhook after each run. For each failure, tell me",
  "The freezer sends a webhook with temp_c. Warmer than -15, alert #kitchen.",
  "Our shop sends a webhook for orders and refunds. For each order, post the total in #sales",
  "Send me remote jobs from https://jobs.example/feed",
  `The donation page, ${SHOP}, must not be down unnoticed. Post in #ops if it is.`,
])("words that may narrow it are asked about: %s", (text) => {
  expect(outline(text)).toContain("?condition");
});

test.each([
  [`Watch ${BLOG}.atom for anything saying end of life and create an ENG ticket`, "contains end of life [linear"],
  [`Post everything new on ${BLOG}.rss in #news, except items about road works`, "if not text contains road works ["],
  [`I need the council's notices, ${BLOG}.rss, in #legal as they're published`, "post_message(channel: #legal)"],
  [`I'd love the new recipes from ${BLOG}, though only ones that mention lamb`, "if text contains lamb ["],
])("words that are looked for in a feed pick its entries: %s", (text, part) => {
  expect(outline(text)).toMatch(/^feed\./);
  expect(outline(text)).toContain(part);
});

test.each(["is down or changes", "changes or goes down", "is down or the content has changed"])(
  "“%s” is two watches",
  (words) => {
    const watches = outline(`Tell #ops if ${SHOP} ${words}`).split("\n");
    expect(watches).toEqual(
      ["site", "page"].map((kind) => expect.stringMatching(`${kind}-watch\\(url: ${SHOP}.*#ops`)),
    );
  },
);

const STATS = "https://example.com/stats.json";

test.each([
  [`${STATS}, level over 2.5, message me`, `value-watch(url: ${STATS}, above: 2.5, field: level)`],
  [`Hourly check ${STATS}, if backlog > 200 tell me`, `value-watch(url: ${STATS}, above: 200, field: backlog)`],
  [`If rain.last24h in ${STATS} exceeds 25, tell me`, "above: 25, field: rain.last24h"],
  [`Tell me when status at ${STATS} is anything other than ok`, "is_not: ok, field: status"],
  [`Check ${STATS} hourly and tell me if status isn't "ok"`, "is_not: ok, field: status"],
  [`Watch ${SHOP} and if it's down, open an ENG ticket and tell me`, `schedule: site-watch(url: ${SHOP}`],
  [`DM me if it's down: ${SHOP}`, `schedule: site-watch(url: ${SHOP}`],
  ["New episodes https://example.com/a.xml, dm me, not trailers", "if not text contains trailer"],
  ["Python jobs on https://example.com/feed.rss: DM me", "?condition"],
  [
    'When a webhook comes in, post it in #ops unless the event is "ping"',
    "webhook: if not event is ping [slack.post_message(channel: #ops)]",
  ],
  ["When the e-sign webhook fires with event equal to signed, tell me", "webhook: if event is signed"],
  ["When a webhook comes in, tell me if the humidity it sends is below 40", "if humidity lt 40"],
  ["Give me a webhook that DMs me the location", "webhook: errand.notify_owner showing location"],
  ["When a webhook comes in, post title and comment to #fixes", "(channel: #fixes) showing title,comment"],
  ["If a PDF invoice comes in for more than 10,000, DM me", "if amount gt 10000"],
])("a condition or field keeps its place: %s", (said, part) => {
  expect(outline(said)).toContain(part);
});

test("a number that counts something is no paper's amount", () => {
  expect(outline("If an invoice mail has more than 3 attachments, tell me")).not.toContain("amount");
});
