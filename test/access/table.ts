import { callbackPath } from "../../src/assistant/connections/sign-in.js";
import { ROUTES } from "../../src/surfaces/http/routes.js";
import { FILING, type Things } from "./scene.js";

/** The owner is a member of the workspace, and the outsider is an admin of the server. */
export const ALLOWED = {
  public: ["stranger", "outsider", "member", "workspaceOwner", "owner"],
  /** It is about the caller's own things, so it must leave the owner's alone. */
  self: ["outsider", "member", "workspaceOwner", "owner"],
  see: ["member", "workspaceOwner", "owner"],
  manage: ["workspaceOwner", "owner"],
  own: ["owner"],
  lead: ["workspaceOwner"],
  admin: ["outsider"],
  /** Over HTTP, where everyone else has an API token of their own. */
  signed_in: ["outsider"],
  /** It takes a credential of its own, for which a person's is no substitute. */
  nobody: [] as string[],
};

/** Who gets through, what is sent, and the later refusal that they meet if the scene has no way to finish it. */
export type Row = [who: keyof typeof ALLOWED, sent?: Record<string, unknown> | undefined, then?: RegExp];
export type Rows = Record<string, Row>;

const all = (who: Row[0], names: string, prefix = "", sent?: Row[1]): Rows =>
  Object.fromEntries(names.split(/\s+/).map((name) => [prefix + name, [who, sent]]));

const RULE = { preference_key: "triage", match: { field: "sender", value: "x@example.org" }, option: "archive" };
const PLACE = "before:first";
const NEW_STEP = { "?kind": "data.set", "?place": PLACE };
const FILE = { skills: { tone: { instructions: "Be kind." } } };

/** A `:name` in a path is filled from what is sent, or else from this, by the word before it. A `?name` goes in the query. */
export const pathValues = (t: Things): Record<string, unknown> => ({
  ...{ workflows: t.workflow, hooks: t.workflow, runs: t.run, gates: t.gate, rules: t.rule, "rule-offers": t.offer },
  ...{ items: t.item, tokens: t.token, departures: t.leaver, members: t.member, compare: t.run },
  ...{ workspaces: "ops-team", secrets: "key", skills: "tone", agents: "tone", versions: 1, steps: "second" },
  ...{ conversations: "c", assets: "base.css", "tool-servers": "!", setup: "linear" },
});

export const operationAt = (name: string) =>
  ROUTES.find(({ method, path }) => `${name} `.startsWith(`${method} ${path} `))?.operation;

/** Who gets through is what the route's operation declares. */
const declared = (name: string, sent?: Row[1]): [string, Row] => [
  name,
  [operationAt(name)?.who.level ?? "nobody", sent],
];

/** For the operations that need more than their path. */
const inputs = (t: Things): Record<string, Row[1]> => ({
  "GET /api/workflows/:id (mail)": { ":id": "triage" },
  "GET /api/runs/:id (a payload)": { ":id": t.filed },
  "POST /api/validate": FILING,
  "POST /api/tokens": { name: "laptop" },
  "POST /api/connections/:provider": { ":provider": "google" },
  "POST /api/connections/:provider/finish": { ":provider": "google", address: t.address },
  "PUT /api/connections/:provider/:account": { ":provider": "google", ":account": t.account, nickname: "work" },
  "DELETE /api/connections/:provider/:account": { ":provider": "google", ":account": t.account, confirm: true },
  "PUT /api/workflows/:id": { ...FILING, name: "Renamed" },
  "POST /api/rule-offers/:id/decision": { accept: true },
  "DELETE /api/workspaces/:name/members/:person": { ":person": t.bystander },
  "POST /api/plan": { text: "every day at 9 remind me to stretch" },
  "POST /api/chat": { message: "why did you archive the mail" },
  "PUT /api/me/weekly-note": { enabled: false },
  "PUT /api/me/timezone": { timezone: "UTC" },
  "PUT /api/me/away": { until: "2027-02-01" },
  "POST /api/workflows/:id/handover": { to: t.member },
  "POST /api/workflows/:id/run": { payload: { text: "Hello" }, confirm: true },
  "POST /api/workflows/:id/pause-until": { until: "2027-02-01T09:00:00Z" },
  "POST /api/workflows/:id/versions/:version/discard": { ":version": 2 },
  "PUT /api/handles/:service/:name": { ":service": "github", ":name": "lee-k", person: "me" },
  "POST /api/runs/:id/retry-all": { ":id": t.cancelled },
  "POST /api/runs/:id/retry": { ":id": t.cancelled },
  "POST /api/runs/:id/replay": { ":id": t.cancelled, confirm: true },
  "POST /api/gates/:id/decision": { option: "archive" },
  "PUT /api/secrets/:name": { value: "new" },
  "PUT /api/skills/:name": { instructions: "Be kind." },
  "PUT /api/agents/:name": { instructions: "Be kind." },
  "POST /api/workspace/import": FILE,
  "POST /api/workspaces": { name: "Another" },
  "PUT /api/workspaces/:name/members/:person": { role: "owner" },
  "POST /api/departures/:slack_id": { choice: "delete" },
});

export const routes = (t: Things): Rows => ({
  ...all("public", "/ /healthz /openapi.json /workspace.schema.json", "GET "),
  "GET /metrics": ["admin"],
  "POST /mcp": ["see", { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "list_runs" } }],
  "POST /hooks/:id": ["nobody", {}],
  "POST /hooks/:id/:token": ["nobody", {}],
  "POST /slack/events": ["nobody", {}],
  [`GET ${callbackPath("google")}`]: ["nobody", { state: "guessed", code: "guessed" }],
  [`POST ${callbackPath("google")}`]: ["nobody"],
  [`GET ${callbackPath("microsoft")}`]: ["nobody", { state: "guessed", code: "guessed" }],
  [`POST ${callbackPath("microsoft")}`]: ["nobody"],
  ...Object.fromEntries(ROUTES.map(({ method, path }) => `${method} ${path}`).map((name) => declared(name))),
  ...Object.fromEntries(Object.entries(inputs(t)).map(([name, sent]) => declared(name, sent))),
  // No server is named, so none is contacted.
  "POST /api/connections/mail": ["self", { address: "a@unknown.invalid", password: "x" }, /IMAP server/],
  "POST /api/connections/calendar": ["self", { url: "ftp://calendar" }, /not the address/],
  // The scene's rules are about the owner's mail, or are their own grant, so nobody else has them to act on.
  "POST /api/rules": ["own", RULE],
  "POST /api/rules/:id/undo": ["own"],
  "DELETE /api/rules/:id": ["own"],
  "DELETE /api/rules/:id (a grant)": ["own", { ":id": t.grant }],
  "DELETE /api/setup/:service": ["admin", undefined, /none to remove/],
  // No server is started here, so the admin gets only as far as its name.
  "PUT /api/tool-servers/:name": ["admin", { command: "unused" }, /name/],
  "DELETE /api/tool-servers/:name": ["admin", undefined, /name/],
});

export const pages = (t: Things): Rows => ({
  ...all("public", "assets/:name sign-in", "GET /console/"),
  "POST /console/sign-in": ["nobody", { ticket: "guessed" }],
  "POST /console/sign-out": ["self"],
  "GET /console": ["self"],
  "GET /console/news": ["self"],
  "GET /console/news (a run)": ["own", { "?run": t.run }],
  "POST /console/news": ["self", { up_to: "none" }],
  ...all("self", "start chat chat/templates workflows rules settings", "GET /console/"),
  ...all("self", "timezone tools secrets members tokens audit file file/export", "GET /console/settings/"),
  ...all("see", "workflows/:id workflows/:id/runs workflows/:id/versions workflows/:id/yaml runs/:id", "GET /console/"),
  ...all("own", "catalog options test trigger steps/:step", "GET /console/workflows/:id/"),
  "GET /console/workflows/:id (mail)": ["see", { ":id": t.triage }],
  "GET /console/runs/:id (a payload)": ["see", { ":id": t.filed }],
  "GET /console/workflows/:id/add": ["own", NEW_STEP],
  "POST /console/workflows/:id/add": ["own", { ...NEW_STEP, base: 2 }, /Nothing was saved|is required/],
  ...all("own", "export compare compare/:other", "GET /console/runs/:id/"),
  ...all(
    "own",
    "name options restore test trigger yaml steps/:step steps/:step/move steps/:step/remove",
    "POST /console/workflows/:id/",
    {
      ...{
        base: 2,
        name: "Renamed",
        version: 1,
        to: PLACE,
        payload: '{"text": "Hello"}',
        yaml: JSON.stringify(FILING),
      },
    },
  ),
  "POST /console/workflows/:id/words": [
    "own",
    { base: 2, words: "colourless green ideas" },
    /Nothing (changed|was saved)/,
  ],
  "POST /console/workflows/:id/words/undo": ["own", { base: 1 }, /Nothing was saved/],
  "POST /console/workflows/:id/webhook": ["own"],
  "POST /console/workflows/:id/handover": ["manage", { to: t.member }],
  "POST /console/runs/:id/cancel": ["manage"],
  ...all("own", "retry replay", "POST /console/runs/:id/", { ":id": t.cancelled }),
  "POST /console/press": ["own", { press: JSON.stringify({ do: "details", run: t.run }) }],
  "POST /console/chat/press": ["own", { press: JSON.stringify({ do: "forget", rule: t.rule }) }],
  "POST /console/chat": ["self", { text: "rules" }],
  "POST /console/workspace": ["see", { to: t.workspace }],
  "POST /console/workflows": ["self"],
  "GET /console/confirm/:id": ["self", { ":id": "guessed" }],
  "GET /console/settings/file/plan": ["self"],
  ...Object.fromEntries(
    ["hosted", "program", "remove"].map((form): [string, Row] => [
      `POST /console/settings/tools/${form}`,
      ["admin", { name: "!", url: "http://127.0.0.1/unused", command: "unused" }, /up to 40 letters/],
    ]),
  ),
  "POST /console/settings/tools/sign-in": ["self", { name: "none" }, /no tool server/],
  "POST /console/settings/tools/sign-out": ["self", { name: "none" }, /no tool server/],
  "GET /console/settings/tools/return": ["nobody", { "?state": "guessed", "?code": "guessed" }],
  "POST /console/settings/tools/return": ["nobody", { state: "guessed", code: "guessed" }],
  "GET /console/settings/connect/:service": ["self", { ":service": "github" }],
  "POST /console/settings/connect/:service": ["admin", { ":service": "github" }, /Fill in/],
  "POST /console/settings/connect/:service/remove": ["admin", { ":service": "github" }, /none to remove/],
  "POST /console/settings/connect/:service/account": [
    "self",
    { ":service": "mail", provider: "none" },
    /cannot sign in/,
  ],
  "POST /console/settings/timezone": ["self", { timezone: "UTC" }],
  "GET /console/settings/notifications": ["self"],
  "POST /console/settings/notifications": ["self", { turn: "off" }],
  "POST /console/settings/tokens": ["self", { name: "laptop" }],
  "POST /console/settings/tokens/revoke": ["own", { id: t.token }],
  "POST /console/settings/workspaces": ["self", { name: "Another" }],
  ...all("lead", "archive restore", "POST /console/settings/workspaces/", { _workspace: t.workspace }),
  "POST /console/settings/members": ["lead", { who: t.member, role: "owner", _workspace: t.workspace }],
  "POST /console/settings/members/remove": ["lead", { who: t.bystander, _workspace: t.workspace }],
  ...all("manage", "secrets secrets/remove", "POST /console/settings/", {
    name: "key",
    value: "new",
    _workspace: t.workspace,
  }),
  "POST /console/settings/file/plan": [
    "lead",
    { file: new File([JSON.stringify(FILE)], "workspace.yaml"), _workspace: t.workspace },
  ],
  "POST /console/settings/file/apply": ["self", { upload: "guessed" }, /plan is out of date/],
});

export const commands = (t: Things): Rows => ({
  ...all("self", "list runs pending rules templates connect console workspace token help"),
  "on filing": ["own"],
  "off filing": ["manage"],
  "run triage": ["own"],
  "show filing": ["see"],
  "runs triage": ["see"],
  "token create laptop": ["self"],
  [`token revoke ${t.token}`]: ["own"],
  "workspace use ops team": ["see"],
  "workspace members": ["self"],
  "workspace archive ops team": ["lead"],
  [`workspace owner ${t.member}`]: ["lead"],
  [`workspace remove ${t.bystander}`]: ["lead"],
  [`workspace give filing to ${t.member}`]: ["manage"],
});

export const presses = ({ workflow, run, gate, ...t }: Things): Rows => ({
  ...all("self", "keep connect back waiting rules_list"),
  weekly_note: ["self", { on: false }],
  ...all("see", "show runs", "", { workflow }),
  ...all("manage", "delete pause", "", { workflow }),
  ...all("own", "activate recheck try discard add_secret", "", { workflow, version: 2 }),
  run: ["own", { workflow, version: 1 }],
  // Each draft's refusal is a reply of its own, so the press as a whole is never refused.
  activate_all: ["self", { drafts: [] }],
  discard_all: ["own", { drafts: [{ workflow, version: 2 }] }],
  run_once: ["self", {}, /no longer/],
  repeat: ["self", { workflow }, /no longer/],
  pick: ["see", { workflow }, /no longer/],
  answer: ["self", { field: "when", answer: "daily" }, /no longer/],
  answer_edit: ["self", { field: "when", answer: "daily" }, /no longer/],
  follow_zone: ["self", { from: "Europe/Amsterdam", to: "UTC" }],
  more: ["self", { view: "rules" }],
  "more (questions)": ["self", { view: "pending" }],
  aside: ["own", { open: `each ${gate} ${gate}` }],
  "show (mail)": ["see", { workflow: t.triage }],
  use_workspace: ["see", { workspace: t.workspace }],
  revoke_token: ["own", { token: t.token }],
  settle_departure: ["admin", { person: t.leaver, choice: "take_over" }],
  set_up: ["own", { service: "mail", workflow }],
  sign_in: ["self", { provider: "google", services: [] }],
  paste_address: ["own", { values: { address: t.address } }],
  give_credentials: ["self", { provider: "mail" }],
  nickname: ["own", { provider: "google", account: t.account, values: { nickname: "work" } }],
  disconnect: ["own", { account: t.account }],
  ...all("own", "decide always", "", { gate, option: "archive" }),
  ...all("own", "edit reject", "", { gate: t.approval }),
  respond: ["own", { canvass: t.survey, choice: 0 }],
  ...all("own", "task_done snooze", "", { canvass: t.task }),
  loose_answer: ["self", { at: 0, sends: true }, /no longer/],
  page: ["own", { batch: t.batch }],
  unfold: ["own", { id: t.fold, page: 1 }],
  details: ["own", { run }],
  retry: ["own", { run: t.cancelled }],
  retry_all: ["own", { run: t.cancelled }],
  reply: ["self", { run, path: "mail" }],
  "reply (sent)": ["nobody", { run, path: "mail", values: { text: "Go on" } }],
  wrong: ["own", { item: t.item }],
  undo: ["own", { of: "runId", id: run, confirm: true }],
  "undo (a rule)": ["self", { of: "ruleId", id: t.rule }, /nothing/],
  forget_words: ["self"],
  forget: ["own", { rule: t.rule }],
  revoke: ["own", { grant: t.grant }],
  ...all("own", "accept_offer decline_offer", "", { offer: t.offer }),
  word_rule: ["own", { wish: { stance: "always", deed: "archive", field: "subject", value: "the", noun: "mail" } }],
  save_rule: ["own", { workspace: t.workspace, rule: RULE }],
});
