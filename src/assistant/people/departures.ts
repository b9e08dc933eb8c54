import { Refusal } from "../../common/errors.js";
import { count, listOf } from "../../common/words.js";
import { cancelRun } from "../../engine/passes/ending.js";
import { replaceNotices, send } from "../../store/messages/outbox.js";
import { audit } from "../../store/people/audit.js";
import { deactivateUser } from "../../store/people/deactivation.js";
import { FIRST_ADMIN_ID, findSlackUser, getUser, type User } from "../../store/people/users.js";
import { membershipsOf, membersOf, openRunsHeldBy, putMember, workflowsHeldBy } from "../../store/people/workspaces.js";
import type { Tx } from "../../store/store.js";
import { erasePerson } from "../../store/workflows/erasure.js";
import type { Owned, Workflow } from "../../store/workflows/workflows.js";
import { connectedBy, revoke } from "../connections/connections.js";
import type { Context } from "../context.js";
import type { Block, Card } from "../messages/card.js";
import { asNotice } from "../messages/card.js";
import { erase, switchOff } from "../workflows/lifecycle/activation.js";
import { transfer } from "../workflows/lifecycle/handover.js";

const MAX_NAMED = 10;
const FIRST_ADMIN_STEPS =
  "They were the first admin, so the admin token is switched off. Before you put someone else first in ERRAND_ADMINS, replace ERRAND_API_TOKEN and remove GOOGLE_REFRESH_TOKEN and ERRAND_MAIL_DIR: a mailbox in the settings passes to the next first admin.";

function subjectOf(user: User, deactivatedAt: number): string {
  return `departure/${user.id}/${deactivatedAt}`;
}

function departureCard({ id, name, slackId }: User, workflows: Workflow[], outcome?: string): Card {
  const summary = `${name} was deactivated in Slack. I revoked their connections, API tokens and sessions.`;
  const blocks: Block[] = [{ lines: id === FIRST_ADMIN_ID ? [summary, FIRST_ADMIN_STEPS] : [summary] }];
  if (workflows.length === 0) return { summary, blocks };
  const rest = workflows.length > MAX_NAMED ? [count(workflows.length - MAX_NAMED, "other")] : [];
  const names = listOf([...workflows.slice(0, MAX_NAMED).map((workflow) => workflow.name), ...rest]);
  if (outcome) return { summary, blocks: [...blocks, { lines: [`${outcome}: ${names}.`] }] };
  const press = { do: "settle_departure", person: slackId };
  blocks.push({
    lines: [`Their workflows are off: ${names}. What should happen to them?`],
    note: "Taking over gives you drafts, without their accounts, mail or past runs.",
    buttons: [
      { label: "Take over", press: { ...press, choice: "take_over" }, style: "primary" },
      { label: "Delete them", press: { ...press, choice: "delete" }, style: "danger" },
    ],
  });
  return { summary, blocks };
}

/** A workspace that would be left with no owner passes to whoever has been in it longest. */
async function leaveWorkspaces(tx: Tx, user: User): Promise<void> {
  for (const { workspace } of await membershipsOf(tx, user.id)) {
    await tx.lock(`workspace/${workspace.id}`);
    await audit(tx, user, workspace.id, "membership", "left the workspace, on being deactivated in Slack");
    const others = (await membersOf(tx, workspace.id)).filter((member) => member.user.id !== user.id);
    const [next] = others;
    if (!next || others.some(({ role }) => role === "owner")) continue;
    await putMember(tx, workspace.id, next.user.id, "owner");
    await audit(tx, next.user, workspace.id, "membership", `became an owner in place of ${user.name}`);
  }
}

/** For someone whom Slack has deactivated. Safe to repeat. */
export async function deactivate(context: Context, slackId: string): Promise<void> {
  const forgotten = await context.store.tx(async (tx) => {
    await tx.lock(`departure/${slackId}`);
    const user = await findSlackUser(tx, slackId);
    if (!user || user.deactivatedAt !== null) return [];
    const connections = await connectedBy(tx, context.catalog, user);
    await shutOut(context, tx, user);
    return connections;
  });
  await Promise.all(forgotten.map((connection) => revoke(context, connection)));
}

async function shutOut({ settings, log }: Context, tx: Tx, user: User): Promise<void> {
  const workflows = await workflowsHeldBy(tx, { ownerId: user.id });
  for (const run of await openRunsHeldBy(tx, { ownerId: user.id }))
    await cancelRun(tx, run, "Its owner was deactivated in Slack.");
  for (const workflow of workflows) await switchOff(tx, workflow);
  await leaveWorkspaces(tx, user);
  await deactivateUser(tx, user.id);
  const what = "was deactivated in Slack, which revoked their connections, API tokens and sessions";
  await audit(tx, user, user.workspaceId, "membership", what);
  if (user.id === FIRST_ADMIN_ID) log.warn(`${user.name} was deactivated in Slack. ${FIRST_ADMIN_STEPS}`);
  else if (workflows.length === 0) return;
  const message = { notice: asNotice(departureCard(user, workflows)), subject: subjectOf(user, tx.now) };
  for (const channel of new Set(settings.admins)) {
    const admin = await findSlackUser(tx, channel);
    if (admin && admin.deactivatedAt !== null) continue;
    // An admin who has never talked to Errand has no user yet, and is reached by their Slack id.
    const { id: ownerId, workspaceId } = admin ?? user;
    await send(tx, { ownerId, workspaceId }, { ...message, to: admin ? null : { target: "slack", channel } });
  }
  if (settings.admins.length === 0) await send(tx, await firstAdminsDesk(tx), message);
}

async function firstAdminsDesk(tx: Tx): Promise<Owned> {
  return { ownerId: FIRST_ADMIN_ID, workspaceId: (await getUser(tx, FIRST_ADMIN_ID)).workspaceId };
}

/** A team's workflow stays with the team: with this admin if they are in it, or else with one of its owners. */
async function takeOver(tx: Tx, admin: User, workflow: Workflow): Promise<void> {
  const members = await membersOf(tx, workflow.workspaceId);
  const heir = members.find(({ user }) => user.id === admin.id) ?? members.find(({ role }) => role === "owner");
  await transfer(tx, admin, workflow, heir?.user ?? admin, heir ? workflow.workspaceId : admin.workspaceId);
}

/** An admin's answer about a deactivated person's workflows. Gives how many it covered. */
export async function settleDeparture(
  tx: Tx,
  admin: User,
  slackId: string,
  choice: "take_over" | "delete",
): Promise<number> {
  if (!admin.admin) throw new Refusal("forbidden", "Only an admin can do that.");
  await tx.lock(`departure/${slackId}`);
  const user = await findSlackUser(tx, slackId);
  if (!user || user.deactivatedAt === null)
    throw new Refusal("conflict", "That person is not deactivated, so their workflows stay with them.");
  const workflows = await workflowsHeldBy(tx, { ownerId: user.id });
  if (workflows.length === 0) throw new Refusal("conflict", `${user.name}'s workflows have already been dealt with.`);
  for (const workflow of workflows)
    await (choice === "delete" ? erase(tx, workflow, admin) : takeOver(tx, admin, workflow));
  if (choice === "delete") await erasePerson(tx, user);
  const outcome = `${admin.name} ${choice === "delete" ? "deleted their workflows" : "had their workflows handed over"}`;
  await replaceNotices(tx, subjectOf(user, user.deactivatedAt), asNotice(departureCard(user, workflows, outcome)));
  return workflows.length;
}
