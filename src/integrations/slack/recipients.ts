import { ActionError } from "../../common/errors.js";
import { listOf, oneLine } from "../../common/words.js";
import type { Match, Person } from "../../workflow/catalog/action.js";
import type { Channel, Directory, Member } from "./directory.js";
import { archivedChannel, missingChannel } from "./failures.js";

export const MAX_RECIPIENT_LENGTH = 500;

/** An id has a digit in it, which tells it from a name typed in capitals. */
const ID = /^[#@]?([CGDUW](?=[A-Z]*\d)[A-Z\d]{2,})$/;
const LINK = /^https:\/\/[\w.-]*slack\.com\/(?:archives|team|client\/\w+)\/(\w+)/;
const EMAIL = /^[^@\s]+@[^@\s]+$/;

/** Takes off Slack's markup, and reduces a link to the id in it. */
function unwrap(written: string): string {
  const text = written.trim();
  const bare = (/^<([^|>]+)(?:\|[^>]*)?>$/.exec(text)?.[1] ?? text).replace(/^mailto:/, "");
  return LINK.exec(bare)?.[1] ?? bare;
}

function people(members: (Member | undefined)[], shown: string): Match[] {
  const active = members.flatMap((member) => (member && !member.deactivated ? member : []));
  if (active.length === 0) {
    throw new ActionError("resource_gone", `I can't find ${shown} in Slack. Check the name, or choose someone else.`);
  }
  return active.map(({ id, name, email }) => ({
    id,
    label: active.length > 1 ? `@${name} (${email ?? id})` : `@${name}`,
  }));
}

async function usable(
  directory: Directory,
  channel: Channel | undefined,
  shown: string,
  owner: Person,
): Promise<Match> {
  const allowed =
    !channel?.private || (owner.slackId !== null && (await directory.isInChannel(channel, owner.slackId)));
  // An outsider gets the same answer as for a channel that does not exist.
  if (!channel || !allowed) throw new ActionError("resource_gone", missingChannel(shown));
  const label = channel.group ? "a group message" : `#${channel.name}`;
  if (channel.archived) throw new ActionError("resource_gone", archivedChannel(label));
  return { id: channel.id, label };
}

/** The channels or people that `written` may mean, among those that `owner` may post to. Throws if there are none. */
export async function findRecipients(
  directory: Directory,
  written: string,
  owner: Person,
  knownAs?: string,
): Promise<Match[]> {
  const text = unwrap(written.slice(0, MAX_RECIPIENT_LENGTH));
  const shown = oneLine(text, 80);
  const id = ID.exec(text)?.[1];
  if (id?.startsWith("D")) return [{ id, label: "a direct message" }];
  if (id && /^[UW]/.test(id)) return people([await directory.member(id)], knownAs ?? "that person");
  if (id) return [await usable(directory, await directory.channel(id), knownAs ?? "that channel", owner)];
  if (text.startsWith("@")) return people(await directory.membersNamed(text.slice(1)), shown);
  if (EMAIL.test(text)) return people([await directory.memberByEmail(text.toLowerCase())], shown);
  const [listed] = await directory.channelsNamed(text.replace(/^#\s*/, ""));
  const channel = listed && (await directory.channel(listed.id));
  return [await usable(directory, channel, `#${shown.replace(/^#\s*/, "")}`, owner)];
}

/** The people that `written` may mean. A name needs no @, and "me" is the owner. */
export async function findPeople(directory: Directory, written: string, owner: Person): Promise<Match[]> {
  const text = /^@?me$/i.test(written) ? (owner.slackId ?? owner.email) : unwrap(written);
  if (!text) throw new ActionError("refused", "I don't know who you are in Slack. Name the person instead.");
  const id = ID.exec(text)?.[1];
  if (id ? !/^[UW]/.test(id) : text.startsWith("#")) {
    throw new ActionError("refused", `${oneLine(written, 80)} is a channel. Name a person instead.`);
  }
  return findRecipients(directory, id || text.includes("@") ? text : `@${text}`, owner);
}

export async function findRecipient(
  directory: Directory,
  written: string,
  owner: Person,
  knownAs?: string,
): Promise<Match> {
  const matches = await findRecipients(directory, written, owner, knownAs);
  if (matches.length === 1 && matches[0]) return matches[0];
  const labels = matches.slice(0, 5).map(({ label }) => label);
  throw new ActionError("refused", `${written} could be ${listOf(labels, "or")}. Use their email address instead.`);
}
