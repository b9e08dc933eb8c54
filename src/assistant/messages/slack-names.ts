import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, Directory } from "../../integrations/slack/directory.js";
import { callsOf } from "../../workflow/analysis/calls.js";
import type { Person } from "../../workflow/catalog/action.js";
import { taskOf } from "../../workflow/format/agent-task.js";
import type { Definition } from "../../workflow/format/definition.js";
import type { Surroundings } from "../../workflow/preview/flows.js";
import { unnamedIn, withAllNames } from "../../workflow/preview/mentions.js";
import type { Context } from "../context.js";
import { type Block, type Card, cardText, type Line, type Span } from "./card.js";

const MAX_LOOKUPS = 50;
const PATIENCE_MS = 2000;
const UNLABELLED = /<#([CG][A-Z\d]+)\|?>/g;

type Slack = Pick<Context, "directory">;
export type Owner = Pick<Person, "slackId" | "email">;

/** A card is still shown when Slack is slow or down. */
function orNothing<Found>(lookup: Promise<Found>): Promise<Found | undefined> {
  return Promise.race([lookup.catch(() => undefined), sleep(PATIENCE_MS, undefined, { ref: false })]);
}

/** An outsider learns nothing about a private channel, not even its name. */
async function channelFor(directory: Directory, written: string, { slackId }: Owner): Promise<Channel | undefined> {
  const id = /^(?:<#|https:.*\/archives\/)?([CG][A-Z\d]+)\b/.exec(written)?.[1];
  const channel = id ? await directory.channel(id) : (await directory.channelsNamed(written.replace(/^#/, "")))[0];
  return !channel?.private || (slackId && (await directory.isInChannel(channel, slackId))) ? channel : undefined;
}

async function nameOf(directory: Directory, id: string, owner: Owner): Promise<string | undefined> {
  const isPerson = /^[UW]/.test(id);
  const found = await (isPerson ? directory.member(id) : channelFor(directory, id, owner));
  return found && `${isPerson ? "@" : "#"}${found.name}`;
}

/** Gives a function that puts names in place of the Slack ids that occur in `text`. */
export async function namerFor({ directory }: Slack, text: string, owner: Owner): Promise<(text: string) => string> {
  const names = new Map<string, string>();
  await Promise.all(
    [...new Set(unnamedIn(text))].slice(0, MAX_LOOKUPS).map(async (id) => {
      const name = directory && (await orNothing(nameOf(directory, id, owner)));
      if (name) names.set(id, name);
    }),
  );
  return (part) => withAllNames(part, names);
}

/** Slack may send a channel as its id alone. With the name beside it, it reads as if it had been typed. */
export async function withChannelLabels({ directory }: Slack, text: string, owner: Owner): Promise<string> {
  const ids = [...new Set(Array.from(text.matchAll(UNLABELLED), ([, id = ""]) => id))].slice(0, MAX_LOOKUPS);
  const found = await Promise.all(ids.map((id) => directory && orNothing(channelFor(directory, id, owner))));
  return text.replace(UNLABELLED, (_whole, id: string) => {
    const channel = found[ids.indexOf(id)];
    return channel && !channel.group ? `<#${id}|${channel.name}>` : `<#${id}>`;
  });
}

export async function namedCard(slack: Slack, card: Card, owner: Owner): Promise<Card> {
  const name = await namerFor(slack, `${card.summary}\n${cardText(card)}`, owner);
  const span = (part: Span): Span => {
    if (typeof part === "string") return name(part);
    if ("link" in part) return { ...part, label: name(part.label) };
    return "strong" in part ? { strong: name(part.strong) } : part;
  };
  const line = (given: Line): Line => (typeof given === "string" ? name(given) : given.map(span));
  const blocks = card.blocks.map((block) => ({
    ...block,
    lines: block.lines.map(line),
    ...(block.note && { note: name(block.note) }),
  }));
  return { ...card, summary: name(card.summary), blocks };
}

export async function namedBlocks(slack: Slack, blocks: Block[], owner: Owner): Promise<Block[]> {
  return (await namedCard(slack, { summary: "", blocks }, owner)).blocks;
}

function channelsRead(definition: Definition, { catalog }: Context): string[] {
  const { trigger } = definition;
  const reads = callsOf(definition).filter(({ action }) => catalog.actions.get(action)?.risk === "read");
  return [
    trigger.type === "event" && trigger.params?.channel,
    ...reads.map(({ params }) => params?.channel),
    ...callsOf(definition).flatMap((call) => taskOf(call)?.sources.channels ?? []),
  ].filter((channel): channel is string => typeof channel === "string" && channel !== "");
}

/** What the audience line needs to know beyond these definitions. */
export async function surroundingsOf(context: Context, definitions: Definition[], owner: Owner): Promise<Surroundings> {
  const { directory } = context;
  const read = [...new Set(definitions.flatMap((definition) => channelsRead(definition, context)))];
  const found = await Promise.all(read.map((written) => directory && orNothing(channelFor(directory, written, owner))));
  return {
    privateChannels: read.filter((_written, at) => found[at]?.private),
    owner: [owner.slackId, owner.email].filter((name) => name !== null),
  };
}
