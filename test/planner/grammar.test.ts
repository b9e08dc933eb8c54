import { expect, test } from "vitest";
import { outline } from "./outline.js";

test.each([
  ["Alert me when I get a new gmail message", "gmail.message: errand.notify_owner"],
  [
    "Send me my agenda and summarize #eng every weekday at 8am",
    "schedule: read calendar.list_events; errand.notify_owner; read slack.read_channel(channel: #eng); ai.summarize; errand.notify_owner",
  ],
  [
    "When a row is added to the Leads sheet, send me my agenda",
    "sheets.row_added(spreadsheet: Leads): each [read calendar.list_events; errand.notify_owner]",
  ],
  [
    "new row in the Leads spreadsheet -&gt; #sales",
    "sheets.row_added(spreadsheet: Leads): each [slack.post_message(channel: #sales)]",
  ],
  [
    "tell #legal when files are added or changed in the Signed folder",
    "drive.item_added(folder: Signed, include_edits: true): slack.post_message(channel: #legal)",
  ],
  [
    'Give me a webhook that posts "Deployed {version}" to #ops',
    "webhook: slack.post_message(channel: #ops) “Deployed {{@item.version}}”",
  ],
  [
    "whoever joins #support gets a DM with https://example.com/start",
    "slack.member_joined(channel: #support): slack.send_dm(person: {{@slack.person}}) “https://example.com/start”",
  ],
  [
    'tell me when example.com/gig no longer says "coming soon"',
    "schedule: page-watch/1(url: https://example.com/gig, until: gone, words: coming soon) [errand.notify_owner]",
  ],
  [
    "10 minutes before the Release meeting, pull the open PRs in acme/web and list them in #releases",
    "calendar.meeting(minutes_before: 10): if title contains Release [read github.list_pull_requests(repository: acme/web); slack.post_message(channel: #releases)]",
  ],
  ["what's on my calendar today?", "now: read calendar.list_events(day: today); errand.notify_owner"],
])("events and reads: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "Label mail from a@example.com as Work and mail from b@example.com as Home",
    "gmail.message: if sender is a@example.com [gmail.add_label(label: Work)]; if sender is b@example.com [gmail.add_label(label: Home)]",
  ],
  [
    'Star mail from dana@example.com or lee@example.com unless the subject contains "fyi"',
    "gmail.message: if ((sender is dana@example.com or sender is lee@example.com) and not subject contains fyi) [gmail.star]",
  ],
  [
    "Forward mail with an amount over $500 to books@example.com",
    "gmail.message: if amount gt 500 [gmail.forward(to: books@example.com)]",
  ],
  ["archive everything that is not from example.com", "gmail.message: if not sender is example.com [gmail.archive]"],
  [
    "Mondays at 9am post the rows of the Bills sheet where Status is not Paid and Due is within 7 days in #finance",
    "schedule: read sheets.read_rows(spreadsheet: Bills); if (not Status is Paid and Due days 0,7) [slack.post_message(channel: #finance)]",
  ],
  [
    "list open PRs in acme/chart.js at 9am daily, no drafts, ignore the wip label",
    "schedule: read github.list_pull_requests(repository: acme/chart.js); if (not draft is true and not label is wip) [errand.notify_owner]",
  ],
  [
    'if anyone other than Dana posts in #news, reply in thread "Please use #help"',
    "slack.message(channel: #news): if not author is Dana [slack.reply_in_thread “Please use #help”]",
  ],
  [
    'File a Linear ticket for mail with "outage" in the subject and tell me',
    "gmail.message: if subject contains outage [linear.create_issue; errand.notify_owner]",
  ],
  [
    "When a webhook comes in with amount over 500, post it in #big, otherwise in #small",
    "webhook: if amount gt 500 [slack.post_message(channel: #big)] else [slack.post_message(channel: #small)]",
  ],
])("tests on fields: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "If someone asks for pricing, draft a reply with https://example.com/pricing",
    "gmail.message: judge {asks for pricing: gmail.create_draft “https://example.com/pricing”}",
  ],
  ["Marketing emails should be archived", "gmail.message: judge {Marketing: gmail.archive}"],
  [
    "Support requests should become a Linear ticket in SUP. Not the ones from example.com though.",
    "gmail.message: if not sender is example.com [judge {Support requests: linear.create_issue(team: SUP)}]",
  ],
  [
    'people keep emailing to ask our opening hours. when they do, reply "We open at 9"',
    "gmail.message: judge {keep emailing to ask our opening hours: gmail.reply “We open at 9”}",
  ],
  [
    'Receipts: forward to books@example.com, label "Receipt"',
    "gmail.message: judge {Receipts: gmail.forward(to: books@example.com); gmail.add_label(label: Receipt)}",
  ],
])("described categories: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "When someone reacts with :bug: in #qa, create a Linear ticket and reply in the thread with its link",
    "slack.reaction(emoji: :bug:, channel: #qa): linear.create_issue; slack.reply_in_thread showing @result",
  ],
  [
    "Fridays at 4pm add up the Hours column of the Time sheet and tell me",
    "schedule: read sheets.read_rows(spreadsheet: Time); data.total(as: sum, field: {{@path.Hours}}); errand.notify_owner",
  ],
  [
    "Every Monday at 9am DM each Owner in the Tasks sheet whose Status is Open",
    "schedule: read sheets.read_rows(spreadsheet: Tasks); if Status is Open [slack.send_dm(person: {{@slack.Owner}})]",
  ],
  [
    "When a file is added to the Press folder, ask @Kim to approve, then post it in #news",
    "drive.item_added(folder: Press): ask @Kim; slack.post_message(channel: #news)",
  ],
  [
    "When a webhook comes in, ask for approval in #finance before passing it on to https://erp.example.com/in",
    "webhook: ask me; webhook.send(url: https://erp.example.com/in)",
  ],
  [
    'When someone joins #new, wait 2 days and then DM them "How is it going?"',
    "slack.member_joined(channel: #new): wait 2 days; slack.send_dm(person: {{@slack.person}}) “How is it going?”",
  ],
  [
    'Fridays at 5pm send "Lock up" to #office and #staff, and email it to desk@example.com too',
    "schedule: slack.post_message(channel: #office) “Lock up”; slack.post_message(channel: #staff) “Lock up”; gmail.send(to: desk@example.com) “Lock up”",
  ],
  [
    'Reply "Thanks" to mail from lee@example.com, but don\'t send it',
    "gmail.message: if sender is lee@example.com [gmail.create_draft “Thanks”]",
  ],
])("several actions: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "- mail from a@example.com → archive\n- mail from b@example.com → label Bills",
    "gmail.message: if sender is a@example.com [gmail.archive]; if sender is b@example.com [gmail.add_label(label: Bills)]",
  ],
  [
    'Remind me to stretch every day at 3pm, and on Fridays at 4pm post "Demo time" in #eng',
    "schedule: errand.notify_owner “Stretch”\nschedule: slack.post_message(channel: #eng) “Demo time”",
  ],
])("several chores: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "I keep missing #incidents. Give me a rundown of it at 6pm daily.",
    "schedule: read slack.read_channel(channel: #incidents); ai.summarize; errand.notify_owner",
  ],
  [
    "I would like emails from lee@example.com to be starred so that I never miss them.",
    "gmail.message: if sender is lee@example.com [gmail.star]",
  ],
  [
    "The #updates channel is to be informed each time the Reports folder receives a new file",
    "drive.item_added(folder: Reports): slack.post_message(channel: #updates)",
  ],
  [
    "Kitchen duty goes Kim, Lee, Sam, in that order. Announce who has it in #kitchen on Mondays at 9am.",
    "schedule: rotation(people: Kim,Lee,Sam, duty: Kitchen duty) [slack.post_message(channel: #kitchen)]",
  ],
])("talk and voice: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "Triage my inbox daily at 8am. never ever archive, label or star mail from a@example.com",
    "schedule: read gmail.search_threads; judge {mail from a@example.com:}",
  ],
  [
    "Triage my inbox daily at 8am. neither archive newsletters nor star them",
    "schedule: read gmail.search_threads; judge {mail that is newsletter:}",
  ],
  [
    "Triage my inbox daily at 8am. newsletters should not be archived",
    "schedule: read gmail.search_threads; judge {mail that is newsletter:}",
  ],
  [
    "Triage my inbox daily at 8am. I don't want you to archive newsletters",
    "schedule: read gmail.search_threads; judge {mail that is newsletter:}",
  ],
  [
    "Triage my inbox daily at 8am. Don't:\n- archive newsletters",
    "schedule: read gmail.search_threads; judge {mail that is newsletter:}",
  ],
  [
    "Triage my inbox daily at 8am. Archive mail from example.com but leave a@example.com alone",
    "schedule: read gmail.search_threads; judge {mail from example.com and not from a@example.com: gmail.archive | mail from a@example.com:}",
  ],
  [
    'watch example.com/status and don\'t tell me if it says "maintenance"',
    "schedule: ?action; page-watch/1(url: https://example.com/status, words: maintenance) []",
  ],
])("bans, which never turn into their opposite: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  ["Send new mail to Dropbox", "gmail.message: ?action"],
  ["Erase mail from spam@example.com", "gmail.message: if sender is spam@example.com [?action]"],
  ["let me know when NVDA moves more than 5% in a day", "schedule: ?trigger; errand.notify_owner"],
  ["every week compare the prices of our three biggest competitors", "schedule: ?action"],
])("what nothing connected can do: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "Archive newsletters, but never the one from editor@example.com",
    "gmail.message: if (newsletter is true and not sender is editor@example.com) [gmail.archive]",
  ],
  [
    "Label mail from example.com as Agency, with the exception of billing@example.com",
    "gmail.message: if (sender is example.com and not sender is billing@example.com) [gmail.add_label(label: Agency)]",
  ],
  [
    "Mail from shop@example.com: if its over $1000 tell me, otherwise forward to books@example.com",
    "gmail.message: if sender is shop@example.com [if amount gt 1000 [errand.notify_owner] else [gmail.forward(to: books@example.com)]]",
  ],
  [
    'Forward mail from lee@example.com to kim@example.com with a note saying "Please handle"',
    "gmail.message: if sender is lee@example.com [gmail.forward(to: kim@example.com) “Please handle”]",
  ],
  [
    'Have a draft email to team@example.com waiting every Monday at 8am, subject "Brief", body "Priorities follow"',
    "schedule: gmail.draft_mail(subject: Brief, to: team@example.com) “Priorities follow”",
  ],
  [
    "After each meeting, draft them a follow-up email",
    "calendar.meeting_ended: meeting-followup [errand.notify_owner]",
  ],
  [
    "Once the notes from a meeting are ready, pass the link along to Chloe",
    "calendar.notes_ready: slack.send_dm(person: Chloe) showing notes",
  ],
])("exceptions and drafts, where a slip would do harm: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});
