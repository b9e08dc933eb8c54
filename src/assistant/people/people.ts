import { ActionError, Refusal } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import type { Directory, Member } from "../../integrations/slack/directory.js";
import { isTimezone } from "../../schedule/problems.js";
import { lastFirstAdmin, noteFirstAdmin } from "../../store/database/meta.js";
import { audit } from "../../store/people/audit.js";
import { mergeUser } from "../../store/people/merge-user.js";
import {
  createUser,
  FIRST_ADMIN_ID,
  findSlackUser,
  findUser,
  getUser,
  type Profile,
  type User,
  updateUser,
} from "../../store/people/users.js";
import type { Tx } from "../../store/store.js";
import type { Context } from "../context.js";
import type { SlackProfile } from "../messages/ports.js";
import { offerNewZone } from "../workflows/lifecycle/timezones.js";
import { type Person, withMemberships } from "./rights.js";

const UNKNOWN_ADMIN: Profile = { slackId: null, name: "Admin", email: null, timezone: "UTC", admin: true };

/** Moves an earlier first admin to a user of their own, so that their successor inherits no mail, account or session. */
async function retire(tx: Tx, admin: User, slackId: string | null): Promise<void> {
  const { name, email, timezone, zoneSetBy, deactivatedAt } = admin;
  const profile = { slackId: null, name, email, timezone, admin: false };
  const since = slackId && admin.slackId === null ? await findSlackUser(tx, slackId) : undefined;
  // The oldest user dates the installation, which is how its backups are known.
  const former = await createUser({ ...tx, now: admin.createdAt }, profile);
  if (since) await mergeUser(tx, since, former);
  await mergeUser(tx, admin, former);
  await updateUser(tx, former, { slackId, zoneSetBy, deactivatedAt });
  await updateUser(tx, admin, { zoneSetBy: null });
}

function hasSignedIn({ name, email }: User): boolean {
  return name !== UNKNOWN_ADMIN.name || email !== null;
}

/** An id that Slack never knew was only mistyped, and stands for nobody. */
function isSucceeded(admin: User, was: string | null, next: string | null): boolean {
  if (admin.deactivatedAt !== null) return was !== next;
  return hasSignedIn(admin) && was !== null && next !== null && was !== next;
}

/** Makes sure that the admin token has a user, and that it is the first of ERRAND_ADMINS. */
export async function ensureFirstAdmin(tx: Tx, [slackId]: string[]): Promise<void> {
  await tx.lock("first admin");
  const present = await findUser(tx, FIRST_ADMIN_ID);
  if (present?.slackId) await noteFirstAdmin(tx, present.slackId);
  const was = await lastFirstAdmin(tx);
  if (present && isSucceeded(present, was, slackId ?? null)) await retire(tx, present, was);
  await linkFirstAdmin(tx, slackId ?? null);
}

/** The first admin is this person in Slack. They keep all that they have, under either identity. */
export async function linkFirstAdmin(tx: Tx, slackId: string | null): Promise<void> {
  const admin = (await findUser(tx, FIRST_ADMIN_ID)) ?? (await createUser(tx, UNKNOWN_ADMIN, FIRST_ADMIN_ID));
  if (admin.slackId === slackId) return;
  const latest = slackId ?? admin.slackId;
  if (latest) await noteFirstAdmin(tx, latest);
  const earlier = slackId ? await findSlackUser(tx, slackId) : undefined;
  if (earlier) await mergeUser(tx, earlier, admin);
  const { name, email } = earlier ?? admin;
  const { timezone, zoneSetBy } = admin.zoneSetBy === "person" ? admin : (earlier ?? admin);
  await updateUser(tx, admin, { slackId, name, email, timezone, zoneSetBy });
}

function profileOf(admins: string[], { slackId, name, email, timezone }: SlackProfile, known?: User): Profile {
  const zone =
    known?.zoneSetBy !== "person" && timezone && isTimezone(timezone) ? timezone : (known?.timezone ?? "UTC");
  return { slackId, name, email, timezone: zone, admin: admins.includes(slackId) };
}

function isCurrent(known: User, profile: Profile): boolean {
  const fields = ["name", "email", "timezone", "admin"] as const;
  return known.deactivatedAt === null && fields.every((field) => known[field] === profile[field]);
}

async function keepCurrent(tx: Tx, admins: string[], seen: SlackProfile): Promise<User> {
  const known = await findSlackUser(tx, seen.slackId);
  const profile = profileOf(admins, seen, known);
  if (!known) return createUser(tx, profile);
  if (isCurrent(known, profile)) return known;
  const user = await updateUser(tx, known, { ...profile, deactivatedAt: null });
  if (known.deactivatedAt !== null) await audit(tx, user, user.workspaceId, "membership", "was reactivated in Slack");
  // Until their first sign-in, the first admin's zone is only a placeholder.
  const isFirstSight = known.id === FIRST_ADMIN_ID && known.email === null && known.name !== profile.name;
  if (known.timezone !== profile.timezone && !isFirstSight) await offerNewZone(tx, user, known.timezone);
  return user;
}

export async function signIn({ store, settings: { admins } }: Context, seen: SlackProfile): Promise<Person> {
  const unchanged = await store.read(async (tx) => {
    const known = await findSlackUser(tx, seen.slackId);
    return known && isCurrent(known, profileOf(admins, seen, known)) ? withMemberships(tx, known) : undefined;
  });
  return unchanged ?? store.tx(async (tx) => withMemberships(tx, await keepCurrent(tx, admins, seen)));
}

/** Only the first browser counts, and only for someone whose zone nothing else has told. */
export async function learnZoneFromBrowser({ store }: Context, user: User, zone: string): Promise<void> {
  const isKnownToSlack = user.slackId !== null && hasSignedIn(user);
  if (user.zoneSetBy || isKnownToSlack || !zone || !isTimezone(zone)) return;
  const timezone = user.timezone === "UTC" ? zone : user.timezone;
  await store.tx((tx) => updateUser(tx, user, { timezone, zoneSetBy: "browser" }));
}

/** The id, address or name inside a mention or a mail link. */
export function bareName(written: string): string {
  const text = written.trim();
  return /^<(?:@|mailto:)([^|>]+)(?:\|[^>]*)?>$/.exec(text)?.[1] ?? text.replace(/^@/, "");
}

async function slackMembersCalled(directory: Directory, name: string): Promise<(Member | undefined)[]> {
  if (name.includes("@")) return [await directory.memberByEmail(name.toLowerCase())];
  const byId = /^[UW][A-Z0-9]{2,20}$/i.test(name) && (await directory.member(name.toUpperCase(), { fresh: true }));
  return byId ? [byId] : directory.membersNamed(name);
}

/** By Slack id, mention, address or name, or "me". Someone who has never talked to Errand gets their user now. */
export async function personNamed(context: Context, asker: User, written: string): Promise<User> {
  const name = bareName(written);
  if (name.toLowerCase() === "me") return asker;
  const known = await context.store.tx((tx) => findUser(tx, name));
  if (known?.deactivatedAt === null) return known;
  const { directory } = context;
  if (!directory) throw new Refusal("blocked", "People come from Slack, which is not set up on this server.");
  const [member, another] = await slackMembersCalled(directory, known?.slackId ?? name).catch((error: unknown) => {
    throw error instanceof ActionError ? new Refusal("blocked", error.message) : error;
  });
  if (!member)
    throw new Refusal("not_found", `Slack knows nobody called ${quote(written)}. Use a mention or an address.`);
  if (another)
    throw new Refusal("conflict", `Several people are called ${quote(written)}. Use a mention or an address.`);
  // A remembered answer could be from before they were deactivated, and signing them in would undo that.
  const current = (await directory.member(member.id, { fresh: true })) ?? member;
  if (!isFullMember(current, (await directory.self()).teamId))
    throw new Refusal("invalid", `${member.name} is not a full, active member of this Slack workspace.`);
  return signIn(context, { ...member, slackId: member.id });
}

/** Errand works for no guest, bot, deactivated account or member of another organisation. */
export function isFullMember({ guest, deactivated, bot, teams }: Member, teamId: string): boolean {
  return !guest && !deactivated && !bot && teams.includes(teamId);
}

export function userOf({ store }: Context, id: string): Promise<Person> {
  return store.read(async (tx) => withMemberships(tx, await getUser(tx, id)));
}
