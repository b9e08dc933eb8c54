import { SIGN_IN_PATH } from "../../assistant/people/console-link.js";

export const ROOT = "/console";

/** Workflows and runs go by their stored ids, so a link means the same in every workspace. */
export const PATHS = {
  overview: ROOT,
  chat: `${ROOT}/chat`,
  library: `${ROOT}/workflows`,
  rules: `${ROOT}/rules`,
  timezone: `${ROOT}/settings/timezone`,
  settings: `${ROOT}/settings`,
  news: `${ROOT}/news`,
  press: `${ROOT}/press`,
  workspace: `${ROOT}/workspace`,
  start: `${ROOT}/start`,
  signIn: SIGN_IN_PATH,
  signOut: `${ROOT}/sign-out`,
  workflow: (id: string): string => `${ROOT}/workflows/${id}`,
  run: (id: string): string => `${ROOT}/runs/${id}`,
  confirm: (id: string): string => `${ROOT}/confirm/${id}`,
  asset: (name: string): string => `${ROOT}/assets/${name}`,
};

/** Leaves out the parameters that are empty. */
export function withQuery(path: string, query: Record<string, string | null | undefined>): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A form says where to return to, and that is never outside the console. */
export function insideConsole(path: string): string {
  return /^\/console(?:[/?#][\x21-\x7e]*)?$/.test(path) && !path.includes("..") ? path : ROOT;
}
