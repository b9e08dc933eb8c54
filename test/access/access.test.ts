import { expect, onTestFinished, test, vi } from "vitest";
import { COMMANDS, runCommand } from "../../src/assistant/conversation/commands.js";
import { beginTurn } from "../../src/assistant/conversation/memory.js";
import { handlePress, PRESSES } from "../../src/assistant/conversation/presses.js";
import type { Turn } from "../../src/assistant/conversation/turn.js";
import { callerIn } from "../../src/assistant/people/access.js";
import { ofRun } from "../../src/assistant/people/who.js";
import { exportRun } from "../../src/assistant/runs/operations.js";
import { Refusal } from "../../src/common/errors.js";
import { createHttpApp } from "../../src/surfaces/http/http-app.js";
import { placeOfCommand } from "../../src/surfaces/slack/places.js";
import { createConsole } from "../../src/surfaces/web/console-app.js";
import { csrfTokenOf } from "../../src/surfaces/web/session.js";
import { yesOn } from "../web/console/visitor.js";
import { MARK, type Scene, setScene } from "./scene.js";
import { ALLOWED, commands, operationAt, pages, pathValues, presses, type Row, type Rows, routes } from "./table.js";

type Actor = Scene["actors"]["owner"] | undefined;
type Answer = { refused: boolean; text: string };
type Attempt = (scene: Scene, actor: Actor, name: string, row: Row) => Promise<Answer>;

function target({ things, errand }: Scene, name: string, sent: Row[1] = {}) {
  const [method = "", pattern = ""] = name.split(" ");
  const values = { ...pathValues(things), ...(pattern.startsWith("/api/") && { workflows: "filing" }) } as Record<
    string,
    unknown
  >;
  const fill = (key: string, word: string) => `${sent[key] ?? values[word]}`;
  const url = new URL(pattern.replace(/(?<=([\w-]+)\/):\w+/g, fill), errand.url);
  const fields = Object.entries(sent).filter(([key]) => !/^[:?]/.test(key));
  for (const [key, value] of Object.entries(sent))
    if (key.startsWith("?")) url.searchParams.set(key.slice(1), `${value}`);
  if (method === "GET" || method === "DELETE") for (const [key, value] of fields) url.searchParams.set(key, `${value}`);
  return { method, url, fields };
}

async function send({ errand }: Scene, url: URL, init: RequestInit) {
  const response = await errand.app.fetch(new Request(url, init));
  const text = await response.text();
  expect(response.status, `${url}: ${text}`).toBeLessThan(500);
  return { refused: response.status >= 400, text, status: response.status, next: response.headers.get("location") };
}

const overHttp: Attempt = (scene, actor, name, [who, sent]) => {
  const { method, url, fields } = target(scene, name, sent);
  // An outsider names the workspace only where nothing else leads to the thing, or that alone would stop them.
  const isDirect =
    ["self", "signed_in", "admin"].includes(who) ||
    /(runs|gates|rules|offers|items|tokens)\/:id|connections/.test(name);
  if (actor !== scene.actors.outsider || !isDirect) url.searchParams.set("workspace", "ops-team");
  const body = method === "GET" ? undefined : JSON.stringify(Object.fromEntries(fields));
  const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
  return send(scene, url, {
    method,
    body,
    headers: { ...headers, ...(actor && { authorization: `Bearer ${actor.bearer}` }) },
  });
};

const inConsole: Attempt = async (scene, actor, name, [, sent]) => {
  const { method, url, fields } = target(scene, name, sent);
  const headers: Record<string, string> = actor ? { cookie: `errand_session=${actor.session}` } : {};
  if (method === "GET") return send(scene, url, { headers });
  const body = new FormData();
  for (const [key, value] of fields) body.set(key, value instanceof File ? value : `${value}`);
  if (actor) body.set("_csrf", csrfTokenOf(actor.session));
  let answer = await send(scene, url, { method, headers, body });
  let asked = "";
  if (answer.next?.startsWith("/console/confirm/")) {
    asked = (await send(scene, new URL(answer.next, url), { headers })).text;
    body.set("_confirmed", yesOn(asked)._confirmed);
    answer = await send(scene, url, { method, headers, body });
  }
  if (answer.status !== 303) return answer;
  // A form's outcome is shown on the next page.
  const { text } = await send(scene, new URL("/console/rules", url), { headers });
  return { refused: text.includes("flash bad"), text: text + asked };
};

async function inChat({ errand }: Scene, actor: NonNullable<Actor>, act: (turn: Turn) => Promise<unknown>) {
  const turn = await beginTurn(errand.app.context, callerIn(actor.person), placeOfCommand(actor.person.id));
  try {
    await act(turn);
    return { refused: false, text: JSON.stringify([await turn.cards(), turn.form]) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refused: true, text: JSON.stringify([error.message, await turn.cards()]) };
  }
}

const asCommand: Attempt = (scene, actor, text) =>
  actor
    ? inChat(scene, actor, (turn) => runCommand(turn, text))
    : overHttp(scene, actor, "POST /api/chat", ["self", { message: `/errand ${text}` }]);

const asPress: Attempt = (scene, actor, name, [, sent]) => {
  const press = { do: name.split(" ")[0], ...sent };
  return actor
    ? inChat(scene, actor, (turn) => handlePress(turn, press))
    : inConsole(scene, actor, "POST /console/press", ["self", { press: JSON.stringify(press) }]);
};

async function faultsIn(scene: Scene, rows: Rows, attempt: Attempt) {
  const faults: string[] = [];
  for (const [name, row] of Object.entries(rows)) {
    const [who, sent, then] = row;
    for (const [role, actor] of Object.entries(scene.actors)) {
      const operation = operationAt(name);
      const run = operation && vi.spyOn(operation, "run");
      const { refused, text } = await attempt(scene, actor, name, row);
      const slipped = operation && run?.mock.calls.length && !ALLOWED[operation.who.level].includes(role);
      run?.mockRestore();
      const { changed, ofOwner } = await scene.rewind();
      const through = !refused || then?.test(text) === true;
      const said = /flash bad.{0,250}/s.exec(text)?.[0] ?? text.slice(0, 200);
      // Being told your own words back is no leak.
      const known = JSON.stringify([sent, name.endsWith(":account") && MARK]);
      const leaks = scene.secrets.some(
        (secret) => text.toLowerCase().includes(secret.toLowerCase()) && !known.includes(secret),
      );
      const found = [
        slipped && "got past who may call it",
        through !== ALLOWED[who].includes(role) && (through ? "got through" : `was refused: ${said}`),
        refused && changed.length > 0 && `was refused, yet changed ${changed}`,
        role !== "owner" && who === "self" && ofOwner.length > 0 && `changed the owner's ${ofOwner}`,
        role !== "owner" && leaks && "was shown something private",
      ];
      faults.push(...found.filter(Boolean).map((fault) => `${name}: the ${role} ${fault}`));
    }
  }
  return faults;
}

const served = ({ routes }: { routes: { method: string; path: string }[] }) =>
  routes
    .filter(({ method, path }) => method !== "ALL" && !path.endsWith("*"))
    .map(({ method, path }) => `${method} ${path}`);
const unused = () => Promise.reject(new Error("Only the routes are read."));
const OPTIONS = { apiToken: "", receiveWebhook: unused, webConsole: unused, mcp: unused, slack: unused };

test.each([
  ["route", routes, overHttp, 2, ({ errand }: Scene) => served(createHttpApp(errand.app.context, OPTIONS))],
  ["console page", pages, inConsole, 2, ({ errand }: Scene) => served(createConsole(errand.app.context))],
  ["command", commands, asCommand, 1, () => [...COMMANDS.keys()]],
  ["button", presses, asPress, 1, () => [...PRESSES.keys()]],
])(
  "every %s is in the table, and admits only those whom the table names",
  { timeout: 60_000 },
  async (_kind, table, attempt, words, existing) => {
    const scene = await setScene();
    const rows = table(scene.things);
    const listed = Object.keys(rows).map((name) => name.split(" ").slice(0, words).join(" "));
    expect.soft(new Set(listed)).toEqual(new Set(existing(scene)));
    expect(await faultsIn(scene, rows, attempt)).toEqual([]);
    for (const path of ["gates", "rules", "items", "rule-offers", "tokens"])
      expect((await overHttp(scene, scene.actors.owner, `GET /api/${path}`, ["self"])).text).toContain(MARK);
  },
);

test("an operation that admits too many is caught, whatever it declares", { timeout: 60_000 }, async () => {
  const scene = await setScene();
  const name = "GET /api/runs/:id/export";
  const { who } = exportRun;
  onTestFinished(() => void Object.assign(exportRun, { who }));
  const faultsWith = (loose: typeof who) => {
    exportRun.who = loose;
    return faultsIn(scene, { [name]: routes(scene.things)[name] as Row }, overHttp);
  };
  expect(await faultsWith({ ...ofRun("see"), level: "own" })).toContain(`${name}: the member got past who may call it`);
  expect(await faultsWith(ofRun("see"))).toContain(`${name}: the member was shown something private`);
});
