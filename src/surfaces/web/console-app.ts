import { Hono, type Context as HonoContext } from "hono";
import { bodyLimit } from "hono/body-limit";
import { etag } from "hono/etag";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Context } from "../../assistant/context.js";
import { endSession, redeemSignInTicket } from "../../assistant/people/credentials.js";
import { learnZoneFromBrowser } from "../../assistant/people/people.js";
import { Unseen } from "../../assistant/people/rights.js";
import { Refusal, StoreUnavailable } from "../../common/errors.js";
import { MAX_BODY_BYTES } from "../http/body.js";
import { STATUS_BY_CODE } from "../http/errors.js";
import { serveAsset } from "./assets.js";
import type { ConsoleRoute } from "./page.js";
import { CONSOLE_ROUTES } from "./pages/index.js";
import { insideConsole, PATHS } from "./paths.js";
import { readForm, serveRoute } from "./serve-route.js";
import { assertCsrfToken, assertSameOrigin, dropSession, keepSession, sessionOf } from "./session.js";
import { problemPage, signedOutPage, signInPage } from "./signed-out.js";
import { type Unsent, unsentIn } from "./unsent.js";

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

async function errorPage(context: Context, error: Error, http: HonoContext, unsent: Unsent = []): Promise<Response> {
  if (error instanceof StoreUnavailable)
    return http.html(await problemPage(`${error.message} Nothing was saved. Try again in a moment.`, unsent), 503);
  if (!(error instanceof Refusal)) {
    context.log.error({ err: error }, "A console request failed");
    return http.html(await problemPage("Errand hit an internal error. Its log has the details.", unsent), 500);
  }
  if (error.code === "unauthorized") return http.html(await signedOutPage(context, error.message, unsent), 401);
  // The rest of the body is never read, so the connection cannot carry another request.
  if (error.code === "too_large") http.header("connection", "close");
  const message = error instanceof Unseen ? error.asMissing : error.message;
  return http.html(await problemPage(message, unsent), STATUS_BY_CODE[error.code] as ContentfulStatusCode);
}

/** A form that fails with no page to go back to, as when its session has ended, is answered with its text. */
async function serveKeepingText(context: Context, route: ConsoleRoute, http: HonoContext): Promise<Response> {
  try {
    return await serveRoute(context, route, http);
  } catch (error) {
    // An upload is not read for someone who may not be signed in.
    if (route.maxBytes || !(error instanceof Error)) throw error;
    const form = await readForm(http).catch(() => undefined);
    return errorPage(context, error, http, unsentIn(form?.fields ?? {}));
  }
}

function limitedTo(maxSize: number): ReturnType<typeof bodyLimit> {
  const onError = (): never => {
    throw new Refusal("too_large", `That is too much to send at once. The limit is ${maxSize / 1024 / 1024} MiB.`);
  };
  return bodyLimit({ maxSize, onError });
}

export function createConsole(context: Context): Hono {
  const app = new Hono({ strict: false });
  app.use(async (http, next) => {
    await next();
    for (const [name, value] of Object.entries(HEADERS)) http.header(name, value);
    if (!http.res.headers.has("cache-control")) http.header("cache-control", "no-store");
  });
  app.post("*", (http, next) => {
    assertSameOrigin(http, context);
    return next();
  });
  app.get(PATHS.asset(":name"), etag(), (http) => serveAsset(http.req.param("name") ?? ""));

  app.get(PATHS.signIn, async (http) => {
    const ticket = http.req.query("ticket");
    return http.html(await (ticket ? signInPage(ticket, http.req.query("next")) : signedOutPage(context)));
  });
  app.post(PATHS.signIn, limitedTo(MAX_BODY_BYTES), async (http) => {
    const { field } = await readForm(http);
    const { session, user } = await redeemSignInTicket(context, field("ticket"));
    await learnZoneFromBrowser(context, user, field("timezone"));
    keepSession(http, context, session);
    return http.redirect(insideConsole(field("next") || PATHS.start), 303);
  });
  app.post(PATHS.signOut, limitedTo(MAX_BODY_BYTES), async (http) => {
    assertCsrfToken(sessionOf(http), (await readForm(http)).field("_csrf"));
    await endSession(context, sessionOf(http));
    dropSession(http);
    return http.redirect(PATHS.signIn, 303);
  });

  for (const route of CONSOLE_ROUTES)
    app.on(route.method, route.path, limitedTo(route.maxBytes ?? MAX_BODY_BYTES), (http) =>
      serveKeepingText(context, route, http),
    );
  app.notFound((http) => errorPage(context, new Refusal("not_found", "There is no such page."), http));
  app.onError((error, http) => errorPage(context, error, http));
  return app;
}
