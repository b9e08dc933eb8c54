import { confirmPage } from "../confirming.js";
import type { ConsoleRoute } from "../page.js";
import { chatPages } from "./chat.js";
import { libraryPages } from "./library.js";
import { newsPages } from "./news.js";
import { overviewPages } from "./overview/index.js";
import { pressPosts } from "./presses.js";
import { rulePages } from "./rules.js";
import { runPages } from "./run/index.js";
import { settingsPages } from "./settings/index.js";
import { workflowPages } from "./workflow/index.js";

export const CONSOLE_ROUTES: ConsoleRoute[] = [
  confirmPage,
  ...pressPosts,
  ...newsPages,
  ...chatPages,
  ...overviewPages,
  ...libraryPages,
  ...workflowPages,
  ...runPages,
  ...rulePages,
  ...settingsPages,
];
