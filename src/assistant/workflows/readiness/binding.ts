import { ActionError } from "../../../common/errors.js";
import { called, quote } from "../../../common/words.js";
import type { Bindings } from "../../../store/schema.js";
import { audienceLookups } from "../../../workflow/asking/audience.js";
import type { Actor, Match } from "../../../workflow/catalog/action.js";
import { type Lookup, lookUp, lookupsIn, SeveralMatches } from "../../../workflow/catalog/finding.js";
import type { Definition } from "../../../workflow/format/definition.js";
import type { Context } from "../../context.js";
import { accountsFor } from "./account-choice.js";
import { type Answers, NeedsChoice, type Option } from "./choice.js";
import { columnFaults } from "./columns.js";
import { nameFaults } from "./field-names.js";
import { stillMeant } from "./named-accounts.js";
import { needsOf } from "./needs.js";
import {
  Blocked,
  blockersIn,
  type Fault,
  faultOf,
  review,
  scheduleProblems,
  setUpProblems,
  type Upcoming,
} from "./readiness.js";

export interface BindRequest extends Answers {
  earlier: Bindings | null;
  /** It has run before, and must get back exactly what it had. */
  repairing?: boolean;
  /** It was on until a pause that now ends by itself, so its definition is not judged again. */
  resuming?: boolean;
  upcoming?: Upcoming;
}

/** Asks each service whether the credentials still work, and notes the account that they belong to. */
async function probeAll(context: Context, definition: Definition, actor: Actor): Promise<Bindings["accounts"]> {
  const paths = new Map(needsOf(context, definition).map(({ at, of }) => [of.integration, at]));
  const accounts: Bindings["accounts"] = {};
  const faults: Fault[] = [];
  for (const [integration, path] of paths) {
    const connection = await integration.connection(actor);
    if (connection.connected && connection.account) accounts[integration.name] = connection.account;
    await integration.probe?.(actor).catch((error: unknown) => faults.push(faultOf(path, error)));
  }
  if (faults.length > 0) throw new Blocked(definition, faults);
  return accounts;
}

function lookupsOf(
  context: Context,
  definition: Definition,
  upcoming: Upcoming | undefined,
): { lookup: Lookup; path: string }[] {
  const needs = needsOf(context, definition).filter(({ of }) => !(upcoming && of.serverInput));
  const lookups = needs.flatMap(({ at, of, params }) =>
    lookupsIn(of.finds, params, true).map((lookup) => ({ lookup, path: `${at}.params.${lookup.input}` })),
  );
  const { notify = "slack", channel } = definition.completion ?? {};
  const slack =
    context.settings.hasSlack && notify === "slack" ? context.catalog.actions.get("slack.post_message") : undefined;
  const digest = slack && channel ? lookupsIn(slack.finds, { channel }, true) : [];
  const asked = context.settings.hasSlack ? audienceLookups(definition, context.catalog) : [];
  const all = [...lookups, ...asked, ...digest.map((lookup) => ({ lookup, path: "completion.channel" }))];
  return all.filter(({ lookup }, index) => all.findIndex((other) => other.lookup.key === lookup.key) === index);
}

function optionsOf({ key }: Lookup, matches: Match[]): Option[] {
  return matches.map((match) => ({ label: match.label, answer: { chosen: { [key]: match } } }));
}

/** It may have been renamed. Something else that has taken its name is used only if a person says so. */
async function findAgain(lookup: Lookup, path: string, pinned: Match, actor: Actor): Promise<Match> {
  const { finder, name } = lookup;
  const isPinned = ({ id }: Match): boolean => id === pinned.id;
  const byId = await finder.search(pinned.id, actor).catch((error: unknown) => {
    if (error instanceof ActionError) return [];
    throw error;
  });
  const matches = byId.some(isPinned) ? byId : await finder.search(name, actor);
  const found = matches.find(isPinned);
  if (found) return found;
  const gone = `The ${finder.noun} ${quote(pinned.label)} that it used is gone.`;
  if (matches.length === 0) throw new ActionError("resource_gone", gone);
  const message = `${gone} To use another of that name, turn the workflow off and on.`;
  throw new NeedsChoice({ path, message }, `${gone} Should it use this instead?`, optionsOf(lookup, matches));
}

/** Stands for what a person has chosen to have made. */
const TO_BE_MADE = "new";

/** A link names one that exists or none at all. Any other name may be of one that is yet to be made. */
async function findOrMake(lookup: Lookup, path: string, known: Match | undefined, actor: Actor): Promise<Match> {
  const { finder, name } = lookup;
  try {
    return await lookUp(lookup, actor);
  } catch (error) {
    const isMissing = error instanceof ActionError && error.code === "resource_gone";
    if (!isMissing || !finder.create || !name || /\.\w+\//.test(name)) throw error;
    if (known?.id === TO_BE_MADE) return finder.create(name, actor);
    throw new NeedsChoice(
      { path, message: `${error.message} Create it, or name another.` },
      `${error.message} Should I create it? If you meant another, tell me its name.`,
      [{ label: "Create it and go on", answer: { chosen: { [lookup.key]: { id: TO_BE_MADE, label: name } } } }],
    );
  }
}

/** Checks everything that a real run needs, and settles what each name and account stands for. */
export async function bind(
  context: Context,
  definition: Definition,
  person: Omit<Actor, "accounts">,
  request: BindRequest,
): Promise<Bindings> {
  const { earlier, chosen, account, repairing, resuming } = request;
  const accounts = await accountsFor(context, definition, person.owner.id, stillMeant(earlier, definition), request);
  const actor = { ...person, accounts };
  const faults: Fault[] =
    repairing || resuming
      ? await setUpProblems(context, definition, actor)
      : blockersIn(await review(context, definition, actor, request.upcoming));
  if (resuming) faults.push(...scheduleProblems(context, definition));
  if (faults.length > 0) throw new Blocked(definition, faults);

  const bindings: Bindings = { accounts: await probeAll(context, definition, actor), matches: {} };
  if (definition.accounts) bindings.wishes = definition.accounts;
  for (const { lookup, path } of lookupsOf(context, definition, request.upcoming)) {
    const known = chosen?.[lookup.key] ?? earlier?.matches[lookup.key];
    try {
      bindings.matches[lookup.key] = await (repairing && known && account === undefined
        ? findAgain(lookup, path, known, actor)
        : findOrMake(lookup, path, known, actor));
    } catch (error) {
      if (error instanceof SeveralMatches) {
        const match = error.matches.find(({ id }) => id === known?.id);
        const question = `Which ${lookup.finder.noun} should ${called(definition.name)} use?`;
        if (!match) throw new NeedsChoice(faultOf(path, error), question, optionsOf(lookup, error.matches));
        bindings.matches[lookup.key] = match;
      } else faults.push(faultOf(path, error));
    }
  }
  if (faults.length === 0 && !repairing)
    faults.push(
      ...(await columnFaults(definition, context.catalog, actor, bindings.matches)),
      ...(await nameFaults(definition, context.catalog, actor)),
    );
  if (faults.length > 0) throw new Blocked(definition, faults);
  return bindings;
}
