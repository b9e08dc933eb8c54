import { describeDuration } from "../../../common/duration.js";
import { ActionError, type Issue, isHealthCode, Refusal } from "../../../common/errors.js";
import { asText } from "../../../common/json.js";
import { setUpFix } from "../../../common/set-up-fix.js";
import { called, listOf, quote } from "../../../common/words.js";
import { nextFire, shortestGapMs } from "../../../schedule/next-fire.js";
import { readSecret } from "../../../store/connections/secrets.js";
import { toolServerNames } from "../../../store/connections/tool-servers.js";
import { workspaceIssue } from "../../../store/people/workspaces.js";
import { shortScope } from "../../../workflow/catalog/accounts.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import { type Definition, timingOf, verifyOf } from "../../../workflow/format/definition.js";
import type { IssueCode } from "../../../workflow/runs/run.js";
import type { Finding, Warning } from "../../../workflow/validation/findings.js";
import { type Validation, validate } from "../../../workflow/validation/index.js";
import { holdsWithheld } from "../../../workflow/workspace-file/credentials.js";
import type { Context } from "../../context.js";
import { misleadingZone } from "../../people/zone-names.js";
import { briefingProblems } from "./agent-needs.js";
import { likelyAccounts, meantIn } from "./named-accounts.js";
import { type Need, needsOf } from "./needs.js";
import { samplesBehind } from "./samples.js";

/** With a code, it is also a reason for a workflow to need attention. */
export interface Fault extends Issue {
  code?: IssueCode;
  /** The service could not be asked. */
  isOutage?: boolean;
}

/** What an import is about to store. It stands in for the tool servers, skills and agents that are stored now. */
export interface Upcoming {
  toolServers: string[];
  faults: Fault[];
}

const TIME_PASSED = "Its time has already passed. Pick a later one.";
const LEFT_OUT = "It has a credential that was left out as [redacted]. Fill that in.";
const NO_MODEL = `This needs a model. ${setUpFix("model", "add one")}`;

export class Blocked extends Refusal {
  constructor(
    { name }: Definition,
    readonly faults: Fault[],
  ) {
    const reasons = [...new Set(faults.map(({ message }) => message))];
    const issues = faults.map(({ path, message }) => ({ path, message }));
    super("blocked", `${called(name)} can't run yet. ${reasons.join(" ")}`, issues);
  }
}

export function secretsUsedBy(context: Context, definition: Definition): { name: string; at: string }[] {
  const verify = verifyOf(definition);
  const inSteps = needsOf(context, definition).flatMap(({ at, of, params }) =>
    (of.secrets ?? []).flatMap((input) => {
      const name = params[input];
      return typeof name === "string" && name ? [{ name, at: `${at}.params.${input}` }] : [];
    }),
  );
  return verify ? [{ name: verify.secret, at: "trigger.verify.secret" }, ...inSteps] : inSteps;
}

async function connectionProblems(needs: Need[], actor: Actor): Promise<Fault[]> {
  const problems = new Map<string, Fault>();
  for (const { at: path, of, params } of needs) {
    const { title } = of.integration;
    const name = asText(params[of.serverInput ?? ""]) || of.integration.name;
    if (problems.has(name)) continue;
    const connection = await of.integration.connection(actor, params);
    if (!connection.connected) problems.set(name, { path, message: connection.fix, code: "connection_lost" });
    const { scopes: granted, scopeFix = "", cannot } = connection.connected ? connection : {};
    const beyond = cannot?.[of.name ?? ""];
    if (beyond) problems.set(name, { path, message: beyond, code: "scope_missing" });
    const lacking = (of.scopes ?? []).filter((scope) => granted && !granted.includes(scope));
    if (lacking.length === 0) continue;
    const permissions = listOf(lacking.map(shortScope));
    problems.set(name, {
      path,
      code: "scope_missing",
      message: `${title} is connected without the permission ${permissions}. ${scopeFix}`.trim(),
    });
  }
  return [...problems.values()];
}

export function scheduleProblems({ settings, now }: Context, definition: Definition): Issue[] {
  const timing = timingOf(definition);
  if (!timing) return [];
  const misleading = misleadingZone(timing.timezone ?? "UTC");
  if (misleading) return [{ path: "trigger.timezone", message: misleading }];
  if (nextFire(timing, now()) === null) return [{ path: "trigger", message: TIME_PASSED }];
  const tooOften = `This server runs a workflow at most once every ${describeDuration(settings.minIntervalMs)}. Make it less frequent.`;
  return settings.minIntervalMs > 60_000 && shortestGapMs(timing, now()) < settings.minIntervalMs
    ? [{ path: "trigger", message: tooOften }]
    : [];
}

/** What this person still has to set up. It reads settings and the store, never the network. */
export async function setUpProblems(
  context: Context,
  definition: Definition,
  actor: Actor,
  upcoming?: Upcoming,
): Promise<Fault[]> {
  const closed = await context.store.tx((tx) =>
    workspaceIssue(tx, { workspaceId: actor.workspaceId, ownerId: actor.owner.id }),
  );
  if (closed) return [{ path: "workspace", ...closed }];
  const needs = needsOf(context, definition);
  const meant = await meantIn(context, definition, actor.owner.id);
  const problems = await connectionProblems(
    needs.filter(({ of }) => !(upcoming && of.serverInput)),
    { ...actor, accounts: likelyAccounts(meant, actor.accounts) },
  );
  for (const { served, problem } of meant) {
    const path = needs.find(({ of }) => of.integration === served)?.at ?? "accounts";
    if (problem && !actor.accounts[served.name]) problems.push({ path, message: problem, code: "connection_lost" });
  }
  problems.push(
    ...(upcoming?.faults ?? (await context.store.tx((tx) => briefingProblems(tx, actor.workspaceId, definition)))),
  );
  if (holdsWithheld(definition)) problems.push({ path: "steps", message: LEFT_OUT });
  const thinker = context.model ? undefined : needs.find(({ of }) => of.needsModel);
  if (thinker) problems.push({ path: thinker.at, message: NO_MODEL });
  const { notify, channel: topic } = definition.completion ?? {};
  const unpublishable = notify === "sns" && (await context.sns.problem(topic, actor.owner));
  if (unpublishable) problems.push({ path: "completion.channel", message: unpublishable });
  for (const { name, at } of secretsUsedBy(context, definition)) {
    const stored = await context.store.tx((tx) => readSecret(tx, actor.workspaceId, name));
    if (stored === undefined)
      problems.push({
        path: at,
        message: `The secret ${quote(name)} doesn't exist yet. Add it first.`,
        code: "secret_missing",
      });
  }
  return problems;
}

/** The one validation, with the warnings that depend on who will run the workflow. */
export async function review(context: Context, raw: unknown, actor: Actor, upcoming?: Upcoming): Promise<Validation> {
  const { toolServers, samples } = await context.store.tx(async (tx) => ({
    toolServers: upcoming?.toolServers ?? (await toolServerNames(tx)),
    samples: await samplesBehind(tx, raw, actor),
  }));
  const validation = validate(raw, context.catalog, toolServers, samples);
  const { definition } = validation;
  const problems = definition
    ? [...(await setUpProblems(context, definition, actor, upcoming)), ...scheduleProblems(context, definition)]
    : [];
  return {
    ...validation,
    warnings: [
      ...validation.warnings,
      ...problems.map(({ path, message }): Warning => ({ path, message, blocks: true })),
    ],
  };
}

export function blockersIn({ errors, warnings }: Validation): Issue[] {
  return [...errors, ...warnings.filter(({ blocks }) => blocks).map(({ path, message }) => ({ path, message }))];
}

/** For showing a version. One that is idle has had its time, which is no fault. */
export async function findingsShown(
  context: Context,
  definition: Definition,
  actor: Actor,
  isIdle = false,
): Promise<Finding[]> {
  const found = await review(context, definition, actor);
  const advice = found.warnings.filter(({ blocks }) => !blocks).map((warning) => ({ ...warning, isAdvice: true }));
  return [...blockersIn(found).filter(({ message }) => !isIdle || message !== TIME_PASSED), ...advice];
}

export async function blockersShown(...shown: Parameters<typeof findingsShown>): Promise<Issue[]> {
  return (await findingsShown(...shown)).filter(({ isAdvice }) => !isAdvice);
}

export function faultOf(path: string, error: unknown): Fault {
  if (!(error instanceof ActionError)) throw error;
  return {
    path,
    message: error.message,
    ...(isHealthCode(error.code) ? { code: error.code } : { isOutage: error.code !== "refused" }),
  };
}
