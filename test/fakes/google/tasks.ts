import { newId } from "./mailbox.js";
import { type ApiRequest, type FakeService, GoogleError, pageOf, routesUnder } from "./service.js";

interface Task {
  id: string;
  /** The list's title. */
  list: string;
  title: string;
  notes?: string;
  due?: string;
  status?: "completed";
  parent?: string;
  /** Completed in one of Google's own apps. */
  hidden?: true;
  /** Assigned in Docs or Chat. */
  assigned?: true;
}

/** One account's tasks. */
export class FakeTasks {
  lists = [{ id: newId(), title: "My Tasks" }];
  items: Task[] = [];

  addList(title: string) {
    this.lists.push({ id: newId(), title });
  }
}

export function fakeTasks(tasksOf: (address: string) => FakeTasks): FakeService {
  const route = routesUnder("tasks", "/tasks/v1");
  const listOf = ({ address, id }: ApiRequest) => {
    const list = tasksOf(address).lists.find((candidate) => id === "@default" || candidate.id === id);
    if (!list) throw new GoogleError(404, "notFound", "Task list not found.");
    return list;
  };
  return {
    unitsPerMinute: 600,
    routes: [
      route("tasklists.list", "GET users/@me/lists", ["tasks"], ({ address, query }) =>
        pageOf("items", tasksOf(address).lists, query, Math.min(Number(query.get("maxResults") ?? 20), 100)),
      ),
      route("tasks.insert", "POST lists/:id/tasks", ["tasks"], (request) => {
        const { title = "", notes, due } = request.body as Partial<Task>;
        if (title.length > 1024 || (notes ?? "").length > 8192 || (due && !/T.*Z$/.test(due)))
          throw new GoogleError(400, "invalid", "Request contains an invalid argument.");
        const task = { id: newId(), title, notes, due: due ? `${due.slice(0, 10)}T00:00:00.000Z` : undefined };
        tasksOf(request.address).items.push({ ...task, list: listOf(request).title });
        return { ...task, webViewLink: `https://tasks.google.com/task/${task.id}` };
      }),
      route("tasks.list", "GET lists/:id/tasks", ["tasks"], (request) => {
        const { query } = request;
        const { title } = listOf(request);
        const dueMax = query.get("dueMax");
        if (dueMax && !/^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(dueMax))
          throw new GoogleError(400, "invalid", "Request contains an invalid argument.");
        const tasks = tasksOf(request.address).items.filter(
          ({ list, status, hidden, assigned, due }) =>
            list === title &&
            !(status === "completed" && query.get("showCompleted") === "false") &&
            (!hidden || query.get("showHidden") === "true") &&
            (!assigned || query.get("showAssigned") === "true") &&
            (!dueMax || (due !== undefined && Date.parse(due) < Date.parse(dueMax))),
        );
        return pageOf("items", tasks, request.query, Math.min(Number(request.query.get("maxResults") ?? 20), 100));
      }),
      route("tasks.get", "GET lists/:id/tasks/:id", ["tasks"], ({ address, url }) => {
        const task = tasksOf(address).items.find(({ id }) => url.pathname.endsWith(id));
        if (!task) throw new GoogleError(404, "notFound", "Task not found.");
        return { status: "needsAction", ...task, notes: task.notes || undefined };
      }),
      route("tasks.delete", "DELETE lists/:id/tasks/:id", ["tasks"], (request) => {
        const { items } = tasksOf(request.address);
        const index = items.findIndex(
          ({ id, list }) => request.url.pathname.endsWith(id) && list === listOf(request).title,
        );
        if (index < 0) throw new GoogleError(404, "notFound", "Task not found.");
        items.splice(index, 1);
      }),
    ],
  };
}
