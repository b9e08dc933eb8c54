import { z } from "zod";
import { defineAction } from "../../workflow/catalog/action.js";
import { argumentRole } from "./destinations.js";
import type { ToolServers } from "./servers.js";

const input = z.object({
  server: z.string().min(1).max(100).describe("the name of the installed tool server"),
  tool: z.string().min(1).max(200).describe("the name of the tool to call"),
  arguments: z.record(z.string(), z.any()).default({}).describe("the tool's arguments, by name"),
});

export const call = defineAction<ToolServers, typeof input>({
  name: "mcp.call",
  description: "Calls a tool of an installed MCP server, after checking the arguments against its live schema.",
  input,
  output: z.object({
    text: z.string(),
    structured: z.unknown(),
    content: z.array(z.unknown()),
    truncated: z.boolean(),
  }),
  // A server's own word that a tool only reads is not trusted.
  risk: "external_write",
  serverInput: "server",
  literalInputs: ["server", "tool"],
  destinations: ["arguments"],
  destinationsWithin: argumentRole,
  finds: {
    server: {
      noun: "tool server",
      search: (name = "", servers, actor) => servers.tools(name, actor).then(() => [{ id: name, label: name }]),
    },
  },
  done: "passed to a tool",
  gives: "response",
  cutShort: () => "A tool's response held more than I can keep, so later steps got only part of it.",
  seenBy: ({ server }) => `the tool server${server ? ` ${server}` : ""}`,
  preview: ({ server, tool, arguments: given }) =>
    `Use ${tool ? `the tool ${tool}` : "a tool"} of ${server ?? "a tool server"}${given && given !== "{}" ? ` with ${given}` : ""}`,
  run: ({ server, tool, arguments: given }, servers, use) => servers.call(server, use, tool, given, use.signal),
});
