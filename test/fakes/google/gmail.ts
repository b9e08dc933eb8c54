import libmime from "libmime";
import PostalMime from "postal-mime";
import { type FakeMailbox, header, type Message, newId } from "./mailbox.js";
import { type ApiRequest, type FakeService, GoogleError, type Route, scope } from "./service.js";

const MODIFY = [scope("gmail.modify")];
const READ = [...MODIFY, scope("gmail.readonly")];
const COMPOSE = [...MODIFY, scope("gmail.compose")];

type Outgoing = { raw?: string; threadId?: string };
type Handler = (box: FakeMailbox, request: ApiRequest) => unknown;

const invalid = (message: string) => new GoogleError(400, "invalidArgument", message);
const notFound = () => new GoogleError(404, "notFound", "Requested entity was not found.");
const searchName = (label: string) => label.toLowerCase().replace(/[ /]/g, "-");
const topic = (subject = "") => subject.replace(/^(re: *)+/i, "").trim();

function threadOf(box: FakeMailbox, id: string) {
  const messages = box.messages.filter(({ threadId }) => threadId === id);
  if (messages.length === 0) throw notFound();
  return messages.sort((a, b) => a.receivedAt - b.receivedAt);
}

function present({ id, threadId, labelIds, receivedAt, raw, headers }: Message, format: string | null) {
  const common = { id, threadId, labelIds: labelIds.size ? [...labelIds] : undefined, internalDate: `${receivedAt}` };
  if (format === "raw") return { ...common, raw: raw.toString("base64url") };
  if (format === "minimal") return common;
  if (format !== "metadata") throw invalid(`The fake does not model format=${format}.`);
  return {
    ...common,
    payload: { headers: headers.map(({ name, value }) => ({ name, value: libmime.decodeWords(value) })) },
  };
}

const listMessages: Handler = (box, { query }) => {
  const size = Math.min(Number(query.get("maxResults") ?? 100), 500);
  const start = Number(query.get("pageToken") ?? 0);
  const found = box.search(query.get("q") ?? "");
  const page = found.slice(start, start + size).map(({ id, threadId }) => ({ id, threadId }));
  return {
    messages: page.length > 0 ? page : undefined,
    nextPageToken: start + size < found.length ? `${start + size}` : undefined,
    resultSizeEstimate: found.length,
  };
};

const getMessage: Handler = (box, { id, query }) => {
  const message = box.messages.find((candidate) => candidate.id === id);
  if (!message) throw notFound();
  return present(message, query.get("format"));
};

const getThread: Handler = (box, { id, query }) => {
  if (query.get("format") === "raw") throw invalid("Invalid value at 'format'.");
  return { id, messages: threadOf(box, id).map((message) => present(message, query.get("format"))) };
};

const modifyThread: Handler = (box, { id, body }) => {
  const { addLabelIds = [], removeLabelIds = [] } = body as Record<string, string[]>;
  const unknown = [...addLabelIds, ...removeLabelIds].find((label) => !box.labels.has(label));
  if (unknown) throw invalid(`Invalid label: ${unknown}`);
  for (const { labelIds } of threadOf(box, id)) {
    for (const label of addLabelIds) labelIds.add(label);
    for (const label of removeLabelIds) labelIds.delete(label);
  }
  return { id };
};

const modifyMessage: Handler = (box, { id, body }) => {
  const { addLabelIds = [], removeLabelIds = [] } = body as Record<string, string[]>;
  const message = box.messages.find((candidate) => candidate.id === id);
  if (!message) throw notFound();
  const refused = [...addLabelIds, ...removeLabelIds].find(
    (label) => !box.labels.has(label) || /^(SENT|DRAFT)$/.test(label),
  );
  if (refused) throw invalid(`Invalid label: ${refused}`);
  for (const label of addLabelIds) message.labelIds.add(label);
  for (const label of removeLabelIds) message.labelIds.delete(label);
  return present(message, "minimal");
};

const trashMessage: Handler = (box, request) =>
  modifyMessage(box, { ...request, body: { addLabelIds: ["TRASH"], removeLabelIds: ["INBOX"] } });

const createLabel: Handler = (box, { body }) => {
  const name = String(body.name);
  if ([...box.labels.values()].some((taken) => searchName(taken) === searchName(name))) {
    throw new GoogleError(409, "aborted", "Label name exists or conflicts");
  }
  const id = `Label_${newId()}`;
  box.labels.set(id, name);
  return { id, name };
};

/** Where Gmail would quietly start a new thread or garble a header, this refuses. */
async function checked(box: FakeMailbox, { raw = "", threadId }: Outgoing) {
  if (!/^[\w-]+=*$/.test(raw)) throw invalid("Invalid value at 'draft.message.raw'.");
  const mail = await PostalMime.parse(Buffer.from(raw, "base64url"));
  if (mail.headerLines.some(({ line }) => /[^\t\r\n -~]/.test(line))) throw invalid("Headers must be ASCII.");
  if (threadId) {
    const parent = threadOf(box, threadId).find((message) => header(message, "message-id") === (mail.inReplyTo ?? ""));
    if (!parent) throw invalid("In-Reply-To names no message in the thread.");
    if (!(mail.references ?? "").includes(mail.inReplyTo ?? "")) throw invalid("References lacks the parent.");
    if (topic(mail.subject) !== topic(libmime.decodeWords(header(parent, "subject"))))
      throw invalid("The subject differs.");
  }
  return { mail, threadId, raw: Buffer.from(raw, "base64url") };
}

const sendMessage: Handler = async (box, { body, upload }) => {
  if (upload && upload.headers.get("content-type") !== "message/rfc822") throw invalid("Media type is not supported.");
  const uploaded = upload && { raw: Buffer.from(await upload.arrayBuffer()).toString("base64url") };
  const { mail, threadId, raw } = await checked(box, uploaded ?? body);
  if (!mail.to?.length) throw invalid("Recipient address required");
  const toSelf = mail.to.some(({ address }) => address === box.address);
  const sent = box.deliver({ raw, threadId, labels: toSelf ? ["SENT", "INBOX", "UNREAD"] : ["SENT"] });
  box.sent.push({ threadId: sent.threadId, mail });
  return { id: sent.id, threadId: sent.threadId, labelIds: [...sent.labelIds] };
};

const createDraft: Handler = async (box, { body }) => {
  const { mail, threadId } = await checked(box, body.message as Outgoing);
  const id = `r${newId()}`;
  const messageId = newId();
  box.drafts.push({ id, messageId, threadId, mail });
  return { id, message: { id: messageId, threadId: threadId ?? newId(), labelIds: ["DRAFT"] } };
};

const getDraft: Handler = (box, { id }) => {
  const draft = box.drafts.find((candidate) => candidate.id === id);
  if (!draft) throw notFound();
  return { id, message: { id: draft.messageId, threadId: draft.threadId, labelIds: ["DRAFT"] } };
};

const deleteDraft: Handler = (box, { id }) => {
  if (!box.drafts.some((draft) => draft.id === id)) throw notFound();
  box.drafts = box.drafts.filter((draft) => draft.id !== id);
};

const listSendAs: Handler = ({ address, displayName }) => ({
  sendAs: [
    { sendAsEmail: "alias@example.net", displayName: "An alias" },
    { sendAsEmail: address, displayName, isPrimary: true, isDefault: true },
  ],
});

const listLabels: Handler = (box) => ({
  labels: [...box.labels].map(([id, name]) => ({ id, name, type: id === name ? "system" : "user" })),
});

/** With none, Gmail answers without a body. */
const listFilters: Handler = ({ filters }) =>
  filters.length > 0 ? { filter: filters.map((filter, index) => ({ id: `f${index}`, ...filter })) } : undefined;

export function fakeGmail(mailbox: (address: string) => FakeMailbox): FakeService {
  const route = (name: string, call: string, scopes: string[], units: number, handle: Handler): Route => {
    const [method = "", path = ""] = call.split(" ");
    return {
      name: `gmail.${name}`,
      method,
      path: new RegExp(
        `^${name === "messages.send" ? "(?:/upload)?" : ""}/gmail/v1/users/me/${path.replace(":id", "([^/]+)")}$`,
      ),
      scopes,
      units,
      handle: (request) => handle(mailbox(request.address), request),
    };
  };
  return {
    unitsPerMinute: 6000,
    routes: [
      route("getProfile", "GET profile", [...READ, ...COMPOSE], 1, (box) => ({ emailAddress: box.address })),
      route("messages.list", "GET messages", READ, 5, listMessages),
      route("messages.get", "GET messages/:id", READ, 20, getMessage),
      route("messages.send", "POST messages/send", [...COMPOSE, scope("gmail.send")], 100, sendMessage),
      route("messages.modify", "POST messages/:id/modify", MODIFY, 5, modifyMessage),
      route("messages.trash", "POST messages/:id/trash", MODIFY, 5, trashMessage),
      route("threads.get", "GET threads/:id", READ, 40, getThread),
      route("threads.modify", "POST threads/:id/modify", MODIFY, 10, modifyThread),
      route("settings.sendAs.list", "GET settings/sendAs", READ, 1, listSendAs),
      route("settings.filters.list", "GET settings/filters", [...READ, scope("gmail.settings.basic")], 1, listFilters),
      route("labels.list", "GET labels", READ, 1, listLabels),
      route("labels.create", "POST labels", MODIFY, 5, createLabel),
      route("drafts.create", "POST drafts", COMPOSE, 10, createDraft),
      route("drafts.get", "GET drafts/:id", [...READ, ...COMPOSE], 20, getDraft),
      route("drafts.delete", "DELETE drafts/:id", COMPOSE, 10, deleteDraft),
    ],
  };
}
