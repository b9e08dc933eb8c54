import { ActionError } from "../../common/errors.js";
import { setUpFix } from "../../common/set-up-fix.js";
import { defineIntegration, type Integration } from "../../workflow/catalog/index.js";
import { addReaction } from "./actions/add-reaction.js";
import { askPeople } from "./actions/ask-people.js";
import { checkAnswered } from "./actions/check-answered.js";
import { postMessage } from "./actions/post-message.js";
import { readChannel } from "./actions/read-channel.js";
import { remindUntilDone } from "./actions/remind-until-done.js";
import { replyInThread } from "./actions/reply-in-thread.js";
import { sendDm } from "./actions/send-dm.js";
import { findSilent, remindSilent } from "./actions/silent-members.js";
import type { SlackApi } from "./api.js";
import { memberJoinedSource } from "./sources/member-joined.js";
import { mentionSource } from "./sources/mention.js";
import { messageSource } from "./sources/message.js";
import { reactionSource } from "./sources/reaction.js";

const FIX = setUpFix("slack", "add the Slack app");
const SCOPE_FIX = "An admin can update the app from “errand slack-manifest” and reinstall it.";

const SET_UP =
  "Run “npx errand setup slack”. Or set SLACK_BOT_TOKEN, SLACK_APP_TOKEN and ERRAND_ADMINS, as docs/slack.md says.";

export function slackIntegration({ api }: { api: SlackApi | undefined }): Integration {
  return defineIntegration<SlackApi>({
    name: "slack",
    title: "Slack",
    setUp: SET_UP,
    actions: [
      postMessage,
      sendDm,
      replyInThread,
      readChannel,
      addReaction,
      askPeople,
      remindUntilDone,
      checkAnswered,
      findSilent,
      remindSilent,
    ],
    events: [messageSource, mentionSource, reactionSource, memberJoinedSource],
    probe: (slack) => slack.read(({ auth }) => auth.test()),
    connection: () =>
      api ? { connected: true, scopes: api.scopes(), scopeFix: SCOPE_FIX } : { connected: false, fix: FIX },
    open(): SlackApi {
      if (!api) throw new ActionError("connection_lost", FIX);
      return api;
    },
  });
}
