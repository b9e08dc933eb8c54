import { SECOND } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import type { JsonObject } from "../../../common/json.js";
import type { Match } from "../../../workflow/catalog/action.js";
import type { Gap, Watch } from "../../../workflow/catalog/event-source.js";
import type { Item } from "../../../workflow/item.js";
import type { SlackApi } from "../api.js";
import { absentIf, archivedChannel } from "../failures.js";
import { channelOnly } from "../finders.js";
import { type Happening, happeningOf, whereAndWhen } from "../happenings.js";
import { MESSAGE_KIND, timeOf } from "../messages.js";

export const ANY_CHANNEL = "any channel that Errand is in";
/** Our clock and Slack's may differ by this much. */
const CLOCK_SLACK_MS = 2 * SECOND;

export const EXAMPLE_MESSAGE: Item = {
  id: "C0EXAMPLE:1772438400.000100",
  revision: "1772438400.000100",
  kind: MESSAGE_KIND,
  title: "The export button fails on large reports",
  text: "The export button fails on large reports",
  sender: "dana@example.com",
  author: "Dana Lee",
  author_id: "U0EXAMPLE",
  list_id: null,
  url: "https://example.slack.com/archives/C0EXAMPLE/p1772438400000100",
  channel: "C0EXAMPLE",
  channel_name: "#support",
  ts: "1772438400.000100",
  thread: "1772438400.000100",
};

export function watchedChannel({ channel }: { channel?: string | undefined }, watch: Watch): Match | undefined {
  return channel === undefined ? undefined : watch.found("channel");
}

/** The event, if it is new and in the watched channel. Throws if it means that the channel can no longer be heard. */
export function heard(sent: JsonObject, watch: Watch, watched: Match | undefined): Happening | undefined {
  const event = happeningOf(sent);
  if (!event) return undefined;
  const { channel, ts } = whereAndWhen(event);
  if ((watched && watched.id !== channel) || timeOf(ts) < watch.since - CLOCK_SLACK_MS) return undefined;
  if (watched && event.type.endsWith("_archive"))
    throw new ActionError("resource_gone", archivedChannel(watched.label));
  if (watched && event.type.endsWith("_left")) {
    throw new ActionError("resource_gone", `I was removed from ${watched.label}. Invite me back with /invite @Errand.`);
  }
  return event;
}

export const OLD_THREADS = "I caught up, but may have missed replies in old threads. Look through those yourself.";

/** What a gap left in doubt where the workflow listens. Throws if its channel was lost meanwhile. */
export function doubtsAfter(
  { places }: Gap,
  watched: Match | undefined,
  doubt: (place: Gap["places"][string]) => string | false,
): string | undefined {
  const listened = watched ? [places[watched.id] ?? lost(watched)] : Object.values(places);
  const refusal = `Slack wouldn't show me ${watched?.label ?? "one of my channels"} afterwards, so look through it yourself.`;
  return [...new Set(listened.flatMap((place) => (place.refused ? refusal : doubt(place) || [])))].join(" ");
}

function lost({ label }: Match): never {
  const fix = `I was removed from ${label}, or it was archived. Invite me back with /invite @Errand.`;
  throw new ActionError("resource_gone", fix);
}

/** The channel, if the owner may see it and the event is no app's reaction or arrival. Losing a watched channel throws. */
export async function visibleChannel(
  api: SlackApi,
  { owner }: Watch,
  watched: Match | undefined,
  event: Happening & { user?: string | undefined },
): Promise<Match | undefined> {
  if (event.type !== "message" && event.user && (await api.directory.member(event.user))?.bot) return undefined;
  if (watched) return channelOnly(api, watched.id, owner, watched.label);
  // A group DM has a channel's id, and an older installation has no scope to look one up.
  const channel = await api.directory.channel(whereAndWhen(event).channel).catch(absentIf("missing_scope"));
  if (!channel || channel.group) return undefined;
  const allowed = !channel.private || (owner.slackId && (await api.directory.isInChannel(channel, owner.slackId)));
  return allowed ? { id: channel.id, label: `#${channel.name}` } : undefined;
}
