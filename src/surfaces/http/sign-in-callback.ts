import { Hono, type Context as HonoContext } from "hono";
import { html } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { finishInBrowser, openSignIn } from "../../assistant/connections/sign-in.js";
import type { Context } from "../../assistant/context.js";
import { Refusal } from "../../common/errors.js";
import { errorResponse, STATUS_BY_CODE } from "./errors.js";

const HEADERS = {
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "content-security-policy":
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; frame-ancestors 'none'",
};

const ASSETS = "/console/assets";

async function page(
  http: HonoContext,
  title: string,
  text: string,
  status: ContentfulStatusCode,
  button?: string,
): Promise<Response> {
  const form =
    button && html`<form method="post" class="stack"><button class="button primary">${button}</button></form>`;
  const body = html`<!doctype html>
    <html lang="en">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Connect ${title} · Errand</title>
      <link rel="icon" href="${ASSETS}/icon.svg">
      <link rel="stylesheet" href="${ASSETS}/base.css">
      <link rel="stylesheet" href="${ASSETS}/components.css">
      <main class="signed-out">
        <span class="brand"><img src="${ASSETS}/icon.svg" alt="" width="26" height="26">Errand</span>
        <div class="panel stack"><h1>Connect ${title}</h1><p>${text}</p>${form}</div>
      </main>
    </html>`;
  return http.html(body, status, HEADERS);
}

/** Where a provider sends the browser. Programs fetch addresses by themselves, so only the button connects anything. */
export function signInCallback(context: Context, title: string): Hono {
  return new Hono()
    .get("/", async (http) => {
      const { owner, provider } = await openSignIn(context, http.req.url);
      const text = `This lets the workflows of ${owner.name} use your ${provider.title} account. If that isn't you, close this tab.`;
      return page(http, title, text, 200, "Finish connecting");
    })
    .post("/", async (http) => {
      const text = await finishInBrowser(context, http.req.url);
      return page(http, title, `${text} You can close this tab.`, 200);
    })
    .onError((error, http) =>
      error instanceof Refusal
        ? page(http, title, error.message, STATUS_BY_CODE[error.code] as ContentfulStatusCode)
        : errorResponse(error, context.log),
    );
}
