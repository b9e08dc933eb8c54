import type { MailServer } from "../../mail/sign-in.js";

export type { MailServer };

export type Credential = { password: string } | { accessToken: string };

/** What a label is in this mailbox. Every mail program shows folders, and only some show keywords. */
export type LabelKind = "gmail" | "folders" | "keywords";

/** All that is stored about an account, besides its secret. */
export interface ServerSettings {
  address: string;
  username: string;
  imap: MailServer;
  /** Without it, the mailbox cannot send. */
  smtp?: MailServer | undefined;
  /** The provider puts what its SMTP server sends in Sent, so Errand adds no copy. */
  filesSent?: boolean | undefined;
  /** Folders, unless it says `keywords` or the server is Gmail. */
  labels?: LabelKind | undefined;
}

export interface ImapAccount extends ServerSettings {
  /** The same for every use of one person's account, which then share a connection. */
  key: string;
  /** Asked before every sign-in. To prevent one, it throws an `ActionError`. */
  credential(): Promise<Credential> | Credential;
  /** The folders that Errand has filed mail in. They stand in for its marks on a server that keeps no keywords. */
  filedIn?: { list(): Promise<string[]>; add(path: string): Promise<void> };
  /** Told when a server turns the credential down. It may give the error to throw in place of this one. */
  onRefused?(error: Error, server: "imap" | "smtp"): Promise<Error | undefined>;
}
