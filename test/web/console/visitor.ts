import { consoleLink } from "../../../src/assistant/people/console-link.js";
import { userOf } from "../../../src/assistant/people/people.js";
import { FIRST_ADMIN_ID } from "../../../src/store/people/users.js";
import type { Errand } from "../../support/harness.js";

export async function signInLink({ app: { context } }: Errand) {
  return consoleLink(context, await userOf(context, FIRST_ADMIN_ID));
}

/** What the button on a page that asks “are you sure” posts. */
export function yesOn(page: string) {
  const _confirmed = /name="_confirmed" value="(\w+)"/.exec(page)?.[1];
  if (!_confirmed) throw new Error("The page asks nothing.");
  return { _confirmed };
}

/** A browser with cookies and no scripts. */
export function visitor(errand: Errand) {
  const cookies = new Map<string, string>();
  async function send(path: string, fields?: Record<string, string> | FormData, headers: Record<string, string> = {}) {
    const body = fields && (fields instanceof FormData ? fields : new URLSearchParams(fields));
    const cookie = [...cookies.values()].join("; ");
    const init = { method: fields ? "POST" : "GET", body, headers: { cookie, ...headers } };
    const response = await errand.app.fetch(new Request(new URL(path, errand.url), init));
    for (const set of response.headers.getSetCookie()) cookies.set(set.split("=")[0] ?? "", set.split(";")[0] ?? "");
    return response;
  }
  const read = async (path: string) => (await send(path)).text();
  const csrf = async () => /name="_csrf" value="([^"]+)"/.exec(await read("/console/rules"))?.[1] ?? "";
  /** Posts a form, and gives the page that follows. */
  async function submit(path: string, fields: Record<string, string> = {}) {
    const response = await send(path, { _csrf: await csrf(), ...fields });
    const next = response.headers.get("location");
    return next ? read(next) : response.text();
  }
  return {
    send,
    read,
    csrf,
    signIn: (link: string) => send("/console/sign-in", { ticket: new URL(link).searchParams.get("ticket") ?? "" }),
    submit,
    /** For a form that asks first. */
    confirm: async (path: string, fields: Record<string, string> = {}) =>
      submit(path, { _back: fields._back ?? "", ...yesOn(await submit(path, fields)) }),
  };
}

export async function signedIn(errand: Errand, link?: string) {
  const browser = visitor(errand);
  await browser.signIn(link ?? (await signInLink(errand)));
  return browser;
}
