import { Refusal } from "../../../common/errors.js";
import type { JsonObject } from "../../../common/json.js";
import { count } from "../../../common/words.js";
import { meteredModel } from "../../../engine/capacity/tokens.js";
import { toolServersIn } from "../../../integrations/mcp/index.js";
import { type Revision, revise } from "../../../planner/edit/index.js";
import { type Plan, type PlanContext, type PlanRequest, plan } from "../../../planner/index.js";
import type { Tool } from "../../../planner/types.js";
import { type InstalledServer, listToolServers } from "../../../store/connections/tool-servers.js";
import type { Column } from "../../../workflow/catalog/action.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { accountsAt } from "../../connections/accounts.js";
import type { Context } from "../../context.js";
import type { OpenRequest, Turn } from "../../conversation/turn.js";
import type { Caller } from "../../people/access.js";
import { zoneMeant } from "../../people/zone-names.js";
import { actorFor } from "../drafting/drafts.js";
import { orNothing } from "../readiness/patience.js";

const MAX_MESSAGE_LENGTH = 8000;

/** The model's advice stays with an open request, so the draft holds still while questions are answered. */
export type Request = Omit<OpenRequest, "field"> & Pick<PlanContext, "memo">;

/** A server that is slow or down is known by the names of its tools alone. */
async function toolsOf(
  { name: server, tools }: InstalledServer,
  { catalog }: Context,
  caller: Caller,
): Promise<Tool[]> {
  const live = await orNothing(toolServersIn(catalog).tools(server, actorFor(caller)));
  return tools.map((tool) => {
    const found = live?.find(({ name }) => name === tool);
    return {
      server,
      tool,
      ...(found && { description: found.description ?? "", input: found.inputSchema as JsonObject }),
    };
  });
}

/** A request without a memo is only being sized up, which costs no model call and looks nothing up. */
async function planContext(context: Context, caller: Caller, memo: PlanContext["memo"]): Promise<PlanContext> {
  const { catalog, store, directory } = context;
  const accounts: PlanContext["accounts"] = {};
  for (const served of catalog.integrations.values())
    if (served.accountWording) accounts[served.name] = await accountsAt(served, caller.user.id);
  const known = { catalog, templates: context.templates(), accounts };
  if (!memo) return known;
  const model = context.model && meteredModel(context.model, store, caller.workspaceId);
  const servers = model ? await store.read(listToolServers) : [];
  const looked = new Map<string, Promise<Column[] | undefined>>();
  return {
    ...known,
    model,
    memo,
    tools: servers.flatMap(({ name, tools }) => tools.map((tool) => ({ server: name, tool }))),
    describeTools: async () => (await Promise.all(servers.map((server) => toolsOf(server, context, caller)))).flat(),
    async columnsOf(name, params) {
      const { columns } = catalog.actions.get(name) ?? catalog.events.get(name) ?? {};
      return (await orNothing(columns?.(params, actorFor(caller)))) ?? [];
    },
    async contentsOf(name, { spreadsheet = null, tab }) {
      const place = { spreadsheet, ...(tab && { tab }) };
      const key = JSON.stringify(place);
      if (!looked.has(key)) looked.set(key, orNothing(catalog.actions.get(name)?.contents?.(place, actorFor(caller))));
      return (await looked.get(key)) ?? [];
    },
    async addressOf(person) {
      const id = /^<@(\w+)/.exec(person)?.[1];
      const members = await orNothing(
        id ? directory?.member(id).then((member) => [member]) : directory?.membersNamed(person.replace(/^@/, "")),
      );
      return (members?.length === 1 && members[0]?.email) || undefined;
    },
  };
}

function aboutPerson({ user }: Caller): Pick<PlanRequest, "remembered" | "email" | "slackId"> {
  return { remembered: user.remembered ?? {}, email: user.email, slackId: user.slackId };
}

async function planChore(
  context: Context,
  caller: Caller,
  request: PlanRequest & Pick<PlanContext, "memo">,
): Promise<Plan> {
  return plan({ ...request, ...aboutPerson(caller) }, await planContext(context, caller, request.memo));
}

export function assertShortEnough(text: string): void {
  if (text.length <= MAX_MESSAGE_LENGTH) return;
  throw new Refusal(
    "too_large",
    `That message is too long. I read up to ${count(MAX_MESSAGE_LENGTH, "character")}, so please shorten it.`,
  );
}

export function planWords(
  context: Context,
  caller: Caller,
  words: { text: string; answers?: Record<string, string> | undefined; timezone?: string | undefined },
  now: number,
): Promise<Plan> {
  const { text, answers = {} } = words;
  for (const written of [text, Object.values(answers).join("")]) assertShortEnough(written);
  const home = caller.user.timezone;
  const timezone = words.timezone === undefined ? home : zoneMeant(words.timezone, home);
  return planChore(context, caller, { text, timezone, now, answers, memo: {} });
}

export function planFor({ context, caller, timezone }: Turn, request: Request): Promise<Plan> {
  return planChore(context, caller, { ...request, timezone, now: context.now() });
}

export async function reviseFor(
  { context, caller, timezone }: Turn,
  current: Definition,
  edit: Request,
): Promise<Revision> {
  const request = { ...edit, ...aboutPerson(caller), timezone, now: context.now() };
  return revise(current, request, await planContext(context, caller, edit.memo));
}

export function sizeUp(turn: Turn, text: string): Promise<Plan> {
  return planFor(turn, { text, answers: {} });
}

/** One plan for each chore in the message. */
export function choresOf({ more = [], ...first }: Plan): Plan[] {
  return [first, ...more];
}
