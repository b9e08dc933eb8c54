import { perform } from "../../../../assistant/operation.js";
import { setWeeklyNote, showWeeklyNote } from "../../../../assistant/weekly/operations.js";
import { PostButton } from "../../forms.js";
import { page, post } from "../../page.js";
import { Panel } from "../../parts.js";
import { SETTINGS, settingsView } from "./frame.js";

export const notificationPages = [
  page(SETTINGS.Notifications, async ({ context, caller }) => {
    const { enabled } = await perform(showWeeklyNote, context, caller, {});
    const next = enabled ? "off" : "on";
    return settingsView(
      "Notifications",
      "On Mondays at 9:00, a short note says what was handled, what was learned and what might be worth automating next.",
      <Panel title="Weekly note">
        <div class="stack">
          <p>Your weekly note is {enabled ? "on" : "off"}.</p>
          <div class="actions">
            <PostButton action={SETTINGS.Notifications} hidden={{ turn: next }}>
              Turn {next} weekly notes
            </PostButton>
          </div>
        </div>
      </Panel>,
    );
  }),
  post(SETTINGS.Notifications, async ({ context, caller, field }) => {
    const { enabled } = await perform(setWeeklyNote, context, caller, { enabled: field("turn") === "on" });
    return { redirect: SETTINGS.Notifications, notice: `Turned your weekly note ${enabled ? "on" : "off"}.` };
  }),
];
