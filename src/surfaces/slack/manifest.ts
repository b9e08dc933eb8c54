import { Refusal } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { DEPARTURES } from "../../integrations/slack/happenings.js";

const EVENTS_PATH = "/slack/events";

export const BOT_SCOPES = [
  "app_mentions:read",
  "channels:history",
  "channels:join",
  "channels:read",
  "chat:write",
  "chat:write.public",
  "commands",
  "files:read",
  "groups:history",
  "groups:read",
  "im:history",
  "im:read",
  "im:write",
  "mpim:history",
  "mpim:read",
  "reactions:read",
  "reactions:write",
  "users:read",
  "users:read.email",
];

const BOT_EVENTS = [
  "app_home_opened",
  "app_mention",
  "message.im",
  "message.mpim",
  "message.channels",
  "message.groups",
  "reaction_added",
  "member_joined_channel",
  "user_change",
  ...DEPARTURES,
];

export interface ManifestOptions {
  command: string;
  publicUrl?: string | undefined;
  socketMode: boolean;
}

export function slackManifest({ command, publicUrl, socketMode }: ManifestOptions): JsonObject {
  if (!/^\/[a-z0-9_-]{1,31}$/.test(command)) {
    throw new Refusal("invalid", "A slash command is a slash and up to 31 lower-case letters or digits, like /errand.");
  }
  if (!socketMode && !publicUrl) {
    throw new Refusal("invalid", "Slack needs an address to call. Set ERRAND_PUBLIC_URL, or use Socket Mode.");
  }
  const address = (field: string): JsonObject =>
    socketMode ? {} : { [field]: `${publicUrl?.replace(/\/+$/, "")}${EVENTS_PATH}` };
  return {
    display_information: { name: "Errand", description: "Runs your recurring chores, and asks when it is unsure." },
    features: {
      app_home: { home_tab_enabled: true, messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      bot_user: { display_name: "Errand", always_online: true },
      slash_commands: [
        {
          command,
          description: "See and manage your workflows",
          usage_hint: "list | on | off | run | show | runs | pending | rules | templates | connect | help",
          should_escape: false,
          ...address("url"),
        },
      ],
    },
    oauth_config: { scopes: { bot: BOT_SCOPES } },
    settings: {
      event_subscriptions: { bot_events: BOT_EVENTS, ...address("request_url") },
      interactivity: { is_enabled: true, ...address("request_url") },
      socket_mode_enabled: socketMode,
      org_deploy_enabled: false,
      token_rotation_enabled: false,
    },
  };
}
