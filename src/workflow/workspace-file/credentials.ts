import { isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { HIDDEN, SENSITIVE_KEY } from "../../common/redact.js";
import type { Setting, ToolServer } from "../format/tool-server.js";

const ADDRESS = /^https?:\/\/\S+$/;
const PASSWORD_IN_URL = /(:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,1000}@/g;
const NAMED_VALUE = /(^|[?&\s])([\w.-]{1,100})(=|: )([^&]+)/g;
const PART_OF_PATH = /(?<=[^/]\/)[^/?#{}[\]]{4,}/g;
/** Words and version numbers are all that a path is known to hold besides keys. */
const PLAIN_PART = /^(v\d+[a-z]*\d?|[A-Z]?[a-z]{0,15}([._-]([A-Z]?[a-z]{1,15}|v\d+))*)$/;

function isSensitive(name: string): boolean {
  return SENSITIVE_KEY.test(name) || /(^|[_-])(key|sig|signature|auth|cookie)$/i.test(name);
}

/** For an address or an argument: `?token=…`, `--api-key=…` and `user:password@`. */
function hideWithin(text: string): string {
  return text
    .replace(PASSWORD_IN_URL, `$1${HIDDEN}@`)
    .replace(NAMED_VALUE, (whole, before, name, joiner) =>
      isSensitive(name) ? before + name + joiner + HIDDEN : whole,
    );
}

/** For the address of a webhook or a tool server, which is often all that it takes to use one. A page's id is no secret. */
function hideInPath<Value extends Json>(address: Value): Value {
  if (isObject(address)) return mapValues(address, hideInPath) as Value;
  if (typeof address !== "string") return address;
  // What follows an account's number is its key, even if that is all letters.
  const isKey = (part: string, at: number): boolean =>
    !PLAIN_PART.test(part) || /\/\d{4,}\/$/.test(address.slice(0, at));
  return address.replace(PART_OF_PATH, (part, at) => (isKey(part, at) ? HIDDEN : part)) as Value;
}

function withoutHookKey(call: JsonObject): JsonObject {
  const { action, params } = call;
  if (action !== "webhook.send" || !isObject(params) || !params.url) return call;
  return { ...call, params: { ...params, url: hideInPath(params.url) } };
}

/** A definition for someone other than its author. */
export function withoutCredentials(definition: Json): Json {
  return withheld(definition, []);
}

/** Hides what an author typed under a name such as `authorization`. The names of stored secrets stay. */
export function withheld(value: Json, secretNames: string[], key = ""): Json {
  if (Array.isArray(value)) return value.map((entry) => withheld(entry, secretNames));
  if (isObject(value)) return mapValues(withoutHookKey(value), (entry, name) => withheld(entry, secretNames, name));
  if (typeof value !== "string" || secretNames.includes(value)) return value;
  if (SENSITIVE_KEY.test(key)) return HIDDEN;
  return ADDRESS.test(value) ? hideWithin(value) : value;
}

export function holdsWithheld(value: unknown, key = ""): boolean {
  if (typeof value === "string") return (SENSITIVE_KEY.test(key) || ADDRESS.test(value)) && value.includes(HIDDEN);
  return (
    typeof value === "object" &&
    value !== null &&
    Object.entries(value).some(([name, entry]) => holdsWithheld(entry, name))
  );
}

/** Puts back what an export hid. Steps are matched by id, so they can be moved. */
export function restored(written: Json, stored: Json | undefined, key = ""): Json {
  if (Array.isArray(written) && Array.isArray(stored)) {
    const byId = new Map(stored.flatMap((entry) => (isObject(entry) && entry.id ? [[entry.id, entry] as const] : [])));
    return written.map((entry, index) =>
      restored(entry, isObject(entry) && entry.id ? byId.get(entry.id) : stored[index]),
    );
  }
  if (isObject(written) && isObject(stored))
    return mapValues(written, (entry, name) => restored(entry, stored[name], name));
  const wasHidden = written === HIDDEN && (key === "" || SENSITIVE_KEY.test(key));
  if (typeof stored !== "string") return written;
  return wasHidden || [stored, hideInPath(stored)].some((kept) => written === hideWithin(kept)) ? stored : written;
}

function placeholder(server: string, key: string): string {
  return `${server}.${key}`.slice(0, 100);
}

function withSettings(server: ToolServer, change: (setting: Setting, key: string) => Setting): ToolServer {
  const { env, headers } = server;
  return {
    ...server,
    ...(env && { env: mapValues(env, change) }),
    ...(headers && { headers: mapValues(headers, change) }),
  };
}

/** Any variable or header could be a credential, so each literal one becomes the name of a secret. */
export function serverWithheld(name: string, server: ToolServer): ToolServer {
  const { args, url } = server;
  const followsFlag = (before = ""): boolean => /^-[\w-]+$/.test(before) && isSensitive(before);
  return {
    ...withSettings(server, (setting, key) =>
      typeof setting === "string" ? { secret: placeholder(name, key) } : setting,
    ),
    ...(args && { args: args.map((arg, index) => (followsFlag(args[index - 1]) ? HIDDEN : hideWithin(arg))) }),
    ...(url && { url: hideWithin(hideInPath(url)) }),
  };
}

export function serverRestored(name: string, written: ToolServer, stored: ToolServer | undefined): ToolServer {
  const kept = { ...stored?.env, ...stored?.headers };
  return withSettings(restored(written as Json, stored as Json | undefined) as ToolServer, (setting, key) => {
    const literal = kept[key];
    const standsIn = typeof setting === "object" && setting.secret === placeholder(name, key);
    return standsIn && typeof literal === "string" ? literal : setting;
  });
}
