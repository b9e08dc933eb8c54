import { ActionError } from "../../src/common/errors.js";
import type { Json, JsonObject } from "../../src/common/json.js";
import type { Call, Match, Person } from "../../src/workflow/catalog/action.js";
import type { CatalogAction, Integration } from "../../src/workflow/catalog/index.js";

export function fakePerson(overrides: Partial<Person> = {}): Person {
  return {
    id: "person-1",
    name: "Sam Rivera",
    email: "sam@example.com",
    slackId: "U0SAM",
    timezone: "UTC",
    admin: true,
    ...overrides,
  };
}

export function fakeCall(overrides: Partial<Call> = {}): Call {
  const remembered = new Map<string, Json>();
  return {
    owner: fakePerson(),
    workspaceId: "workspace-1",
    accounts: {},
    workflow: { id: "morning-triage", name: "Morning triage" },
    now: Date.parse("2026-03-02T08:00:00Z"),
    signal: new AbortController().signal,
    dryRun: false,
    key: "run-1/step",
    trigger: {},
    item: undefined,
    found: (input) => {
      throw new Error(`Nothing was looked up for ${input}.`);
    },
    taken: async () => new Map(),
    recall: async (name) => remembered.get(name),
    remember: (name, value) => void remembered.set(name, value),
    intend: async (output) => void remembered.set("intent", output),
    intended: async () => remembered.get("intent"),
    tellPerson: () => {},
    tellOwner: () => {},
    countTokens: () => {},
    checkTokens: async () => {},
    secret: async (name) => {
      throw new ActionError("secret_missing", `There is no secret named ${name}.`);
    },
    ...overrides,
  };
}

export function actionOf(integration: Integration, name: string): CatalogAction {
  const action = integration.actions.find((candidate) => candidate.name === name);
  if (!action) throw new Error(`${integration.name} has no action ${name}.`);
  return action;
}

/** Runs an action as the engine does: inputs from the item, parsed, names looked up, and the output checked. */
export async function runAction(
  integration: Integration,
  name: string,
  input: JsonObject,
  overrides: Partial<Call> = {},
): Promise<JsonObject> {
  const action = actionOf(integration, name);
  const matches = new Map<string, Match>();
  const call = fakeCall({ found: (field) => matches.get(field) ?? fakeCall().found(field), ...overrides });
  const { item } = call;
  const implied = item ? Object.entries(action.fromItem ?? {}).map(([field, take]) => [field, take?.(item)]) : [];
  const parsed = action.input.parse({ ...Object.fromEntries(implied), ...input });

  for (const [field, finder] of overrides.found ? [] : Object.entries(action.finds)) {
    const written = parsed[field] as string | undefined;
    if (written === undefined && !finder.findsDefault) continue;
    const found = await finder.search(written, call);
    if (found.length === 0) throw new ActionError("resource_gone", `No ${finder.noun} matches ${written}.`);
    if (found.length > 1) throw new ActionError("refused", `More than one ${finder.noun} could be meant.`);
    matches.set(field, found[0] as Match);
  }

  const output = await action.run(parsed, call);
  action.output.parse(output);
  return output;
}
