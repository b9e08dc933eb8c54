import type { Context as HonoContext } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Context } from "../../assistant/context.js";
import { viewNews } from "../../assistant/conversation/console/news.js";
import type { Caution } from "../../assistant/messages/card.js";
import { type Caller, callerIn } from "../../assistant/people/access.js";
import { userOfSession } from "../../assistant/people/credentials.js";
import { keepFlash, takeFlash } from "../../assistant/people/flashes.js";
import { viewTyping, withReceipt } from "../../assistant/people/typing.js";
import { viewProgress } from "../../assistant/runs/progress.js";
import { workspacesOf } from "../../assistant/workspaces/workspaces.js";
import { Refusal } from "../../common/errors.js";
import { askingFirst } from "./confirming.js";
import { onlyOnce, roundOf } from "./double-posts.js";
import { renderPage } from "./layout.js";
import type { ConsoleRoute, Flash, FormRoute, Outcome, PostRequest, View } from "./page.js";
import { insideConsole } from "./paths.js";
import { formFrom } from "./refused-form.js";
import { assertCsrfToken, csrfTokenOf, sessionOf } from "./session.js";

const MAX_KEPT_CHARACTERS = 200_000;

export async function readForm({ req }: HonoContext): Promise<Pick<PostRequest, "fields" | "field" | "file">> {
  const unreadable = (): Promise<never> => Promise.reject(new Refusal("invalid", "That form could not be read."));
  const entries = req.method === "POST" ? [...(await req.formData().catch(unreadable))] : [];
  const texts = new Map<string, string>();
  const files = new Map<string, File>();
  for (const [name, value] of entries) {
    if (typeof value === "string") texts.set(name, value.replaceAll("\r\n", "\n"));
    else if (value.name) files.set(name, value);
  }
  return { fields: Object.fromEntries(texts), field: (name) => texts.get(name) ?? "", file: (name) => files.get(name) };
}

function sentIn({ field }: PostRequest): Flash {
  return { sent: field("_form") };
}

function isTaken(outcome: Outcome | Caution): boolean {
  return "redirect" in outcome && !outcome.problem;
}

async function handlePost(route: FormRoute, sent: PostRequest, action: string): Promise<Outcome> {
  let request = sent;
  try {
    return await askingFirst(sent, action, (resolved) => {
      request = resolved;
      const { context, caller, field } = request;
      return withReceipt(context, caller.user, field("_copy"), () => route.handle(request), isTaken);
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { fields, back } = request;
    const typed = JSON.stringify(fields).length <= MAX_KEPT_CHARACTERS && {
      typed: { action, fields },
      ...sentIn(request),
    };
    return { redirect: back, problem: error.message, form: formFrom(request.field("_outline")), ...typed };
  }
}

async function draw(
  http: HonoContext,
  { context, caller, back }: PostRequest,
  view: View,
  flash: Flash,
): Promise<Response> {
  const typing = await viewTyping(context, caller.user);
  const pageState = {
    caller,
    csrf: csrfTokenOf(sessionOf(http)),
    round: roundOf(http),
    here: back,
    now: context.now(),
    flash,
    workspaces: workspacesOf(caller.user),
    news: await viewNews(context, caller),
    typing: { ...typing, handling: typing.handling.concat(view.heldCopy ?? []) },
    progress: flash.following ? await viewProgress(context, caller, flash.following) : undefined,
  };
  return http.html(await renderPage(view, pageState), (view.status ?? 200) as ContentfulStatusCode);
}

export async function serveRoute(context: Context, route: ConsoleRoute, http: HonoContext): Promise<Response> {
  const { req } = http;
  const session = sessionOf(http);
  const user = await userOfSession(context, session);
  if (!user) throw new Refusal("unauthorized", "You are not signed in.");
  const form = await readForm(http);
  const isPost = route.method === "POST";
  if (isPost) assertCsrfToken(session, form.field("_csrf"));

  const caller: Caller = callerIn(user, form.field("_workspace"));
  const { pathname, search } = new URL(req.url);
  const request: PostRequest = {
    ...form,
    context,
    caller,
    back: insideConsole(isPost ? form.field("_back") : pathname + search),
    confirmed: false,
    param: (name) => req.param(name) ?? "",
    query: (name) => req.query(name) ?? "",
  };
  const outcome = await (route.method === "POST"
    ? onlyOnce(http, request, () => handlePost(route, request, pathname + search))
    : route.handle(request));
  if (outcome instanceof Response) return outcome;
  // A poll from another tab must not replace or use up what this one is about to show.
  const isPoll = Boolean(req.header("x-errand-poll"));
  if ("redirect" in outcome) {
    if (isPost && !isPoll) await keepFlash(context, user, session, outcome);
    return http.redirect(insideConsole(outcome.redirect), 303);
  }
  const flash = isPost || isPoll ? undefined : await takeFlash<Flash>(context, session);
  return draw(http, request, outcome, flash ?? sentIn(request));
}
