import { count } from "../../../common/words.js";
import type { ApiToken } from "../../../store/people/api-tokens.js";
import type { Member } from "../../../store/people/workspaces.js";
import type { Block, Card, Line } from "../../messages/card.js";
import type { Caller } from "../../people/access.js";
import { workspacesOf } from "../workspaces.js";

const MAX_WITH_BUTTONS = 12;

const WORKSPACE_HELP: [string, string][] = [
  ["use NAME", "look at another workspace"],
  ["create NAME", "start a shared one"],
  ["members", "who is in this one"],
  ["add PERSON", "add someone; also remove, owner and member"],
  ["move WORKFLOW to NAME", "move a workflow to another workspace"],
  ["give WORKFLOW to PERSON", "hand one over"],
  ["archive NAME", "stop everything in it; also restore and leave"],
];

/** A long list loses its buttons, so that it still fits in one message. */
function compact(blocks: Block[]): Block[] {
  return blocks.length > MAX_WITH_BUTTONS ? [{ lines: blocks.flatMap(({ lines }) => lines) }] : blocks;
}

export function workspacesCard({ user, workspaceId }: Caller, prefix: string): Card {
  const blocks = workspacesOf(user).map(({ id, name, role, personal, archived }): Block => {
    const isCurrent = id === workspaceId;
    const facts = [personal ? "only you" : role, archived && "archived", isCurrent && "you're looking at it"];
    return {
      lines: [[{ strong: name }, ` (${facts.filter(Boolean).join(", ")})`]],
      buttons: isCurrent ? [] : [{ label: "Switch", about: name, press: { do: "use_workspace", workspace: id } }],
    };
  });
  const lines = WORKSPACE_HELP.map(
    ([words, meaning]): Line => [{ code: `${prefix}workspace ${words}` }, `: ${meaning}`],
  );
  return { summary: `You have ${count(blocks.length, "workspace")}.`, blocks: [...compact(blocks), { lines }] };
}

export function membersCard(workspace: string, members: Member[]): Card {
  const summary = `${workspace} has ${count(members.length, "member")}:`;
  const lines = members.map(({ user, role }) => `• ${user.name}${role === "owner" ? " (owner)" : ""}`);
  return { summary, blocks: [{ lines: [summary, ...lines] }] };
}

export function tokensCard(tokens: ApiToken[], prefix: string): Card {
  const summary = `You have ${tokens.length === 0 ? "no API tokens" : count(tokens.length, "API token")}.`;
  const blocks = tokens.map(
    ({ id, name, forAssistant, lastUsedAt }): Block => ({
      lines: [[{ strong: name }, forAssistant ? ", for an assistant" : "", lastUsedAt === null ? " (never used)" : ""]],
      buttons: [{ label: "Revoke", about: name, press: { do: "revoke_token", token: id }, style: "danger" }],
    }),
  );
  const note = `Say “${prefix}token create NAME” for a script, “${prefix}token assistant NAME” for a coding or desktop assistant, or “${prefix}token revoke NAME”.`;
  return { summary, blocks: [{ lines: [summary], note }, ...compact(blocks)] };
}

export function newTokenCard(created: ApiToken & { token: string }, prefix: string, publicUrl: string): Card {
  const { name, token, forAssistant } = created;
  const summary = forAssistant ? `The token for your assistant ${name}` : `Your API token ${name}`;
  const address = forAssistant ? [["Give it this MCP address too: ", { code: `${publicUrl}/mcp` }]] : [];
  const reach = forAssistant
    ? "Whoever has it can draft and try chores, and read what they did, including the mail that they quote. Only you can turn a chore on, answer a question or change a rule."
    : `Whoever has it can act as you. For a coding or desktop assistant, say “${prefix}token assistant NAME” instead.`;
  const note = `Copy it now. I can't show it again. ${reach}`;
  return { summary, blocks: [{ lines: [`${summary}:`, [{ code: token }], ...address], note }] };
}
