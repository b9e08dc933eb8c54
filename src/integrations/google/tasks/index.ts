import type { Integration } from "../../../workflow/catalog/index.js";
import type { GoogleAccounts } from "../accounts.js";
import { googleIntegration } from "../integration.js";
import { probeTasks } from "./api.js";
import { createTask } from "./create-task.js";
import { listTasks } from "./list-tasks.js";

export function tasksIntegration(accounts: GoogleAccounts): Integration {
  return googleIntegration(accounts, {
    name: "tasks",
    title: "Google Tasks",
    private: "your tasks",
    probe: probeTasks,
    actions: [createTask, listTasks],
  });
}
