import { isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { HIDDEN, SENSITIVE_KEY } from "../../common/redact.js";
import type { Setting, ToolServer } from "../format/tool-server.js";

const ADDRESS = /^https?:\/\/\S+$/;
const PASSWORD_IN_URL = /(:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,1000}@/g;
const NAMED_VALUE = /(^|[?&\s])([\w.-]{1,100})(=|: )([^&]+)/g;
/** From the first separator that is no part of "://". */
const AFTER_HOST = /(?<!:\/)(?!(?<=:)\/\/)[/\\?#].+/s;
/** Where tool servers listen by convention. */
const USUAL_ENDPOINT = /^https?:\/\/[^/\\?#]+(\/v\d)?\/(mcp|sse)\/?$/;
const STEP_REFERRED_TO = /(?:"\$ref":"|\{\{\s*)([\w-]+)/g;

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

/** The address of a webhook or a tool server is often all that it takes to use one, and a key can look like any word. */
function hostAlone(address: string): string {
  return address.replace(AFTER_HOST, `/${HIDDEN}`);
}

function withTexts(value: Json, change: (text: string) => string): Json {
  if (Array.isArray(value)) return value.map((entry) => withTexts(entry, change));
  if (isObject(value)) return mapValues(value, (entry) => withTexts(entry, change));
  return typeof value === "string" ? change(value) : value;
}

function hookAddressOf({ action, params }: JsonObject): Json | undefined {
  return action === "webhook.send" && isObject(params) ? params.url : undefined;
}

/** The ids of the steps that a webhook takes its address from. */
function addressGivers(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(addressGivers);
  if (!isObject(value)) return [];
  const referred = [...JSON.stringify(hookAddressOf(value) ?? "").matchAll(STEP_REFERRED_TO)];
  return [...referred.flatMap(([, id]) => id ?? []), ...Object.values(value).flatMap(addressGivers)];
}

function withoutHookKey(call: JsonObject, givers: string[]): JsonObject {
  const { id, action, params } = call;
  if (!isObject(params)) return call;
  const url = hookAddressOf(call);
  if (url) return { ...call, params: { ...params, url: withTexts(url, hostAlone) } };
  if (action !== "data.set" || !givers.includes(String(id))) return call;
  return { ...call, params: withTexts(params, (text) => (ADDRESS.test(text) ? hostAlone(text) : text)) };
}

/** A definition for someone other than its author. */
export function withoutCredentials(definition: Json): Json {
  return withheld(definition, []);
}

/** Hides what an author typed under a name such as `authorization`. The names of stored secrets stay. */
export function withheld(definition: Json, secretNames: string[]): Json {
  const givers = addressGivers(definition);
  const visit = (value: Json, key: string): Json => {
    if (Array.isArray(value)) return value.map((entry) => visit(entry, ""));
    if (isObject(value)) return mapValues(withoutHookKey(value, givers), visit);
    if (typeof value !== "string" || secretNames.includes(value)) return value;
    if (SENSITIVE_KEY.test(key)) return HIDDEN;
    return ADDRESS.test(value) ? hideWithin(value) : value;
  };
  return visit(definition, "");
}

export function holdsWithheld(value: unknown, key = ""): boolean {
  if (typeof value === "string")
    return SENSITIVE_KEY.test(key) || ADDRESS.test(value) ? value.includes(HIDDEN) : value.endsWith(`/${HIDDEN}`);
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
  return wasHidden || [stored, hostAlone(stored)].some((kept) => written === hideWithin(kept)) ? stored : written;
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
    ...(url && { url: hideWithin(USUAL_ENDPOINT.test(url) ? url : hostAlone(url)) }),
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
