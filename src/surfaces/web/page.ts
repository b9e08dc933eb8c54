import type { Child } from "hono/jsx";
import type { Context } from "../../assistant/context.js";
import type { Card, Caution, Form } from "../../assistant/messages/card.js";
import type { Caller } from "../../assistant/people/access.js";

export type Section = "chat" | "overview" | "library" | "rules" | "settings";

export interface PageRequest {
  context: Context;
  caller: Caller;
  param(name: string): string;
  /** Empty when it is missing. */
  query(name: string): string;
}

export interface PostRequest extends PageRequest {
  /** Empty when it is missing. Line ends are plain newlines. */
  field(name: string): string;
  fields: Record<string, string>;
  file(name: string): File | undefined;
  /** The page that the form was on. */
  back: string;
  /** They have said yes to the `Caution` that this form was answered with. */
  confirmed: boolean;
}

/** A page's content. Load everything first: components are synchronous. */
export interface View {
  title: string;
  section?: Section;
  body: Child;
  /** Files in public/, besides the console's own. */
  styles?: string[];
  scripts?: string[];
  status?: number;
  /** The id of the browser's copy of a form that this page asks about, which is then not listed as unsaved. */
  heldCopy?: string | undefined;
}

/** What the next page shows, once. */
export interface Flash {
  notice?: string | undefined;
  problem?: string | undefined;
  cards?: Card[] | undefined;
  form?: Form | undefined;
  /** The run whose progress it shows. */
  following?: string | undefined;
  link?: { href: string; label: string } | undefined;
  /** What was typed into a form that was refused, so that it need not be typed again. */
  typed?: { action: string; fields: Record<string, string> };
  /** The form that was sent and is drawn again with what was typed, as public/typing.js names it. */
  sent?: string;
}

export interface Redirect extends Flash {
  redirect: string;
}

/** A `Response` is for a download. */
export type Outcome = View | Redirect | Response;

interface PageRoute {
  method: "GET";
  handle(request: PageRequest): Promise<Outcome>;
}

export interface FormRoute {
  method: "POST";
  handle(request: PostRequest): Promise<Outcome | Caution>;
}

/** One page or form post, for a person who is signed in. The server and the access tests both read this. */
export type ConsoleRoute = (PageRoute | FormRoute) & {
  path: string;
  /** For an upload that may be larger than a form. */
  maxBytes?: number;
};

/** A page changes nothing. A `Refusal` becomes an error page. */
export function page(path: string, handle: (request: PageRequest) => Promise<Outcome>): ConsoleRoute {
  return { method: "GET", path, handle };
}

/**
 * A `Refusal` goes back to the form's page, with its message and what was typed. What cannot be undone gives a
 * `Caution` until it is `confirmed`.
 */
export function post(path: string, handle: FormRoute["handle"]): ConsoleRoute {
  return { method: "POST", path, handle };
}
