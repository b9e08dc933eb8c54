import type { Child } from "hono/jsx";
import type { View } from "../../page.js";
import { PageHead, Tabs } from "../../parts.js";
import { PATHS } from "../../paths.js";

export const SETTINGS = {
  Connections: PATHS.settings,
  "Time zone": PATHS.timezone,
  "Tool servers": `${PATHS.settings}/tools`,
  Secrets: `${PATHS.settings}/secrets`,
  Members: `${PATHS.settings}/members`,
  Notifications: `${PATHS.settings}/notifications`,
  Tokens: `${PATHS.settings}/tokens`,
  "Audit log": `${PATHS.settings}/audit`,
  "Export and import": `${PATHS.settings}/file`,
};

export function settingsView(title: keyof typeof SETTINGS, lead: string, content: Child): View {
  const body = (
    <>
      <PageHead title="Settings" />
      <Tabs tabs={Object.entries(SETTINGS).map(([label, href]) => ({ href, label, current: label === title }))} />
      <p class="muted">{lead}</p>
      {content}
    </>
  );
  return { title, section: "settings", body };
}
