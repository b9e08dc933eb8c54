import { expect, test } from "vitest";
import { context, planned } from "./setup.js";

const columns = [
  { header: "Job", holds: "text", values: ["Roof", "Gate"] },
  { header: "Foreman", holds: "text", values: ["Bo", "Cy"] },
  { header: "Amount", holds: "numbers", values: ["40", "900"] },
  { header: "Trial ends", holds: "dates", values: ["2027-03-04"] },
  { header: "Status", holds: "text", values: ["Open", "Cancelled"] },
];
const withSheet = {
  ...context,
  columnsOf: async () => columns.map(({ header }) => header),
  contentsOf: async () => columns,
};
const STATUS = '"item.values.Status"},"op":"is","right":"Open"';

test.each([
  ["At 8 on weekdays send me the open Jobs sheet rows and unassigned OPS tickets", STATUS],
  ["At 8 on weekdays tell me how many jobs in the Jobs sheet have the status Open", STATUS],
  ["At 8 on weekdays send me rows in the Jobs sheet whose trial ends in 3 days", '"op":"days_away"'],
  ["At 8 on weekdays post tomorrow's rows from the Jobs sheet in #yard, leaving out cancelled ones", '"right":[1,1]'],
  ["At 8 on weekdays ping the Foreman for overdue rows in the Jobs sheet", '"person":{"$ref":"item.values.Foreman"}'],
  ["At 8 on weekdays post @Bo's open OPS tickets in #yard", "linear.list_issues"],
  ["Follow https://example.com/blog and tell me when a post mentions otters", '"source":"feed.entry"'],
  ["Save the PDFs from jo@example.com to the Bills folder, then archive the mail", '"op":"ends_with","right":".pdf"'],
  ["On Fridays at 10am poll #yard: early or late? Results at 4pm", '"question":"Early or late?"'],
  ["On Fridays at 10am ask @Bo “Lunch?” with Yes, No and Later, and tell me at 11", '"choices":"Yes\\nNo\\nLater"'],
  ["When a row is added to the Jobs sheet, ask @Bo whether he approves and tell me", "item.text"],
  [
    "At 8 on weekdays tell @Bo about anything in the Jobs sheet that isn't Cancelled",
    '"items":{"$ref":"matching.items"}',
  ],
  ["Every day at 9pm send me tomorrow's calendar and any jobs this week from the Jobs sheet", '"day":"tomorrow"'],
  ["On Fridays at 10am ask @Bo what is left, with his answer sent to me at noon", '"question":"What is left?"'],
  ["On Fridays at 10am poll #yard on which day to meet, Monday or Tuesday", '"choices":"Monday\\nTuesday"'],
  ["A week before anyone's trial ends in the Jobs sheet, remind me and @Bo at 10am", '"schedule":"0 10 * * *"'],
  ["At 8 on weekdays send me rows in the Jobs sheet unless the Status is Passed", '"right":"Passed"'],
  ["If mail from jo@example.com mentions code review, tell me", '"right":"code review"'],
  ["On Fridays at 2pm remind @Bo and @Cy to lock up until each is done", '"text":"Lock up"'],
  ["Post new acme/web releases in #yard along with the release notes", "is out."],
  [
    "For mail with a PDF attached, add foreman and amount to the Jobs sheet and tell @Bo",
    "Foreman: {{extract.fields.foreman}}",
  ],
  ["If mail from jo@example.com is still unread after 3 hours, DM me", "older_than:3h"],
  ["Every hour archive mail from jo@example.com that is older than 6 hours", "older_than:6h"],
  ["When a review is requested from @Bo in acme/web, DM him", '"person":"@Bo"'],
  ["Save attachments from @Bo's address bo@example.com to the Bills folder", '"params":{"from":"bo@example.com"}'],
  ["On Mondays at 9am ask @Bo what he plans and if he needs anything", "slack.ask_people"],
  ["Hide mail from jo@example.com as it arrives and bring it back on Friday at 4pm", '"until":"friday 4pm"'],
  ["When mail from jo@example.com arrives, archive it and put it back in 3 days", '"until":"3 days"'],
  ["When https://example.com/feed.xml has a new entry with ivy or holly in it, tell me", '"right":"holly"'],
  ["Every day at 7am see whether https://example.com/terms has changed and tell me", "web.check_page"],
  ["Every day at 9am send me the acme/web issues labelled bug opened this week", '"right":"bug"'],
  ["Every day at 2pm nudge each person who has a review waiting on acme/web", "reviewers_in_slack"],
  ["If a PDF bill is for more than 300, tell me", '"op":"gt","right":300'],
])("keeps every part: %s", async (text, part) => {
  const { questions, notUnderstood, workflow } = await planned(text, {}, withSheet);
  expect([...questions, ...notUnderstood]).toEqual([]);
  expect(JSON.stringify(workflow)).toContain(part);
});

test.each(["and their total Amount", "with the total", ", with a total at the bottom", "and how many there are"])(
  "sends the rows as well as their sum: %s",
  async (sum) => {
    const { workflow } = await planned(`On Mondays at 9am send me the rows in the Jobs sheet ${sum}`, {}, withSheet);
    expect(JSON.stringify(workflow.steps)).toMatch(/"items":\{"\$ref":"rows.items"\}.*data.total.*total.text/);
  },
);

test.each([
  ["When a PR is merged in acme/web, I'd like both @Bo and #yard to hear about it", "Hear about"],
  ["When jo@example.com sends a PDF, save it to the Bills folder and tell me that you did", "You did"],
  ['Emails with "free prize" in the subject are plainly scams, so mark them as spam', "llm_classify"],
])("makes no message or category of words for Errand: %s", async (text, stray) => {
  const { questions, workflow } = await planned(text);
  expect(questions).toEqual([]);
  expect(JSON.stringify(workflow)).not.toContain(stray);
});

test.each([
  ["Star mail from jo@example.com as it arrives and show it to me every Friday at 4pm", /not both in one chore/],
  ["Every Friday at 4pm archive mail from jo@example.com but give it back to me", /have mail come back/],
  ["The fee is due on the 20th. Nag me from 9am that day until I've paid it", /just once, or every month/],
  ['Trash delivery emails whose subject starts with "Shipped"', /all mail with “Shipped” in the subject/],
  [
    "Every day at 9am draft a reminder to the address in the Foreman column for overdue rows in Jobs",
    /What should it say/,
  ],
])("asks where a guess would be wrong: %s", async (text, question) => {
  expect((await planned(text, {}, withSheet)).questions[0].text).toMatch(question);
});

test("verbs that share their object share its wait", async () => {
  const { workflow } = await planned("Mark as read and archive anything from jo@example.com after a week");
  expect(JSON.stringify(workflow.steps)).toMatch(/"wait".*mark_read.*archive/);
});

test("rows past a limit are looked for, and not only as they are edited", async () => {
  const { workflow } = await planned("Flag any job in the Jobs sheet with Amount over 500 to #yard", {}, withSheet);
  expect(JSON.stringify(workflow.steps)).toMatch(/sheets.read_rows.*data.only_new/);
});

test("a mail to a row's own address goes once, and shows none of the row's cells", async () => {
  const text =
    "Every day at 9am, for rows in the Jobs sheet whose trial ends in 2 days, email the address in the Foreman column saying “We come soon”";
  const steps = JSON.stringify((await planned(text, {}, withSheet)).workflow.steps);
  expect(steps).toContain("data.only_new");
  expect(steps).toContain('"body":"We come soon","subject":"We come soon"');
});

test("reviews of two repositories are the owner's, under a heading that names them once", async () => {
  const text = "At 8 on weekdays list the pull requests waiting on my review in acme/web and acme/api";
  const steps = JSON.stringify((await planned(text, { github_login: "ana" })).workflow.steps);
  expect(steps).toContain("waiting for ana's review");
});

test("a total alone lists no rows", async () => {
  const { workflow } = await planned("On Mondays at 9am send me the total Amount in the Jobs sheet", {}, withSheet);
  expect(JSON.stringify(workflow.steps)).not.toContain("From Jobs");
});

test("words of one's own to someone else ask whether the row goes with them", async () => {
  const text = "Every day at 9am, if Trial ends is tomorrow in the Jobs sheet, remind @Bo to send the contract";
  expect((await planned(text, {}, withSheet)).questions.map(({ field }) => field)).toEqual(["show item"]);
  const sent = async (answer) => JSON.stringify((await planned(text, { "show item": answer }, withSheet)).workflow);
  expect(await sent("Yes")).toContain('"items":{"$ref":"matching.items"}');
  expect(await sent("No")).toContain('"text":"Send the contract"');
});

test("a second order with only a time of day comes on the first one's days", async () => {
  const { more } = await planned("Every Monday at 9am send me my calendar and remind @Bo at 11am to file the report");
  expect(more[0].workflow.trigger.schedule).toBe("0 11 * * 1");
});

test.each([
  ["Each time", true],
  ["Only at first", undefined],
])("a daily look at a value asks whether it is told while it stays past the limit: %s", async (answer, repeats) => {
  const text = "Every day at 6pm check https://example.com/night.json and tell me if low_temp is below 0";
  expect((await planned(text)).questions.map(({ field }) => field)).toEqual(["while past"]);
  expect((await planned(text, { "while past": answer })).workflow.steps[0].params.while_past).toBe(repeats);
});
