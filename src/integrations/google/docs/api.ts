import type { docs_v1 } from "googleapis/build/src/apis/docs/index.js";
import type { GoogleAccount } from "../accounts.js";
import { probeDrive } from "../drive/api.js";
import type { GoogleApi, RequestOptions } from "../session.js";

/** Google allows one person 60 writes a minute, and more reads. */
const DOCS: GoogleApi = { title: "Google Docs", unitsPerMinute: 57 };
export const MAX_TEXT = 200_000;

export async function askDocs<Data>(
  { session }: GoogleAccount,
  signal: AbortSignal | undefined,
  send: (documents: docs_v1.Resource$Documents, options: RequestOptions) => Promise<{ data: Data }>,
): Promise<Data> {
  const { docs } = await import("googleapis/build/src/apis/docs/index.js");
  return session.request(DOCS, 1, signal, (options) => send(docs("v1").documents, options));
}

/** Docs has nothing to list, so it is asked for a document that does not exist. */
export async function probeDocs(account: GoogleAccount): Promise<void> {
  await probeDrive(account);
  await account.session.probe(DOCS.title, () =>
    askDocs(account, undefined, (documents, options) => documents.get({ documentId: "none" }, options)),
  );
}
