import type { Inbox } from "../../assistant/messages/inbox.js";
import { DAY, HOUR, MINUTE, SECOND } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import { absentIf, slackCode } from "../../integrations/slack/failures.js";
import type { Gap } from "../../workflow/catalog/event-source.js";
import type { SlackContext } from "./context.js";
import { RESENT_FOR_MS } from "./messages.js";
import { happeningsIn, historyOf, isJoin, type Reading, unheardIn } from "./missed.js";

/** A dead socket takes a while to be noticed, and Slack's clock is not ours. */
const OVERLAP_MS = 5 * MINUTE;
/** Well inside the 30 days for which handled events are remembered. */
const MAX_GAP_MS = 7 * DAY;
/** Slack allows 50 reads of history a minute, and workflows need some of them. */
const UNPACED_READS = 30;
const PACE_MS = 2 * SECOND;

export interface CatchUp {
  /** Slack can be heard again. */
  resume(): void;
  /** Something that Slack sent could not be stored. It is looked for within a minute. */
  owe(): void;
  idle(): Promise<void>;
  stop(): void;
}

/** Slack will not show this conversation, and asking again would only hold up the others. */
function isRefusal(error: unknown): boolean {
  const isLasting = error instanceof ActionError && ["refused", "resource_gone", "scope_missing"].includes(error.code);
  return isLasting && slackCode(error) !== undefined;
}

async function directMessages({ api, hearing }: SlackContext, pace: Reading["pace"]): Promise<string[]> {
  const listed = await api.directory.joined("im").catch(absentIf("missing_scope"));
  if (listed) return listed;
  // An app that may not list its DMs can still open those of the people it knows.
  const opened: string[] = [];
  for (const users of await hearing.knownPeople()) {
    await pace();
    const reply = await api
      .read((client) => client.conversations.open({ users }))
      .catch((error: unknown) => (isRefusal(error) ? undefined : Promise.reject(error)));
    if (reply?.channel?.id) opened.push(reply.channel.id);
  }
  return opened;
}

/**
 * Slack gives up on an event within minutes, so after a gap every conversation is read for what happened in it.
 * The inboxes ignore what did arrive.
 */
export function createCatchUp(
  context: SlackContext,
  isUp: () => boolean,
  inboxes: { said: Inbox; seen: Inbox },
): CatchUp {
  const { api, assistant, hearing, settings, now, log } = context;
  let stopped = false;
  let sweptAt = now();
  let timer: NodeJS.Timeout | undefined;
  let working: Promise<void> | undefined;
  /** The gap that is still to be read. A pass that fails goes on from the conversation that it had reached. */
  let open: { to: number; from?: number | undefined; read: Gap["places"] } | undefined;

  async function readPlace(id: string, isChannel: boolean, reading: Reading): Promise<Gap["places"][string]> {
    const history = await historyOf(context, id, reading);
    for (const message of await unheardIn(context, id, history, reading, inboxes.said.has)) {
      if (!stopped) await inboxes.said.accept(message);
    }
    if (isChannel && (await hearing.watched()).length > 0) {
      for await (const event of happeningsIn(context, id, history, reading)) {
        if (!stopped) await inboxes.seen.accept({ ...event, from_history: true });
      }
    }
    return { refused: false, oldThreads: history.isCut, showsJoins: history.messages.some(isJoin) };
  }

  async function readGap(gap: NonNullable<typeof open>): Promise<void> {
    const heard = await hearing.heard();
    if (!heard) return;
    // Another replica may move the stored time on while this one is still reading.
    gap.from ??= Math.min(heard.until, gap.to);
    const { from, to, read } = gap;
    const isLong = to - from > RESENT_FOR_MS;
    const start = Math.min(settings.appToken ? from : sweptAt, from) - OVERLAP_MS;
    const since = Math.max(start, Math.min(heard.from, from), to - MAX_GAP_MS);
    let reads = 0;
    const pace = async (): Promise<void> => (++reads > UNPACED_READS && !stopped ? api.pause(PACE_MS) : undefined);
    const withReactions = (await hearing.watched()).includes("slack.reaction");
    const direct = [
      ...(await directMessages(context, pace)),
      ...((await api.directory.joined("mpim").catch(absentIf("missing_scope"))) ?? []),
    ];
    const channels = new Set(await api.directory.joined("public_channel,private_channel"));
    for (const id of [...direct, ...channels]) {
      if (stopped) return;
      const isChannel = channels.has(id);
      const reading = { since, oldest: isLong ? 0 : since - DAY, withReactions: withReactions && isChannel, pace };
      read[id] ??= await readPlace(id, isChannel, reading).catch((err: unknown) => {
        if (!isRefusal(err)) throw err;
        log.warn({ err }, "Slack would not show a conversation that Errand is in.");
        return { refused: true, oldThreads: false, showsJoins: false };
      });
    }
    if (stopped) return;
    const places = Object.fromEntries(Object.entries(read).filter(([id]) => channels.has(id)));
    await assistant.missed({ from, to, isLong, readFrom: Math.max(from, since), places });
    sweptAt = to;
  }

  /** A sleeping machine or a database that is down leaves no other sign, and nor does a proxy that drops events. */
  async function isBehind(): Promise<boolean> {
    const heard = await hearing.heard();
    if (heard && now() - heard.until > RESENT_FOR_MS) return true;
    return !settings.appToken && now() - sweptAt > HOUR;
  }

  async function keepUp(): Promise<void> {
    if (!open && (await isBehind())) open ??= { to: now(), read: {} };
    while (open && !stopped) {
      const gap = open;
      await readGap(gap);
      if (open === gap) open = undefined;
    }
    if (!stopped && isUp()) await hearing.noteHeard();
  }

  function check(): void {
    if (!isUp() || stopped) return;
    working ??= keepUp()
      .catch((err: unknown) => log.warn({ err }, "Could not catch up on Slack. Trying again in a minute."))
      .finally(() => {
        working = undefined;
      });
  }

  function owe(): void {
    open = { to: now(), from: open?.from, read: {} };
  }

  return {
    owe,
    resume(): void {
      owe();
      timer ??= setInterval(check, MINUTE).unref();
      check();
    },
    idle: async () => working,
    stop(): void {
      stopped = true;
      clearInterval(timer);
    },
  };
}
