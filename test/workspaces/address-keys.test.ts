import { expect, test } from "vitest";
import { definitionAsSeenBy } from "../../src/assistant/workflows/drafting/drafts.js";
import { restored, serverRestored, serverWithheld, withheld } from "../../src/workflow/workspace-file/credentials.js";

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
    expect([definitionAsSeenBy({ id: "ana" }, version), restored(exported, definition)]).toEqual([
      definition,
      definition,
    ]);
  },
);

test("a key in a tool server's path stays home", () => {
  const server = { url: `https://mcp.example.com/s/${KEY}/mcp` };
  const exported = serverWithheld("tracker", server);
  expect(exported.url).toBe("https://mcp.example.com/s/[redacted]/mcp");
  expect(serverRestored("tracker", exported, server)).toEqual(server);
});

test.each(["https://n8n.example.com:8443/api/v2/new-orders.json", { $template: "http://10.0.0.1/orders/{{item.id}}" }])(
  "an address of plain words is kept whole (%j)",
  (url) => expect(withheld(hook(url) as never, [])).toEqual(hook(url)),
);
