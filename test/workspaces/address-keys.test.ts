import { expect, test } from "vitest";
import { definitionAsSeenBy } from "../../src/assistant/workflows/drafting/drafts.js";
import {
  holdsWithheld,
  restored,
  serverRestored,
  serverWithheld,
  withheld,
} from "../../src/workflow/workspace-file/credentials.js";
import { approval } from "../support/steps.js";
import { HOOKED, OPS, startTeam } from "./team.js";

const KEY = "hush4Xq9LmZr27TbKw01Vd8s";
const PAGE = "https://docs.example.com/d/1Bxi4Xq9LmZr27TbKw01Vd8s/edit";
const hook = (url: unknown) => ({ id: "send", action: "webhook.send", params: { url, body: PAGE } });
const STEPS = [
  hook(`https://hooks.example.com/services/T01/B02/${KEY}`),
  hook({ $template: `https://hooks.example.com/${KEY}/{{trigger.payload.id}}` }),
  hook("https://hooks.example.com/in/hush7k"),
  hook("https://hooks.example.com/hushQxLm?page=1"),
  hook("https://hooks.example.com/catch/1234567/hushqz/"),
  hook("https://api.example.com/bot123:hush-x/send"),
  hook("https://ntfy.example.com/hush"),
  hook("https://ntfy.example.com:/hush"),
  hook(" https://fn.example.com?code=hush"),
  hook({ $template: "{{site.base}}/hush" }),
  hook({ $ref: "site.hook", default: "https://ntfy.example.com/hush" }),
  { id: "read", action: "web.check_page", params: { url: `${PAGE}?token=hush&page=1` } },
];

test.each(STEPS)(
  "a key in an address reaches neither another member nor a file, and an import keeps it (%#)",
  (step) => {
    const definition = { steps: [step] } as never;
    const version = { ownerId: "ana", definition } as never;
    const exported = withheld(definition, []);
    for (const shown of [definitionAsSeenBy({ id: "ben" }, version), exported]) {
      expect(JSON.stringify(shown)).not.toContain("hush");
      expect(JSON.stringify(shown)).toContain(PAGE);
    }
    expect(holdsWithheld(exported)).toBe(true);
    expect([definitionAsSeenBy({ id: "ana" }, version), restored(exported, definition)]).toEqual([
      definition,
      definition,
    ]);
  },
);

test.each([{ $ref: "site.hook" }, { $template: "{{ site.hook }}" }])(
  "nor does one that %j takes from a step",
  (url) => {
    const set = (id: string, hook: string) => ({ id, action: "data.set", params: { hook } });
    const definition = { steps: [set("site", "https://a.example/hush"), set("other", PAGE), hook(url)] } as never;
    const exported = withheld(definition, []);
    expect(exported).toEqual({ steps: [set("site", "https://a.example/[redacted]"), set("other", PAGE), hook(url)] });
    expect(restored(exported, definition)).toEqual(definition);
  },
);

test.each([
  [`https://mcp.example.com/s/${KEY}/mcp`, "https://mcp.example.com/[redacted]"],
  ["https://mcp.example.com/hush/sse", "https://mcp.example.com/[redacted]"],
  ["https://mcp.example.com/mcp?id=hush", "https://mcp.example.com/[redacted]"],
  ["https://mcp.example.com/v1/mcp", "https://mcp.example.com/v1/mcp"],
])("the tool server at %s is exported as %s", (url, shown) => {
  const exported = serverWithheld("tracker", { url });
  expect(exported.url).toBe(shown);
  expect(serverRestored("tracker", exported, { url })).toEqual({ url });
});

test.each(["https://n8n.example.com:8443", "https://n8n.example.com/"])("a host alone is kept whole (%j)", (url) =>
  expect(withheld(hook(url) as never, [])).toEqual(hook(url)),
);

test("wherever another member looks, a webhook's address is its host alone", async () => {
  const { errand, ben, dev, post } = await startTeam();
  await ben.ok("PUT", `/api/workspaces/ops-team/members/${dev.user.id}`, { role: "owner" });
  const { webhook } = await ben.install({
    ...HOOKED,
    steps: [approval("ok", "Send it?"), hook("https://ntfy.example.com/hush")],
  });
  const { run_id } = (await post(webhook)).body;
  await errand.drain();
  expect((await ben.ok("GET", `/api/runs/${run_id}`)).status).toBe("waiting");
  const paths = ["workflows", "workflows/alerts", "workflows/alerts/versions", `runs/${run_id}`, "rules", "audit"];
  const seenBy = async ({ ok }: typeof ben) =>
    JSON.stringify(await Promise.all(paths.map((path) => ok("GET", `/api/${path}${OPS}`))));
  expect(await seenBy(ben)).toContain("ntfy.example.com/hush");
  expect(await seenBy(dev)).toContain("ntfy.example.com/[redacted]");
  expect(await seenBy(dev)).not.toContain("hush");
});
