import type { Lane } from "../../assistant/messages/inbox.js";
import type { JsonObject } from "../../common/json.js";
import { type Happening, happeningOf, whereAndWhen } from "../../integrations/slack/happenings.js";
import { isOurs, timeOf } from "../../integrations/slack/messages.js";
import type { SlackContext } from "./context.js";
import { apologise, conversationOf, handleMessage, keyOf, type Message, messageOfEvent } from "./messages.js";

/** A join's event and its “joined” message are dated a moment apart. */
const JOIN_DRIFT_SECONDS = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];

function keyOfHappening(event: Happening, driftSeconds = 0): string {
  const { channel, ts } = whereAndWhen(event);
  const when = event.type === "member_joined_channel" ? Math.floor(Number(ts)) + driftSeconds : ts;
  const key = [event.type, channel, when, "user" in event ? event.user : ""];
  return [...key, ...(event.type === "reaction_added" ? [event.reaction] : [])].join(":");
}

export function conversationLane(context: SlackContext): Lane<Message> {
  return {
    name: "said",
    read: (event) => messageOfEvent(context, event),
    keyOf,
    placeOf: (message) => ({ line: conversationOf(message), ts: message.ts }),
    keepsOrder: true,
    /** About an hour. */
    attemptsInOutage: 12,
    handle: (message) => handleMessage(context, message),
    giveUp: (message) => apologise(context, message),
  };
}

export function happeningLane({ api, assistant }: SlackContext): Lane<Happening> {
  return {
    name: "seen",
    async read(event): Promise<Happening | undefined> {
      const happening = happeningOf(event);
      const hasAuthor = happening && ("user" in happening || "bot_id" in happening);
      return hasAuthor && isOurs(await api.directory.self(), happening) ? undefined : happening;
    },
    keyOf: keyOfHappening,
    twinsOf: (event) =>
      event.type === "member_joined_channel" ? JOIN_DRIFT_SECONDS.map((drift) => keyOfHappening(event, drift)) : [],
    placeOf(event): { line: string; ts: string } {
      const { channel, ts } = whereAndWhen(event);
      return { line: channel, ts };
    },
    keepsOrder: false,
    /** About a day, since nobody can be asked to send it again. */
    attemptsInOutage: 150,
    handle: (event, isFinal, heardAt) =>
      assistant.observe(event as JsonObject, {
        at: timeOf(whereAndWhen(event).ts),
        heardAt,
        isFinal,
        isFromHistory: "from_history" in event,
      }),
    giveUp: (event) =>
      assistant.observe(event as JsonObject, {
        at: timeOf(whereAndWhen(event).ts),
        isFinal: () => true,
        isAbandoned: true,
      }),
  };
}
