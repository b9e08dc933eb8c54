import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import {
  readStoredSettings,
  type SettingValues,
  writeStoredSettings,
} from "../../store/connections/stored-settings.js";
import { touchDrafts } from "../../store/messages/outbox.js";
import { audit } from "../../store/people/audit.js";
import type { User } from "../../store/people/users.js";
import type { Context } from "../context.js";
import { linkFirstAdmin } from "../people/people.js";
import { recheckUsersOf } from "../workflows/lifecycle/self-repair.js";
import { decidedBy, missingFields, type SharedService, valuesInEffect } from "./shared-service.js";
import { trying } from "./trying.js";

export type Changes = Record<string, string | null>;

const ADMINS = "ERRAND_ADMINS";

function withChanges(
  { title, fields }: SharedService,
  stored: SettingValues,
  changes: Changes,
  environment: SettingValues,
): SettingValues {
  const values = { ...stored };
  for (const [name, written] of Object.entries(changes)) {
    const field = fields.find((each) => each.name === name);
    const names = listOf(fields.map((each) => each.name));
    if (!field) throw new Refusal("invalid", `${quote(name)} is not a setting of ${title}, which has ${names}.`);
    const value = written?.trim();
    const decider = decidedBy(field, environment);
    if (value && decider) {
      const fix = `To set ${quote(field.label)} here, remove it there and restart Errand.`;
      throw new Refusal("conflict", `The environment sets ${decider}, and wins. ${fix}`);
    }
    if (value && field.secret && !/^[!-~]+$/.test(value))
      throw new Refusal("invalid", `${quote(field.label)} has a space or a stray character in it. Copy it again.`);
    if (value) values[name] = value;
    // A form cannot show a secret, so it sends back a blank for one that was left alone.
    else if (written === null || !(field.secret || decider)) delete values[name];
  }
  for (const { name, sentTo } of fields)
    if (sentTo && values[sentTo] !== stored[sentTo] && !changes[name]?.trim()) delete values[name];
  return values;
}

/** `before` is what the new values were worked out from. */
async function keep(
  context: Context,
  user: User,
  { name, title }: SharedService,
  values: SettingValues,
  before?: SettingValues,
): Promise<void> {
  const { store, setup } = context;
  await store.tx(async (tx) => {
    await tx.lock("first admin");
    if (before && !isDeepStrictEqual((await readStoredSettings(tx))[name] ?? {}, before))
      throw new Refusal(
        "conflict",
        `Someone else changed the ${title} settings just now. Look at them, and try again.`,
      );
    await writeStoredSettings(tx, name, values);
    if (name === "slack" && !setup.environment[ADMINS]) await linkFirstAdmin(tx, values[ADMINS] ?? null);
    await audit(tx, user, user.workspaceId, "connection", `${before ? "saved" : "removed"} the ${title} settings`);
  });
  await setup.refresh();
}

/** Saves nothing unless the service takes the values. Gives what it said. */
export async function saveSettings(
  context: Context,
  user: User,
  service: SharedService,
  changes: Changes,
): Promise<string> {
  const { environment } = context.setup;
  const before = (await context.store.tx(readStoredSettings))[service.name] ?? {};
  const typed = withChanges(service, before, changes, environment);
  const toTry = valuesInEffect(service, typed, environment);
  const missing = missingFields(service, toTry, environment).map(({ label }) => quote(label));
  if (missing.length > 0 || Object.keys(toTry).length === 0)
    throw new Refusal("invalid", `Fill in ${listOf(missing) || "at least one value"}. Nothing was saved.`);
  const tried = <Result>(work: Promise<Result>): Promise<Result> =>
    trying(service, toTry, work).catch((error: Refusal) => {
      throw new Refusal(error.code, `${error.message} Nothing was saved.`);
    });
  const settled = service.settle ? await tried(service.settle(toTry)) : toTry;
  const found = await tried(service.check(settled));
  for (const name of Object.keys(typed)) if (settled[name] && !environment[name]) typed[name] = settled[name];
  await keep(context, user, service, typed, before);
  // The same values again may follow a repair at the service's end.
  if (isDeepStrictEqual(typed, before)) await recheckUsersOf(context, service.name);
  await context.store.tx((tx) => touchDrafts(tx, user.id));
  return found;
}

export async function removeSettings(context: Context, user: User, service: SharedService): Promise<void> {
  if ((await context.store.tx(readStoredSettings))[service.name] === undefined)
    throw new Refusal("not_found", `No ${service.title} settings are saved, so there are none to remove.`);
  await keep(context, user, service, {});
}
