import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { listOf } from "../../common/words.js";
import { MAX_PEOPLE, type Terms } from "../../workflow/asking/canvass.js";
import type { Call, Finder, Match, Person } from "../../workflow/catalog/action.js";
import { type Handle, handleIn, TRACKERS } from "../../workflow/catalog/people.js";
import type { SlackApi } from "./api.js";
import { pagesOf } from "./client.js";
import type { Member } from "./directory.js";
import { channelOnly } from "./finders.js";
import { escapeReferenced } from "./markup.js";
import { findPeople } from "./recipients.js";

export const peopleInput = z.preprocess(
  (value) => (Array.isArray(value) ? value.join(", ") : value),
  z.string().trim().min(1).max(4000),
);

export function namesIn(written: string): string[] {
  return (written.match(/(?:<[^<>]*>|[^,])+/g) ?? []).map((name) => name.trim()).filter(Boolean);
}

export function whoIsThis({ service, name }: Handle): string {
  const who = `${escapeReferenced(name)} on ${TRACKERS[service]}`;
  return `Who is ${who}? Tell me “${who} is @name”, and I'll write to them from then on.`;
}

function isChannel(name: string): boolean {
  return /^<?#/.test(name);
}

export function describePeople(written: string): string {
  return listOf(
    namesIn(written).map((name) => (isChannel(name) ? `everyone in ${name}` : name === "me" ? "you" : name)),
  );
}

/** Errand hears only from full members, so nobody else could answer it. */
async function canAnswer({ directory }: SlackApi, member: Member | undefined): Promise<boolean> {
  const { teamId } = await directory.self();
  return member !== undefined && !member.guest && !member.bot && !member.deactivated && member.teams.includes(teamId);
}

function tooMany(who: string): ActionError {
  return new ActionError(
    "refused",
    `${who} more than ${MAX_PEOPLE} people, the most that I write to at once. Name fewer.`,
  );
}

/** The people in a channel, without its apps and guests. */
export async function membersOf(api: SlackApi, { id: channel, label }: Match): Promise<Member[]> {
  const members: Member[] = [];
  const pages = pagesOf(api, (client, paging) => client.conversations.members({ ...paging, channel }), label);
  for await (const page of pages) {
    for (const id of page.members ?? []) {
      const member = await api.directory.member(id);
      if (member && (await canAnswer(api, member))) members.push(member);
      if (members.length > MAX_PEOPLE) throw tooMany(`${label} has`);
    }
  }
  return members;
}

async function findOne(api: SlackApi, name: string, owner: Person): Promise<Match> {
  if (handleIn(name)) return { id: name, label: name };
  if (isChannel(name)) return channelOnly(api, name, owner);
  const matches = await findPeople(api.directory, name, owner);
  const [match, another] = matches;
  if (!match || another) {
    const labels = matches.slice(0, 5).map(({ label }) => label);
    throw new ActionError("refused", `${name} could be ${listOf(labels, "or")}. Mention the one you mean.`);
  }
  if (await canAnswer(api, await api.directory.member(match.id))) return match;
  throw new ActionError(
    "refused",
    `${match.label} is not a full member of this Slack, so can't answer me. Leave them out.`,
  );
}

/** A list of people and channels is one match, whose id lists theirs. */
export function asOneMatch(found: Match[]): Match {
  return { id: found.map(({ id }) => id).join(","), label: found.map(({ label }) => label).join(", ") };
}

export const peopleFinder: Finder<SlackApi> = {
  noun: "list of people",
  async search(written = "", api, { owner }): Promise<Match[]> {
    const names = namesIn(written);
    if (names.length > MAX_PEOPLE) throw tooMany("That is");
    const found: Match[] = [];
    for (const name of names) found.push(await findOne(api, name, owner));
    return [asOneMatch(found)];
  },
};

/** Who is on the list today. Someone who has left is named, and keeps nobody else from being asked. */
export async function peopleOn(
  api: SlackApi,
  list: Match,
  { owner, tellOwner }: Call,
): Promise<Pick<Terms, "asker" | "people"> & { unreachable: string[] }> {
  const members = new Map<string, Member>();
  const unreachable: string[] = [];
  const questions: string[] = [];
  for (const id of list.id.split(",")) {
    const stranger = handleIn(id);
    if (stranger) {
      questions.push(whoIsThis(stranger));
      unreachable.push(stranger.name);
      continue;
    }
    if (/^[CG]/.test(id)) {
      for (const member of await membersOf(api, await channelOnly(api, id, owner))) members.set(member.id, member);
      continue;
    }
    const member = await api.directory.member(id);
    if (member && (await canAnswer(api, member))) members.set(id, member);
    else unreachable.push(member?.name ?? "someone who has left");
  }
  if (members.size > MAX_PEOPLE) throw tooMany("That is");
  if (questions.length > 0 && members.size === 0) throw new ActionError("refused", questions.join("\n"));
  if (questions.length > 0) tellOwner(questions.join("\n"));
  if (members.size === 0)
    throw new ActionError("resource_gone", `I can't reach ${list.label} in Slack. Choose someone else.`);
  return {
    asker: { id: owner.slackId ?? owner.id, name: owner.name, timezone: owner.timezone },
    people: [...members.values()].map(({ id, name, timezone }) => ({ id, name, timezone: timezone ?? owner.timezone })),
    unreachable,
  };
}
