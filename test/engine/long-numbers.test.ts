import { expect, test } from "vitest";
import { copyOf, readJson, writeJson } from "../../src/common/long-numbers.js";
import { toCell } from "../../src/integrations/google/sheets/cells.js";
import { yamlText } from "../../src/workflow/editing/field-text.js";
import { readDocument } from "../../src/workflow/format/document.js";
import { toItem } from "../../src/workflow/item.js";
import { holds } from "../../src/workflow/values/comparison.js";
import { serve } from "../fakes/loopback.js";
import { API_TOKEN, type Errand, startErrand, using } from "../support/harness.js";
import { approval, code, ref, set, template } from "../support/steps.js";

const ID = "7340912285561234567";
const NEXT = "7340912285561234568";
const RATE = "0.12345678901234567890123";
const PAYLOAD = `{"event":"order.paid","order_id":${ID},"rate":${RATE},"ids":[${NEXT},${ID}]}`;

async function raw(errand: Errand, method: string, path: string, body?: string, token = API_TOKEN) {
  const headers = { authorization: `Bearer ${token}` };
  return (await fetch(new URL(path, errand.url), { method, headers, body })).text();
}

/** Each step's output as the API writes it, after a restart in the middle of the run. */
async function outputs(errand: Errand, steps: object[]) {
  const { webhook } = await errand.install({ trigger: { type: "webhook" }, steps: [approval("ok"), ...steps] });
  const { run_id } = JSON.parse(await raw(errand, "POST", webhook.url, PAYLOAD, webhook.token));
  await errand.drain();
  await errand.restart();
  await errand.decide((await errand.gates())[0], "approve");
  const run = readJson<{ error: string; steps: { path: string; output: object }[] }>(
    await raw(errand, "GET", `/api/runs/${run_id}`),
  );
  expect(run.error).toBeNull();
  return Object.fromEntries(run.steps.map(({ path, output }) => [path, writeJson(output)]));
}

test.each([ID, `[-${ID},1e999,1e-999,9007199254740993]`, `{"a\\"":"\\\\","b":${RATE},"c":"x:${ID}","d":"${ID}"}`])(
  "%s is written as it was read",
  (json) => expect(writeJson(copyOf(readJson(json)))).toBe(json),
);

test("ordinary numbers stay plain", () => {
  expect(readJson("[0.30000000000000004,9007199254740991,1.50000000000000000,1e21]")).toEqual([
    0.1 + 0.2,
    2 ** 53 - 1,
    1.5,
    1e21,
  ]);
});

test.each([
  [ID, "eq", ID, true],
  [ID, "eq", `"${ID}"`, true],
  [ID, "is", NEXT, false],
  [ID, "lt", NEXT, true],
  [`"${ID}"`, "gte", `"${NEXT}"`, false],
  [`[${NEXT}]`, "contains", ID, false],
  [ID, "ends_with", '"567"', true],
  [RATE, "gt", "0.12345678901234567890122", true],
  [ID, "empty", "null", false],
])("%s %s %s is %s", (left, op, right, result) => {
  expect(holds(readJson(`{"left":${left},"op":"${op}","right":${right}}`), () => undefined)).toBe(result);
});

test("an item's id, a sheet's cell and YAML keep every digit", () => {
  expect(toItem(readJson(`{"id":${ID}}`)).id).toBe(ID);
  expect([ID, "1234567890123456", "12.5"].map((json) => toCell(readJson(json)))).toEqual([
    ID,
    "1234567890123456",
    12.5,
  ]);
  const yaml = `id: ${ID}\nrate: ${RATE}\n`;
  expect(yamlText(readDocument(yaml).value)).toBe(yaml);
});

test("a webhook's numbers reach templates, lists, totals, code and history whole", async () => {
  const shown = await outputs(await startErrand(), [
    set("copy", { all: ref("trigger.payload") }),
    set("line", { text: template("{{copy.all.order_id}} at {{copy.all.rate}} {{copy.all.ids}}") }),
    set("summary", { text: ref("trigger.summary") }),
    { id: "sum", action: "data.total", params: { items: ref("copy.all.ids"), as: "sum" } },
    code(
      "script",
      "return [input.order_id + 1n, input.rate, String(input.order_id), input.rate > 0.1]",
      ref("copy.all"),
    ),
  ]);
  expect(shown).toMatchObject({
    copy: `{"all":${PAYLOAD}}`,
    line: `{"text":"${ID} at ${RATE} [${NEXT},${ID}]"}`,
    summary: expect.stringContaining(`order id: ${ID}`),
    sum: expect.stringContaining('"value":14681824571122469135'),
    script: `{"result":[${NEXT},${RATE},"${ID}",true]}`,
  });
});

test.each([
  `workflow_id: test\nname: Test\ntrigger: {type: manual}\nsteps:\n  - {id: a, action: data.set, params: {n: ${ID}}}`,
  `{"workflow_id":"test","name":"Test","trigger":{"type":"manual"},"steps":[{"id":"a","action":"data.set","params":{"n":${ID}}}]}`,
])("a number in a definition is saved and run as written", async (file) => {
  const errand = await startErrand();
  await raw(errand, "PUT", "/api/workflows/test", file);
  await errand.post("/api/workflows/test/activate");
  const { id } = await errand.run();
  expect((await raw(errand, "GET", `/api/runs/${id}/export`)).split(`{"n":${ID}}`)).toHaveLength(4);
});

/** Answers a call with the very text of its arguments. */
const ECHO = `(line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: JSON.stringify({ protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "echo", version: "1" } }),
    "tools/list": '{"tools":[{"name":"echo","inputSchema":{"type":"object","properties":{"n":{"type":"integer","maximum":9223372036854775807}}}}]}',
    "tools/call": '{"content":[],"structuredContent":' + /"arguments":({.*?})/.exec(line)?.[1] + "}",
  }[method];
  return id === undefined ? "" : '{"jsonrpc":"2.0","id":' + id + ',"result":' + result + "}";
}`;

async function echoServer(kind: string) {
  const program = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => { const reply = (${ECHO})(line); if (reply) console.log(reply); })`;
  if (kind === "a program") return { command: process.execPath, args: ["-e", program] };
  const answer = new Function(`return ${ECHO}`)();
  const { url } = await using(
    serve(async (request) => {
      const reply = request.method === "POST" ? answer(await request.text()) : "";
      if (!reply) return new Response(null, { status: request.method === "POST" ? 202 : 405 });
      return new Response(kind === "application/json" ? reply : `data: ${reply}\n\n`, {
        headers: { "content-type": kind },
      });
    }),
  );
  return { url };
}

test.each(["a program", "application/json", "text/event-stream"])(
  "a tool gets and gives every digit, as %s",
  async (kind) => {
    const errand = await startErrand();
    await errand.put("/api/tool-servers/echo", await echoServer(kind));
    const params = { server: "echo", tool: "echo", arguments: { n: ref("trigger.payload.order_id") } };
    const { call } = await outputs(errand, [{ id: "call", action: "mcp.call", auto: true, params }]);
    expect(call).toContain(`"structured":{"n":${ID}}`);
  },
);
