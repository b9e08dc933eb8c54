import { serve, type Wire } from "../loopback.js";
import { FakeCalendar, fakeCalendar } from "./calendar.js";
import { FakeChat, fakeChat } from "./chat.js";
import { fakeFiles } from "./files/index.js";
import { fakeGmail } from "./gmail.js";
import { FakeMailbox } from "./mailbox.js";
import { CLIENT, fakeOAuth } from "./oauth.js";
import { type FakeService, GoogleError, perAccount, type Route } from "./service.js";
import { FakeTasks, fakeTasks } from "./tasks.js";

export { GoogleError, scope } from "./service.js";

/** An error to answer with, "drop-reply" to do the work and hang up, or a function that may give its own answer. */
export type Fault = GoogleError | "drop-reply" | (() => unknown);

export type FakeGoogle = Awaited<ReturnType<typeof startFakeGoogle>>;

/** Every Google API on one port. Give it the clock that the code under test uses, since quota goes by it. */
export async function startFakeGoogle({ now = Date.now }: { now?: () => number } = {}) {
  const oauth = fakeOAuth(now);
  const faults: { name: string; fault: Fault }[] = [];
  const calls: string[] = [];
  let spent: { service: FakeService; address: string; at: number; units: number }[] = [];

  const mailbox = perAccount((address) => new FakeMailbox(address, now));
  const calendar = perAccount((address) => new FakeCalendar(address, now));
  const tasks = perAccount(() => new FakeTasks());
  const chat = new FakeChat(now);
  const files = fakeFiles(now);
  const services = [fakeGmail(mailbox), fakeCalendar(calendar), fakeTasks(tasks), fakeChat(chat), ...files.services];

  async function callApi(service: FakeService, route: Route, request: Request) {
    const grant = oauth.grantFor(request.headers.get("authorization"));
    if (!grant) throw new GoogleError(401, "authError", "Invalid Credentials");
    if (!route.scopes.some((name) => grant.scopes.includes(name))) {
      throw new GoogleError(403, "insufficientPermissions", "Request had insufficient authentication scopes.");
    }
    const { address } = grant;
    spent = spent.filter(({ at }) => at > now() - 60_000);
    const used = spent.filter((entry) => entry.service === service && entry.address === address);
    if (used.reduce((sum, { units }) => sum + units, route.units) > service.unitsPerMinute) {
      throw new GoogleError(403, "rateLimitExceeded", "Quota exceeded for quota metric 'Queries'.");
    }
    spent.push({ service, address, at: now(), units: route.units });
    const url = new URL(request.url);
    const id = decodeURIComponent(route.path.exec(url.pathname)?.[1] ?? "");
    const upload = url.pathname.startsWith("/upload/") ? request : undefined;
    const body = upload ? {} : JSON.parse((await request.text()) || "{}");
    const result = await route.handle({
      address,
      id,
      query: url.searchParams,
      body,
      url,
      upload,
      scopes: grant.scopes,
    });
    if (result instanceof Response) return result;
    return result === undefined ? new Response(null, { status: 204 }) : Response.json(result);
  }

  let downFor: RegExp | undefined;
  async function withFaults(name: string, wire: Wire, answer: () => Promise<Response>) {
    calls.push(name);
    if (downFor?.test(name))
      return new GoogleError(503, "backendError", "The service is currently unavailable.").toResponse();
    const index = faults.findIndex((entry) => entry.name === name);
    const fault = index < 0 ? undefined : faults.splice(index, 1)[0]?.fault;
    if (fault instanceof GoogleError) return fault.toResponse();
    const own = typeof fault === "function" ? await fault() : undefined;
    if (own instanceof Response) return own;
    const response = await answer().catch((error) => {
      if (error instanceof GoogleError) return error.toResponse();
      throw error;
    });
    return fault === "drop-reply" ? wire.drop() : response;
  }

  const { url, close } = await serve((request, wire) => {
    const { pathname } = new URL(request.url);
    if (request.method === "POST" && pathname === "/token") {
      return withFaults("token", wire, async () => oauth.token(new URLSearchParams(await request.text())));
    }
    if (request.method === "POST" && pathname === "/revoke") {
      return withFaults("revoke", wire, () => oauth.revokeToken(request));
    }
    for (const service of services) {
      const route = service.routes.find(({ method, path }) => method === request.method && path.test(pathname));
      if (route) return withFaults(route.name, wire, () => callApi(service, route, request));
    }
    return new GoogleError(400, "badRequest", `The fake has no ${request.method} ${pathname}.`).toResponse();
  });

  return {
    url,
    close,
    mailbox,
    calendar,
    tasks,
    chat,
    files,
    /** The name of every call so far, such as "gmail.messages.get" or "token". */
    calls,
    /** For `createGoogleAccounts`. */
    settings: { ...CLIENT, apiUrl: url },
    /** The environment of a service whose first admin has this account. */
    env: (address = "you@example.com") => ({
      GOOGLE_API_URL: url,
      GOOGLE_CLIENT_ID: CLIENT.clientId,
      GOOGLE_CLIENT_SECRET: CLIENT.clientSecret,
      GOOGLE_REFRESH_TOKEN: oauth.issueRefreshToken(address),
    }),
    issueRefreshToken: oauth.issueRefreshToken,
    consent: oauth.consent,
    revoke: oauth.revoke,
    hasGranted: oauth.hasGranted,
    expireAccessTokens: oauth.expireAccessTokens,
    /** While it is down, every request gets a 503, or those with these names. */
    setDown(down: boolean, names = /./) {
      downFor = down ? names : undefined;
    },
    /** Applies to the next call with this name. */
    failNext: (name: string, fault: Fault) => void faults.push({ name, fault }),
  };
}
