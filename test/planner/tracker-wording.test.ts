import { expect, test } from "vitest";
import { outline } from "./outline.js";

const DAILY = "Every day at 9am";

test.each([
  [
    "When someone asks me for a review in acme/web, DM me",
    "review_requested(repository: acme/web): if reviewers is me",
  ],
  ["Tell me whenever someone asks me for a review", "review_requested: if reviewers is me"],
  ["When I get a review request on GitHub, tell me", "review_requested: if reviewers is me"],
  ["When someone asks @Ana for a review in acme/web, tell me", "if reviewers is @Ana"],
  ["When someone mentions me in a comment on acme/web, DM me", "if mentioned is me"],
  ["When I label an acme/web issue needs-info, tell #qa", "(actor is me and label is needs-info)"],
  ["When someone other than me closes an issue in acme/web, tell me", "if not actor is me"],
  ["When I reassign an OPS ticket, post it in #ops", "?condition"],
  ["When I get a new SUP ticket, DM me", "assigned(team: SUP): if assignee is me"],
  ["When someone moves a DES ticket to Approved, tell me", "moved(team: DES): if state is Approved"],
  ["When an ENG ticket is moved back to Todo, tell its assignee", "@slack.assignee"],
  ["Tell me when the priority of an ENG ticket is raised to Urgent", "prioritized(team: ENG): if priority is urgent"],
  ["When a job in OPS is marked done, tell #ops", "linear.issue.completed(team: OPS): slack.post"],
  ["Tell me when a PR with the needs-docs label is merged in acme/api", "if label is needs-docs ["],
  ["When main goes red in acme/api, tell #eng", "failed_check(repository: acme/api): if branch is main"],
  ["Open an ENG ticket for each new acme/api issue labeled bug", "if label is bug [linear.create_issue"],
  ["If an OPS ticket is still open after five days, tell me", "wait 5 days; if open is true"],
  ["If a SUP ticket hasn't been picked up in 30 minutes, tell me", "wait 30 minutes; if unassigned is true"],
  ["Tell me about any acme/api issue or PR labelled security", "\ngithub.pull_request.labeled"],
  ["Tell me when PR #482 in acme/api is merged", "if number is 482"],
  ["Tell me when ENG-142 is done", "if identifier is ENG-142"],
  ["Tell me when an ENG ticket is ready for QA", "moved(team: ENG): if state is Ready for QA"],
  ["When an ENG ticket is created in the Checkout project, tell me", "(team: ENG): if project is Checkout"],
  [`${DAILY} tell me who has the most open SUP tickets`, "group_by: {{@path.assignee}}"],
  [`${DAILY} tell me how many OPS tickets were opened and how many closed`, "group_by: {{@path.change}}"],
  [`${DAILY} remind everyone of their OPS tickets due today`, "@slack.assignee"],
  [`${DAILY} list the PRs in acme/api that haven't had any activity for 5 days`, "if idle gte 5"],
  ["When an ENG ticket's assignee changes, tell me", "issue.assigned(team: ENG): errand"],
  ["If a DES ticket's due date changes, tell me", "issue.rescheduled(team: DES): errand"],
  ["When a DES ticket moves from Client Review to Rework, tell me", "is Client Review and state is Rework"],
  ["Our clinic logs repairs in OPS. When one is marked urgent, tell me", "(team: OPS): if priority is urgent"],
  ["When a PR in acme/api is approved, remind the author to merge it", "“Please merge it.” showing @default"],
  [`${DAILY} send each engineer their open ENG tickets`, "@slack.assignee"],
  [`${DAILY} list the SUP tickets that came in and are still unassigned`, "change is created and unassigned is true"],
  [`${DAILY} list the PRs in acme/web with merge conflicts`, "?action"],
  [`${DAILY} list the tickets not in review for 3 days`, "(not state contains review and in_status gte 3)"],
  [`${DAILY} list the tickets not in progress for 3 days`, "(not stage is started and in_status gte 3)"],
  [`${DAILY} send me anything labelled urgent in acme/api`, "list_issues(repository: acme/api); if label is urgent"],
  [`${DAILY} send me issues and PRs labelled urgent in acme/api`, "issues(repository: acme/api); if label is urgent"],
  ["When anything is labelled urgent in acme/api, tell me", "\ngithub.pull_request.labeled"],
  ["When a PR is merged in acme/web tell #web, but ignore ones labelled chore", "if not label is chore"],
  ["When a ticket goes into triage in ENG, tell me", "moved(team: ENG): if state is Triage"],
  ["Let me know when a ticket is handed to me in Linear", "issue.assigned: if assignee is me"],
  [`${DAILY} list what @Lee closed today in SUP`, "(person is @Lee and change is completed)"],
  [`${DAILY} send me a digest of new SUP tickets`, "if change is created"],
  [`${DAILY} list the open acme/api issues that @Ben opened`, "list_issues(repository: acme/api); if author is @Ben"],
  [`${DAILY} list the OPS tickets still open after five days`, "if age gte 5"],
  [`${DAILY} list the ENG tickets that haven't been closed within a week`, "list_issues(team: ENG); if age gte 7"],
  [`${DAILY} list the SUP tickets opened more than 3 days ago`, "list_issues(team: SUP); if age gt 3"],
  [`${DAILY} nudge assignees on SUP tickets open 3+ days`, "if age gte 3 [each"],
  [`${DAILY} list the ENG tickets nobody has touched for two weeks`, "if idle gte 14"],
  [`${DAILY} list DES tickets stuck in Ready for Client for over 3 days`, "Ready for Client and in_status gt 3"],
  [`${DAILY} list the pull requests I haven't reviewed yet`, "if mine is true"],
  [`${DAILY} post the ENG tickets in #eng`, "list_issues(team: ENG)"],
  [`${DAILY}: high priority ENG tickets, to #planning`, "if priority is high [slack.post_message"],
  [`${DAILY} list the ENG bugs that were closed`, "(label is bug and change is completed)"],
  [`${DAILY} list the PRs merged into main in acme/web labelled ui`, "base is main and label is ui"],
  [`${DAILY} list the acme/api PRs with no review after 24 hours`, "(state is waiting and waited gte 1)"],
  [`${DAILY} list the acme/api PRs older than 2 days that wait for a review`, "(age gt 2 and waiting is true)"],
  [
    "When an issue in acme/api is labelled wontfix or closed, tell me",
    "\ngithub.issue.closed(repository: acme/api): errand",
  ],
  ["When an issue in acme/api is labelled bug or blocked, tell me", "if (label is bug or label is blocked)"],
  ["When an urgent DES ticket is reopened or assigned to me, tell me", "reopened(team: DES): if priority is urgent ["],
  ["When a DES ticket moves to Done or Duplicate, tell me", "\nlinear.issue.moved(team: DES): if state is Duplicate ["],
  ["When a ticket is moved to Todo in DES, tell me", "moved(team: DES): if state is Todo ["],
  ["When a file is added or updated in the Specs folder, tell me", "(folder: Specs, include_edits: true)"],
  ["When a DES ticket changes priority, tell me", "linear.issue.prioritized(team: DES): errand"],
  [`Stale tickets: ${DAILY} list the SUP tickets not updated for 5 days`, "list_issues(team: SUP); if idle gte 5 ["],
  [`Urgent tickets: ${DAILY} list the SUP tickets`, "list_issues(team: SUP); if priority is urgent ["],
  [`Support tickets: ${DAILY} list the overdue tickets`, "list_issues(team: Support)"],
  ["When jo@example.com mails me, file a ticket in ENG and label it Filed", "gmail.add_label(label: Filed)"],
  ["When jo@example.com mails me, file a ticket in ENG and label the ticket bug", "(team: ENG, labels: bug)"],
  ["When jo@example.com mails me, file a ticket in ENG and assign it to the sender", "?action"],
  ["When CI fails in acme/api, open an issue in acme/api and mark it urgent", "?action"],
])("%s", (words, part) => {
  expect(outline(words)).toContain(part);
});

test.each([
  "Could #eng get a message when a PR is merged in acme/api?",
  "Let the whole #eng channel know when a PR is merged in acme/api",
  "Our client reads #eng, so post there whenever a PR is merged in acme/api",
  "Keep #eng posted on merges in acme/api",
])("a channel that is to be told is not read: %s", (words) => {
  expect(outline(words)).toBe("github.pull_request.merged(repository: acme/api): slack.post_message(channel: #eng)");
});

test("a channel that is only named beside other items is asked about", () => {
  expect(outline("When a PR is merged in acme/api, let the busy #eng know")).toContain("?action");
});
