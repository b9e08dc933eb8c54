// Every file of operations. The API routes and the MCP tools are drawn from these.

export * as connections from "./connections/operations.js";
export * as secrets from "./connections/secret-operations.js";
export * as toolServers from "./connections/tool-server-operations.js";
export * as consoleChat from "./conversation/console-operations.js";
export * as conversation from "./conversation/operations.js";
export * as people from "./people/operations.js";
export * as away from "./questions/away-operations.js";
export * as questions from "./questions/operations.js";
export * as rules from "./rules/operations.js";
export * as items from "./runs/item-operations.js";
export * as runs from "./runs/operations.js";
export * as checklist from "./setup/checklist.js";
export * as setup from "./setup/operations.js";
export * as catalog from "./workflows/operations/catalog.js";
export * as drafting from "./workflows/operations/drafting.js";
export * as editor from "./workflows/operations/editor.js";
export * as library from "./workflows/operations/library.js";
export * as versions from "./workflows/operations/version.js";
export * as workflows from "./workflows/operations/workflows.js";
export * as workspaceFile from "./workspaces/file-operations.js";
export * as workspaces from "./workspaces/operations.js";
export * as viewing from "./workspaces/viewing-operations.js";
