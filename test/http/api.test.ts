import { expect, test } from "vitest";
import { HOUR } from "../../src/common/duration.js";
import { ROUTES } from "../../src/surfaces/http/routes.js";
import { triageFixture } from "../story/setup.js";
import { API_TOKEN, startErrand } from "../support/harness.js";

const steps = [{ id: "note", action: "data.set", params: { a: 1 } }];

test("every route is in the OpenAPI document, and needs the token", async () => {
  const { request } = await startErrand();
  const anonymous = { authorization: "" };
  const { body: document } = await request("GET", "/openapi.json", undefined, anonymous);
  expect(document.openapi).toMatch(/^3\./);
  for (const { method, path } of ROUTES) {
    expect(document.paths[path.replace(/:(\w+)/g, "{$1}")], path).toHaveProperty(method.toLowerCase());
    expect((await request(method, path, undefined, anonymous)).status, path).toBe(401);
  }
  expect((await request("GET", "/healthz", undefined, anonymous)).status).toBe(200);
});

test("a list is paged without gaps or repeats", async () => {
  const { install, get } = await startErrand();
  const ids = ["a", "b", "c", "d", "e"];
  for (const workflow_id of ids) await install({ workflow_id, steps });
  const seen: string[] = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await get(`/api/workflows?limit=2&cursor=${encodeURIComponent(cursor)}`);
    expect(page).toMatchObject({ total: 5, items: { length: Math.min(2, 5 - seen.length) } });
    seen.push(...page.items.map(({ workflow_id }: { workflow_id: string }) => workflow_id));
    cursor = page.next_cursor;
  }
  expect(seen.sort()).toEqual(ids);
});

test.each([
  ["GET", "/api/workflows?limit=501", undefined, "limit"],
  ["GET", "/api/gates?status=open", undefined, "status"],
  ["POST", "/api/chat", {}, "message"],
  ["POST", "/api/chat", { message: "hi", timezone: "Mars/Olympus" }, "timezone"],
  ["POST", "/api/plan", { text: "hi", now: "today" }, "now"],
  ["PUT", "/api/workflows/a", { workflow_id: "a", name: "A", steps }, "trigger"],
])("%s %s with %j names the field, and changes nothing", async (method, url, body, path) => {
  const { request, get } = await startErrand();
  expect(await request(method, url, body)).toMatchObject({ status: 400, body: { error: { issues: [{ path }] } } });
  expect((await get("/api/workflows")).total).toBe(0);
});

test("a workflow can be sent as YAML, however curl labels it", async () => {
  const errand = await startErrand();
  const file = "workflow_id: a\nname: Post in #ops\ntrigger: {type: manual}\nsteps: [{id: note, action: data.set}]\n";
  const put = async (body: string, type: string) => {
    const headers = { authorization: `Bearer ${API_TOKEN}`, "content-type": type };
    return (
      await errand.app.fetch(new Request("http://localhost/api/workflows/a", { method: "PUT", headers, body }))
    ).json();
  };
  for (const type of ["application/yaml", "application/x-www-form-urlencoded"]) {
    expect(await put(file, type)).toMatchObject({
      name: "Post in",
      warnings: [{ path: "name" }, { path: "mcp_tools" }],
    });
  }
  expect(await put(`${file}name: B`, "application/yaml")).toMatchObject({
    error: { issues: [{ path: "name", message: "Line 5: This field appears twice. Keep one." }] },
  });
});

test("requests over 1 MiB and messages over 8,000 characters are refused", async () => {
  const { request } = await startErrand();
  const chat = (length: number) => request("POST", "/api/chat", { message: "x".repeat(length) });
  expect((await chat(8000)).status).toBe(200);
  expect(await chat(8001)).toMatchObject({
    status: 413,
    body: { error: { message: expect.stringContaining("8,000") } },
  });
  expect(await chat(2 ** 20)).toMatchObject({
    status: 413,
    body: { error: { message: "A request can be up to 1 MiB." } },
  });
});

test("an integration that is not connected is a warning that blocks activation", async () => {
  const { request, post, put } = await startErrand();
  const { errors, warnings } = await post("/api/validate", triageFixture());
  expect(errors).toEqual([]);
  expect(warnings).toContainEqual(
    expect.objectContaining({
      path: expect.stringMatching(/^(steps|mcp_tools)/),
      message: expect.stringContaining("Linear"),
    }),
  );
  await put("/api/workflows/morning-triage", triageFixture());
  expect(await request("POST", "/api/workflows/morning-triage/activate")).toMatchObject({
    status: 422,
    body: { error: { message: expect.stringContaining("Linear") } },
  });
});

test("a step value that is still missing can be saved, but not turned on", async () => {
  const { request, put } = await startErrand();
  await put("/api/workflows/a", {
    workflow_id: "a",
    name: "A",
    trigger: { type: "manual" },
    steps: [{ id: "tell", action: "errand.notify_owner" }],
  });
  expect(await request("POST", "/api/workflows/a/activate")).toMatchObject({
    status: 422,
    body: { error: { issues: [{ path: "steps[0].params.text" }] } },
  });
});

test("a script can pause until a time, and discard only the draft", async () => {
  const errand = await startErrand();
  const { install, request, get } = errand;
  await install({ workflow_id: "a", steps });
  const { definition } = await get("/api/workflows/a");
  await request("PUT", "/api/workflows/a", { ...definition, name: "Renamed" });
  const discard = async (version: number) =>
    (await request("POST", `/api/workflows/a/versions/${version}/discard`)).status;
  expect([await discard(1), await discard(2), await discard(2)]).toEqual([409, 200, 409]);

  const pauseUntil = (until: string) => request("POST", "/api/workflows/a/pause-until", { until });
  for (const until of ["Monday", "2001-01-01T00:00:00Z", "2999-01-01T00:00:00Z"])
    expect((await pauseUntil(until)).status, until).toBe(400);
  expect((await get("/api/workflows/a")).status).toBe("active");
  expect((await pauseUntil(new Date(errand.clock.now() + HOUR).toISOString())).body.status).not.toBe("active");
  await errand.pass(2 * HOUR);
  expect((await get("/api/workflows/a")).status).toBe("active");
});
