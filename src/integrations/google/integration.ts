import { accountIntegration, serving } from "../../workflow/catalog/account-integration.js";
import type { Action } from "../../workflow/catalog/action.js";
import type { EventSource } from "../../workflow/catalog/event-source.js";
import type { Integration } from "../../workflow/catalog/index.js";
import type { GoogleAccount, GoogleAccounts } from "./accounts.js";
import { googleProvider } from "./provider.js";

interface GoogleService {
  name: string;
  title: string;
  private: string;
  heldTo?: "folders";
  probe(account: GoogleAccount): Promise<unknown>;
  actions: Action<GoogleAccount>[];
  events?: EventSource<GoogleAccount>[];
}

/** A Google service that no other provider offers. */
export function googleIntegration(accounts: GoogleAccounts, service: GoogleService): Integration {
  return accountIntegration<GoogleAccount>({
    ...service,
    servedBy: [serving(googleProvider(accounts), (account) => account)],
  });
}
