import { perform } from "../../../../assistant/operation.js";
import { setTimezone } from "../../../../assistant/people/zone-operations.js";
import { viewZoneOffer } from "../../../../assistant/workflows/views.js";
import { describeZone } from "../../../../schedule/zone-names.js";
import { PostForm, Submit, TextField } from "../../forms.js";
import { page, post } from "../../page.js";
import { Panel, When } from "../../parts.js";
import { PATHS } from "../../paths.js";
import { settingsView } from "./frame.js";

export const timezonePages = [
  page(PATHS.timezone, async ({ context, caller: { user } }) => {
    const { timezone, zoneSetBy, slackId } = user;
    const followsSlack = slackId !== null && zoneSetBy !== "person";
    const hint = (
      <>
        It is <When at={context.now()} /> in {describeZone(timezone)}.
        {followsSlack && " This follows your Slack profile until you save a zone here."}
      </>
    );
    return settingsView(
      "Time zone",
      "Errand shows times in this zone, and reads the times that you write in it. Each schedule keeps its own.",
      <Panel>
        <PostForm action={PATHS.timezone} class="stack">
          <TextField name="timezone" label="Your time zone" value={timezone} list="zones" hint={hint} required />
          <datalist id="zones">
            {Intl.supportedValuesOf("timeZone").map((zone) => (
              <option value={describeZone(zone)} />
            ))}
          </datalist>
          <div class="actions">
            <Submit look="primary">Save</Submit>
            {slackId !== null && !followsSlack && (
              <Submit name="follow" value="slack">
                Follow Slack again
              </Submit>
            )}
          </div>
        </PostForm>
      </Panel>,
    );
  }),
  post(PATHS.timezone, async ({ context, caller, field }) => {
    const written = field("follow") ? null : field("timezone");
    const { timezone } = await perform(setTimezone, context, caller, { timezone: written });
    const offer = await viewZoneOffer(context, caller);
    return { redirect: PATHS.timezone, notice: `Times are now in ${describeZone(timezone)}.`, cards: offer && [offer] };
  }),
];
