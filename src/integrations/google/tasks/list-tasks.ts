import { z } from "zod";
import { todayIn } from "../../../common/dates.js";
import { DAY } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import { quote } from "../../../common/words.js";
import { dayOf } from "../../../schedule/calendar.js";
import { dateWords } from "../../../schedule/phrases.js";
import { defineAction, textInput } from "../../../workflow/catalog/action.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { type Item, itemSchema, toItem } from "../../../workflow/item.js";
import type { GoogleAccount } from "../accounts.js";
import { unlessGone } from "../errors.js";
import { SCOPES } from "../scopes.js";
import { askTasks, taskListFinder } from "./api.js";

const MAX_PAGES = 10;
const DUE = ["overdue", "today", "tomorrow", "week"] as const;
/** The last day that counts, from today. What is late is still to be done. */
const LAST_DAY = { overdue: -1, today: 0, tomorrow: 1, week: 6 };
const DUE_WORDS = {
  overdue: "that are overdue",
  today: "due by today",
  tomorrow: "due by tomorrow",
  week: "due within a week",
};

const TASK: ItemKind = {
  noun: "task",
  plural: "tasks",
  said: "[google] (task|todo|to-do, to do &list) [list]",
  line: "{{title}}\n{{link}}",
  listed: ["due"],
  fields: {
    title: { type: "text", called: "title|name", isDefault: true },
    due: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

export const listTasks = defineAction({
  name: "tasks.list_tasks",
  description: "Lists up to 1,000 open tasks of one list in Google Tasks, the soonest due first.",
  wording: {
    gives: TASK,
    said: "?(task|todo|to-do, to do list)",
    unless:
      "linear|github|jira|asana|sheet|spreadsheet|doc|email|mail|message|<channel>, a|an [new|google] task|todo|to-do, land~|go~|end~ [up] on|in|onto|into my, ticket|issue ... to|in|into todo|to-do",
    heading: "To do:",
    implies: "open|outstanding|pending|unfinished|remaining|left|still|due, on my plate",
    inputs: {
      due: {
        cases: {
          "[overdue|late and|or] [due|for] today [and|or overdue|late|earlier]": "today",
          "[due|for] tomorrow": "tomorrow",
          "[due|for] this|that|the week": "week",
          "overdue|late, past due": "overdue",
          "!by due [now] &($, <stop>|<comma>|and|every|each|at|task|todo|to-do, in|to <channel>|me)": "today",
        },
      },
      list: { type: "proper", said: ["list $named _", "_ [google] [task|todo] list"] },
    },
    example: "Every weekday at 8am send me my tasks due today",
  },
  input: z.object({
    list: textInput(1024).optional().describe("the task list to read, if not the default one"),
    due: z.enum(DUE).optional().describe("only those that are overdue, or due by today, tomorrow or within a week"),
  }),
  output: z.object({ items: z.array(itemSchema), count: z.int(), more: z.boolean() }),
  risk: "read",
  scopes: [SCOPES.tasks],
  finds: { list: taskListFinder },
  gives: "task",
  preview: ({ list, due }) =>
    `Read your open tasks ${due ? `${DUE_WORDS[due as keyof typeof DUE_WORDS] ?? `due ${due}`} ` : ""}in ${list ?? "the default list"} in Google Tasks`,
  async run({ list: name, due }, account: GoogleAccount, call) {
    const list = name?.trim() ? call.found("list") : { id: "@default", label: "My Tasks" };
    const today = Date.parse(todayIn(call.owner.timezone, call.now)) / DAY;
    // Google does not say whether the bound itself counts, so it lies a day beyond the last.
    const dueMax = due && new Date((today + LAST_DAY[due] + 1) * DAY).toISOString();
    const found: { day: number; item: Item }[] = [];
    let pageToken: string | undefined;
    for (let pages = 0; pages === 0 || (pageToken && pages < MAX_PAGES); pages++) {
      // Tasks that were assigned in Docs or Chat are left out unless they are asked for.
      const params = {
        tasklist: list.id,
        maxResults: 100,
        showCompleted: false,
        showAssigned: true,
        dueMax,
        pageToken,
      };
      const page = await unlessGone(askTasks(account, call.signal, (api, options) => api.tasks.list(params, options)));
      if (!page)
        throw new ActionError("resource_gone", `The task list ${quote(list.label)} has been deleted. Choose another.`);
      for (const task of page.items ?? []) {
        // Google keeps only the date, as midnight in UTC.
        const day = task.due ? dayOf(Date.parse(task.due)) : Number.MAX_SAFE_INTEGER;
        const when =
          day === today ? "due today" : task.due && `${day < today ? "was " : ""}due ${dateWords(day, false)}`;
        const item = toItem({
          id: task.id ?? "",
          kind: "task",
          title: task.title || "(no title)",
          text: task.notes ?? "",
          url: task.webViewLink ?? "https://tasks.google.com/",
        });
        if (!due || day <= today + LAST_DAY[due]) found.push({ day, item: { ...item, due: when || "" } });
      }
      pageToken = page.nextPageToken ?? undefined;
    }
    const items = found.sort((a, b) => a.day - b.day).map(({ item }) => item);
    return { items, count: items.length, more: pageToken !== undefined };
  },
});
