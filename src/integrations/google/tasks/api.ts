import type { tasks_v1 } from "googleapis/build/src/apis/tasks/index.js";
import type { Finder, Match } from "../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../accounts.js";
import { fromGoogle } from "../errors.js";
import type { GoogleApi, RequestOptions } from "../session.js";

const TASKS: GoogleApi = { title: "Google Tasks", unitsPerMinute: 300 };
/** Google allows a person 2,000 lists. */
const MAX_PAGES = 20;

export async function askTasks<Data>(
  { session }: GoogleAccount,
  signal: AbortSignal | undefined,
  send: (api: tasks_v1.Tasks, options: RequestOptions) => Promise<{ data: Data }>,
): Promise<Data> {
  const { tasks } = await import("googleapis/build/src/apis/tasks/index.js");
  return fromGoogle(TASKS.title, await session.request(TASKS, 1, signal, (options) => send(tasks("v1"), options)));
}

/** Deleting a task deletes these too. A list that is too long to search counts as having some. */
export async function hasSubtasks(account: GoogleAccount, tasklist: string, id: string): Promise<boolean> {
  let pageToken: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const params = { tasklist, maxResults: 100, pageToken };
    const page = await askTasks(account, undefined, (api, options) => api.tasks.list(params, options));
    if (page.items?.some(({ parent }) => parent === id)) return true;
    pageToken = page.nextPageToken ?? undefined;
    if (!pageToken) return false;
  }
  return true;
}

export const taskListFinder: Finder<GoogleAccount> = {
  noun: "task list",
  async search(written, account) {
    const wanted = (written ?? "").trim();
    const found: Match[] = [];
    let pageToken: string | undefined;
    for (let pages = 0; pages === 0 || (pageToken && pages < MAX_PAGES); pages++) {
      const params = { maxResults: 100, pageToken };
      const page = await askTasks(account, undefined, (api, options) => api.tasklists.list(params, options));
      for (const { id, title } of page.items ?? []) {
        if (id && title && (id === wanted || title.trim().toLowerCase() === wanted.toLowerCase()))
          found.push({ id, label: title });
      }
      pageToken = page.nextPageToken ?? undefined;
    }
    return found.length < 2
      ? found
      : found.map(({ id, label }, index) => ({ id, label: `${label} (number ${index + 1} in your lists)` }));
  },
};

export function probeTasks(account: GoogleAccount): Promise<void> {
  return account.session.probe(TASKS.title, () =>
    askTasks(account, undefined, (api, options) => api.tasklists.list({ maxResults: 1 }, options)),
  );
}
