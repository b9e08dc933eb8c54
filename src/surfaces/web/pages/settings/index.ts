import { auditPage } from "./audit.js";
import { connectPages } from "./connect.js";
import { connectionsPage } from "./connections.js";
import { memberPages } from "./members.js";
import { notificationPages } from "./notifications.js";
import { secretPages } from "./secrets.js";
import { timezonePages } from "./timezone.js";
import { tokenPages } from "./tokens.js";
import { toolServerPages } from "./tool-servers.js";
import { workspaceFilePages } from "./workspace-file.js";

export const settingsPages = [
  connectionsPage,
  ...connectPages,
  ...timezonePages,
  ...toolServerPages,
  ...secretPages,
  ...memberPages,
  ...notificationPages,
  ...tokenPages,
  auditPage,
  ...workspaceFilePages,
];
