import { contentHash } from "../../common/json.js";
import { oneLine, uncapitalize } from "../../common/words.js";
import { openUnder } from "../../store/questions/gate-groups.js";
import { type Gate, noteLesson, settleGate } from "../../store/questions/gates.js";
import { countGrantHits, grantFor, putGrant } from "../../store/rules/grants.js";
import type { Tx } from "../../store/store.js";
import { destinationOf, fingerprintOf, type GrantOffer } from "../../workflow/asking/grant.js";
import type { Answer } from "../../workflow/asking/question.js";
import { lookupsIn } from "../../workflow/catalog/finding.js";
import { describeInput } from "../../workflow/preview/describe.js";
import type { Attempt } from "../calls/attempt.js";
import type { Site } from "../passes/journal.js";
import { done } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";

/** A name can come to mean another team or account, so the key holds what it was bound to as well. */
export function grantOffer({ run, definition, bindings }: Pass, { call, action, input, site }: Attempt): GrantOffer {
  const fingerprint = fingerprintOf(definition, site.stepId) ?? "";
  const destination = destinationOf(action, input);
  const bound = lookupsIn(action.finds, input, false).map(({ key }) => bindings.matches[key]?.id ?? null);
  const account = bindings.accounts[action.integration.name] ?? null;
  const category = call.category ?? null;
  return {
    key: contentHash([run.workflowId, fingerprint, category, action.name, destination, bound, account]),
    fingerprint,
    wording: uncapitalize(oneLine(describeInput(action, destination), 300)),
  };
}

/** Journals a grant in place of an approval, if one covers the call. */
export async function applyGrant(pass: Pass, site: Site, { key }: GrantOffer): Promise<void> {
  const grant = await pass.runtime.store.tx((tx) => grantFor(tx, key));
  if (!grant) return;
  const { id: ruleId, wording: by } = grant;
  const answer: Answer = { status: "decided", gateId: null, option: "approve", chosenBy: "rule", by, ruleId };
  pass.journal.note(site, done(answer));
  if (!pass.run.dryRun) pass.stage((tx) => countGrantHits(tx, ruleId, 1));
}

/** Stores "Always allow this", and approves the other open questions that it covers. */
export async function allowAlways(tx: Tx, gate: Gate, offer: GrantOffer): Promise<void> {
  const { id: ruleId, ownerId: decidedBy } = await putGrant(tx, gate, offer);
  await noteLesson(tx, gate, { kind: "allowed", grantId: ruleId });
  const others = await openUnder(tx, offer.key);
  for (const other of others) {
    await settleGate(tx, other, { status: "decided", option: "approve", chosenBy: "rule", decidedBy, ruleId });
  }
  await countGrantHits(tx, ruleId, others.length);
}
