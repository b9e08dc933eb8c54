import { ActionError } from "../../common/errors.js";
import type { Json, JsonObject } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { readSecret } from "../../store/connections/secrets.js";
import { send } from "../../store/messages/outbox.js";
import { takenItems } from "../../store/runs/claims.js";
import { addTokens, tokensToday } from "../../store/runs/token-use.js";
import { stopWatching } from "../../store/runs/watched.js";
import type { Tx } from "../../store/store.js";
import { intentMemo, noteOwnOutput, readMemo, writeMemo } from "../../store/workflows/memos.js";
import { findOneOff } from "../../store/workflows/one-offs.js";
import type { WrittenCall } from "../../workflow/analysis/calls.js";
import { needsCorrespondents } from "../../workflow/analysis/correspondents.js";
import type { Call, Match } from "../../workflow/catalog/action.js";
import { lookUp, lookupsIn } from "../../workflow/catalog/finding.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import { firstIdOf } from "../../workflow/format/definition.js";
import type { Item } from "../../workflow/item.js";
import { inCards, type Listing } from "../../workflow/runs/listing.js";
import type { Address } from "../../workflow/runs/notices.js";
import { testsText } from "../../workflow/values/comparison.js";
import { pathsIn } from "../../workflow/values/values.js";
import { noteBacklog } from "../capacity/backlog.js";
import { assertUnderCap } from "../capacity/tokens.js";
import { deliveryOf, isDelivered } from "../items/provenance.js";
import { reportIfCut } from "../items/skips.js";
import type { Site } from "../passes/journal.js";
import { type Pass, WRITE_OVERTIME_MS } from "../passes/pass.js";
import { recallMemo } from "../recovery/after-restore.js";

export interface Invocation {
  site: Site;
  action: CatalogAction;
  input: JsonObject;
  item: Item | undefined;
  /** The item that a plain step hides, so that the action can check that it is still as it was read. */
  hidden?: Item | undefined;
  call?: Pick<WrittenCall, "byModel">;
}

/** Names the one use that a once-per-item action gets. */
export function onceKey({ action, item }: Invocation): string | undefined {
  if (!action.oncePerItem || !item) return undefined;
  // A thread's next message is the same matter, but an alert that comes again is news.
  return `once/${action.name}/${item.id}${isDelivered(item) ? `/${item.revision}` : ""}`;
}

/** Resolves names and secrets. It writes nothing, so a failure here is never of unknown outcome. */
export async function prepare(pass: Pass, invocation: Invocation): Promise<() => Promise<JsonObject>> {
  const { site, action, input, item } = invocation;
  const { run, definition, runtime } = pass;
  const actor = await pass.actor();
  const connection = await action.integration.connection(actor, input);
  if (!connection.connected) throw new ActionError("connection_lost", connection.fix);

  const found = new Map<string, Match>();
  for (const lookup of lookupsIn(action.finds, input, false)) {
    const bound = invocation.call?.byModel?.found?.[lookup.input] ?? pass.bindings.matches[lookup.key];
    found.set(lookup.input, bound ?? (await pass.watch(() => lookUp(lookup, actor))));
  }

  const effects: ((tx: Tx) => Promise<void>)[] = [];
  const memo = (name: string): string => `step/${firstIdOf(definition, site.stepId)}/${name}`;
  const once = onceKey(invocation);
  const tell = async (tx: Tx, to: Address | undefined, text: string, items: Listing | undefined): Promise<void> => {
    for (const card of inCards(text, items))
      await send(tx, run, { notice: { kind: "text", workflowId: run.workflowId, ...card }, to });
  };
  const key = once ? `${run.workflowId}/${once}` : `${run.rootRunId ?? run.id}/${site.path}`;
  const marking = (output: JsonObject): ((tx: Tx) => Promise<void>)[] =>
    (definition.trigger.type === "event" ? (action.produced?.(output) ?? []) : []).map(
      (mark) => (tx) => noteOwnOutput(tx, run.workflowId, mark),
    );
  let intent: JsonObject | undefined;
  const call: Omit<Call, "signal"> = {
    ...actor,
    workflow: { id: run.workflowId, name: definition.name },
    now: runtime.now(),
    firstTriedAt: pass.journal.get(site.path)?.startedAt,
    dryRun: run.dryRun,
    key,
    trigger: pass.trigger,
    testsText: !invocation.call?.byModel && testsText(definition),
    needsCorrespondents: needsCorrespondents(definition),
    item: item ?? invocation.hidden,
    found(name) {
      const match = found.get(name);
      if (!match) throw new ActionError("refused", `${action.name} needs a value for ${name}.`);
      return match;
    },
    taken: (items) => runtime.store.tx((tx) => takenItems(tx, run.workflowId, items)),
    recall: (name) => pass.commit((tx) => recallMemo(tx, run.workflowId, memo(name))),
    remember: (name, value) => effects.push((tx) => writeMemo(tx, run.workflowId, memo(name), value)),
    intend(output) {
      intent = output;
      for (const mark of marking(output)) pass.stage(mark);
      return pass.commit((tx) => writeMemo(tx, run.workflowId, intentMemo(key), output));
    },
    intended: () => pass.commit((tx) => readMemo(tx, run.workflowId, intentMemo(key))),
    tellOwner: (text, items) =>
      effects.push(async (tx) => {
        // A request for now is answered in the private conversation that is waiting for it.
        const to = run.replyTo && (await findOneOff(tx, run.workflowId)) ? run.replyTo : undefined;
        await tell(tx, to, text, items);
      }),
    tellPerson: (channel, text, more) =>
      effects.push((tx) =>
        tell(tx, { target: "slack", channel, ...(more && { thread: more.thread }) }, text, more?.items),
      ),
    isRead: (field) => pathsIn(definition as Json).includes(`${site.stepId}.${field}`),
    // A list's `fields` and `sort_by` name one without a reference.
    isReadOfItems: (field) => JSON.stringify(definition).includes(field),
    countTokens(tokens) {
      run.tokens += tokens;
      pass.stage((tx) => addTokens(tx, run.workspaceId, tokens));
    },
    async checkTokens() {
      if (runtime.model) assertUnderCap(runtime.model, await pass.commit((tx) => tokensToday(tx, run.workspaceId)));
    },
    async secret(name) {
      const secret = await runtime.store.tx((tx) => readSecret(tx, run.workspaceId, name));
      if (secret === undefined)
        throw new ActionError("secret_missing", `There is no secret called ${quote(name)}. Add it.`);
      return secret;
    },
  };

  return async () => {
    const returning = action.bringsBack?.(input);
    if (returning) await pass.commit((tx) => stopWatching(tx, run.ownerId, returning));
    const overtimeMs = action.risk === "read" ? 0 : WRITE_OVERTIME_MS;
    const output = await pass
      .watch((signal) => action.run(input, { ...call, signal }), overtimeMs)
      .catch((error: unknown) => {
        // The write may have gone through at any time until now.
        for (const mark of intent ? marking(intent) : []) pass.stage(mark);
        throw error;
      });
    if (once) effects.push((tx) => writeMemo(tx, run.workflowId, once, output, deliveryOf(pass, item)));
    effects.push(...marking(output));
    if (!run.dryRun) for (const effect of effects) pass.stage(effect);
    // A model that chose the call reads for itself that there is more.
    if (!invocation.call?.byModel && !noteBacklog(pass, site, action, input, output))
      reportIfCut(pass, site.stepId, action, input, output);
    return output;
  };
}
