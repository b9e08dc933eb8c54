import { expect, test } from "vitest";
import { startTrackers } from "../support/trackers.js";

test.each([
  ["When a PR is opened in acme/api, nudge each reviewer", /is opened\.[\s\S]*Message each reviewer/],
  [
    "When an issue is opened in acme/api, post it in #team and ping the assignee",
    /Post in #team[\s\S]*essage the assignee/,
  ],
  ["When a PR is merged in acme/api, thank the author", /essage the author.*Thank you!/],
  ["Every Friday at 9 DM everyone their overdue Linear tickets", /essage the assignee/],
  ["Rotate support weekly between Ana and Ben, and announce it in #team Mondays at 9", /Rotation: Support/],
  ["Every Monday at 9 send each person their own open Linear tickets", /essage the assignee/],
  ["When a PR is closed without merging in acme/api, tell me", /pull request in acme\/api is closed\./],
  ["When a PR is opened or updated in acme/api, tell me", /can't see edits/],
  ["When a label is removed from an issue in acme/api, tell me", /not when one is taken off/],
  ["When a Linear ticket moves from Todo to In Progress, tell me", /previous stat\w+ is “Todo”/],
  ["When a Linear ticket moves to In Review, tell me", /a Linear ticket enters a status.*“review”/],
  ["When a Linear ticket is created or updated, tell me", /is created or changes/],
  ["When a Linear ticket is overdue, ping the assignee", /Every day[\s\S]*List the open Linear tickets/],
  ["Every Monday at 9am list the Linear tickets in Todo", /open Linear tickets\.[\s\S]*status is “Todo”/],
  ["Every Monday at 9am list the Linear tickets that are not done", /open Linear tickets\.\n(?!• Keep)/],
  ["Every Monday at 9am list the Linear tickets in progress for more than 5 days", /in progress for at least 5 days/],
  ["Every Monday at 9am list the issues in acme/api with no activity for 2 weeks", /idle for at least 14 days/],
  ["Every Friday at 4pm send me the Linear tickets I completed", /the person is you/],
  ["Whoever owns an overdue ENG ticket should hear about it each weekday at 9:30", /essage the assignee/],
  ["Could the author of each PR in acme/api get a polite nudge on Fridays at 2pm?", /essage the author/],
  ["When a DES ticket that's mine changes, tell me", /assignee is you/],
  ["Stale ENG tickets should be posted in #team every Monday at 9", /tickets of ENG\.[\s\S]*idle for at least 14 days/],
  ["When a DES ticket reaches In Review, tell me", /enters a status.*“review”/],
  ["Ping me when a PR is opened in acme/api, but skip drafts", /is opened, only if.*not.*draft/],
  [
    "When a check fails in acme/api, tell #team, but not for Dependabot's PRs",
    /fails in acme\/api, only if it is not by “dependabot”/,
  ],
])("%s", async (sentence, reply) => {
  const { say } = await startTrackers();
  expect((await say(sentence)).text).toMatch(reply);
});
