import type { Integration } from "../../../workflow/catalog/index.js";
import type { GoogleAccounts } from "../accounts.js";
import { googleIntegration } from "../integration.js";
import { probeChat } from "./api.js";
import { message } from "./message.js";
import { postMessage } from "./post-message.js";

export function chatIntegration(accounts: GoogleAccounts): Integration {
  return googleIntegration(accounts, {
    name: "google_chat",
    title: "Google Chat",
    private: "your Google Chat messages",
    probe: probeChat,
    actions: [postMessage],
    events: [message],
  });
}
