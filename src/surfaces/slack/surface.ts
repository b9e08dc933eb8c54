import { setImmediate as nextTurn } from "node:timers/promises";
import type { App } from "@slack/bolt";
import { createCatchUp } from "./catch-up.js";
import { type Connection, connect } from "./connection.js";
import type { Ack, Dispatch, SlackContext } from "./context.js";
import { noticeHomeOpened } from "./home.js";
import { receiveHttp } from "./http-receiver.js";
import { loadInteractions } from "./interactions.js";
import { conversationLane, happeningLane } from "./lanes.js";
import { noticeUserChange } from "./profiles.js";

export interface SlackSurface {
  /** Returns at once, and connects in the background. */
  start(): Promise<void>;
  stop(): Promise<void>;
  handleHttp(request: Request): Promise<Response>;
  /** Handles every stored event that is due, and waits for work in flight. */
  drain(): Promise<void>;
  healthy(): boolean;
}

export function createSlackSurface(context: SlackContext): SlackSurface {
  const { hearing, settings, log } = context;
  const lanes = { said: hearing.inbox(conversationLane(context)), seen: hearing.inbox(happeningLane(context)) };
  const inboxes = Object.values(lanes);
  const isUp = (): boolean => connection?.isUp() ?? false;
  const catchUp = createCatchUp(context, isUp, lanes);
  const inFlight = new Set<Promise<void>>();
  let connection: Connection | undefined;
  let loading: Promise<App> | undefined;

  function interactions(): Promise<App> {
    loading ??= loadInteractions(context);
    return loading;
  }

  function track(work: Promise<unknown>): Promise<void> {
    const tracked = work
      .catch((err: unknown) => log.error({ err }, "Could not take a delivery from Slack."))
      .then(() => void inFlight.delete(tracked));
    inFlight.add(tracked);
    return tracked;
  }

  /** Events bypass Bolt's listeners, because Bolt acks them before anything could be stored. */
  async function route(body: Record<string, unknown>, ack: Ack): Promise<void> {
    if (body.type === "event_callback") {
      await Promise.all(inboxes.map((inbox) => inbox.accept(body.event))).catch((error: unknown) => {
        catchUp.owe();
        throw error;
      });
      await ack();
      await noticeHomeOpened(context, body.event);
      return noticeUserChange(context, body.event);
    }
    if (body.type === "block_actions" || body.type === "view_submission" || body.command === settings.command) {
      return (await interactions()).processEvent({ body, ack });
    }
    if (body.command) log.warn(`Slack sent ${body.command}, but Errand's command is set to ${settings.command}.`);
    await ack();
  }

  const dispatch: Dispatch = (body, ack) => track(route(body, ack));

  return {
    async start(): Promise<void> {
      if (!settings.appToken && !settings.signingSecret) {
        log.error("Errand can post to Slack but cannot hear it. Add its app-level token, with “errand setup slack”.");
        return;
      }
      for (const inbox of inboxes) inbox.start();
      connection ??= connect(context, dispatch, catchUp.resume);
      // Loading Bolt is slow enough to matter to the first click, and to start-up if it came any sooner.
      track(nextTurn().then(interactions));
    },
    async stop(): Promise<void> {
      catchUp.stop();
      await connection?.close();
      connection = undefined;
      await Promise.all([...inFlight, ...inboxes.map((inbox) => inbox.stop())]);
    },
    handleHttp: (request) => receiveHttp(context, dispatch, request),
    async drain(): Promise<void> {
      await Promise.all([...inFlight, catchUp.idle()]);
      await Promise.all(inboxes.map((inbox) => inbox.drain()));
    },
    healthy: isUp,
  };
}
