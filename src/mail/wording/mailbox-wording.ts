import type { AccountWording } from "../../workflow/catalog/accounts.js";

/** A kind is the title of a known provider. */
export const MAILBOX_WORDING: AccountWording = {
  noun: "mailbox",
  holder: "[email|mail] inbox|mailbox|account",
  plainHolder: "inbox",
  contents: "email|mail|message",
  plainKind: "gmail",
  kinds: {
    Gmail: { said: "gmail" },
    Outlook: {
      said: "microsoft|ms|office 365 [outlook], [microsoft|ms] outlook [365], hotmail|o365|m365|office365, exchange &inbox|mailbox|account",
    },
    Fastmail: { said: "fastmail" },
    Proton: { said: "protonmail|proton" },
    GMX: { said: "gmx" },
    Posteo: { said: "posteo" },
    iCloud: { said: "icloud", alsoSends: true },
    Yahoo: { said: "yahoo|ymail", alsoSends: true },
    AOL: { said: "aol", alsoSends: true },
    Zoho: { said: "zoho", alsoSends: true },
    Yandex: { said: "yandex", alsoSends: true },
  },
};
