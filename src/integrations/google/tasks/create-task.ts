import { z } from "zod";
import { momentIn } from "../../../calendar/moments.js";
import { ActionError } from "../../../common/errors.js";
import { asText } from "../../../common/json.js";
import { clip, oneLine, quote } from "../../../common/words.js";
import { changedSince, defineAction, textInput } from "../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../accounts.js";
import { unlessGone } from "../errors.js";
import { SCOPES } from "../scopes.js";
import { askTasks, hasSubtasks, taskListFinder } from "./api.js";

const MAX_TITLE_LENGTH = 1024;
const MAX_NOTES_LENGTH = 8192;

function notesOf({ notes = "", link }: { notes?: string | undefined; link?: string | undefined }): string {
  const ending = link ? `\n\n${link}` : "";
  return `${clip(notes, MAX_NOTES_LENGTH - ending.length)}${ending}`.trim();
}

export const createTask = defineAction({
  name: "tasks.create_task",
  description: "Adds a task to Google Tasks, with a link back to the item it is about.",
  wording: {
    said: "$make|give [[for] me] [a|an] .. [google] (task|todo, to do) [item], $turn ... into|as|to|in|on|onto [a|an|my|the] [google] (task|todo, to do) [list], $turn ... ?(to|on|in) ... ?(task|todo list, google task, list &($, <comma>|and|due|for|with|when|whenever|if|so|to|in|on|as|<quote>|at|called|named)), make ?$it a [google] task|todo, become [a] [google] task|todo, (land~, end~ up) on|in|onto|into my [google] (task|todo, to do) [list]",
    title: "add a task",
    makes: "task",
    filesWork: true,
    carries: "title",
    details: "notes",
    inputs: {
      due: {
        type: "day",
        said: "[that is] due [in|on|by|within] _ [later], [with] [a] due date [of|in] _, for &(today|tomorrow|$weekday) _",
      },
      list: { type: "proper", said: ["[task] list $named _", "_ [google] [task|todo] list", "list _"] },
      notes: { type: "quote", said: "[with] [the] note|description _" },
    },
    implies: "[google] task|todo [list], [with a] link~ [back], follow up, for each [one]",
    example: "When I star a mail, add a task for it",
  },
  input: z.object({
    title: textInput(10_000)
      .refine((title) => title.trim() !== "", "A task needs a title.")
      .describe("the task's title"),
    notes: textInput(100_000).optional().describe("the task's details, of which Google keeps about 8,000 characters"),
    due: textInput(100)
      .optional()
      .describe("the day it is due: today, tomorrow, a date, or a length of time such as “3 days”"),
    list: textInput(1024).optional().describe("the task list to add it to"),
    link: textInput(4000).optional().describe("a link to what the task is about"),
  }),
  output: z.object({
    id: z.string(),
    list_id: z.string(),
    title: z.string(),
    due: z.string().nullable(),
    url: z.string(),
  }),
  risk: "external_write",
  effects: [],
  editable: ["title", "notes"],
  scopes: [SCOPES.tasks],
  oncePerItem: true,
  finds: { list: taskListFinder },
  fromItem: { title: (item) => item.title || "(no title)", link: (item) => item.url ?? undefined },
  gives: "task",
  preview: ({ title, list, due }) =>
    `Add a task to ${list ? `${list} in ` : ""}Google Tasks${title ? ` titled ${quote(title)}` : ""}${due ? `, due ${due}` : ""}`,
  done: "added as a task",
  async run(task, account: GoogleAccount, call) {
    const list = task.list?.trim() ? call.found("list") : { id: "@default", label: "My Tasks" };
    const due = task.due?.trim() ? momentIn(task.due, call.now, call.owner.timezone).date : null;
    const title = oneLine(task.title.trim(), MAX_TITLE_LENGTH);
    const notes = notesOf(task);
    // Google keeps only the date, and reads it in UTC.
    const params = { tasklist: list.id, requestBody: { title, notes, due: due && `${due}T00:00:00.000Z` } };
    const made = await unlessGone(askTasks(account, call.signal, (api, options) => api.tasks.insert(params, options)));
    if (!made)
      throw new ActionError("resource_gone", `The task list ${quote(list.label)} has been deleted. Choose another.`);
    if (!made.id) throw new ActionError("uncertain", "Google Tasks did not confirm the task.");
    return { id: made.id, list_id: list.id, title, due, url: made.webViewLink ?? "https://tasks.google.com/" };
  },
  async undo(task, { id, list_id, title, due }, account) {
    const params = { tasklist: asText(list_id), task: asText(id) };
    const now = await unlessGone(askTasks(account, undefined, (api, options) => api.tasks.get(params, options)));
    if (!now || now.deleted) return undefined;
    const untouched =
      now.title === title &&
      oneLine(now.notes ?? "", MAX_NOTES_LENGTH) === oneLine(notesOf(task), MAX_NOTES_LENGTH) &&
      (now.due?.slice(0, 10) ?? null) === due &&
      now.status !== "completed";
    if (!untouched || (await hasSubtasks(account, params.tasklist, params.task))) return changedSince("task");
    await unlessGone(askTasks(account, undefined, (api, options) => api.tasks.delete(params, options)));
    return undefined;
  },
});
