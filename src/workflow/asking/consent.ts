import type { JsonObject } from "../../common/json.js";
import type { WrittenCall } from "../analysis/calls.js";
import { hasUntrustedDestination } from "../analysis/destinations.js";
import type { ActionTraits } from "../catalog/action.js";
import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";

export type AskReason =
  "always" | "export" | "untrusted_destination" | "model_destination" | "strict" | "outside_write";

export const ASK_REASONS: Record<AskReason, string> = {
  always: "this step always asks",
  export: "it sends data out of Errand",
  untrusted_destination: "where it goes comes from incoming content",
  model_destination: "the model chose where it goes",
  strict: "this workflow confirms every write",
  outside_write: "it changes something outside Errand",
};

/** Who picked a gate's option for this item. */
export type Chooser = "person" | "rule";

/** A payload that a person typed, or that is replayed from another kind of trigger, has no service behind it. */
function vouchedFields({ trigger }: Definition, catalog: Catalog, started: JsonObject | undefined): string[] {
  if (trigger.type !== "event" || (started && (started.type !== "event" || started.source !== trigger.source)))
    return [];
  return catalog.events.get(trigger.source)?.vouches ?? [];
}

interface ConsentContext {
  definition: Definition;
  catalog: Catalog;
  chosenBy?: Chooser | undefined;
  /** The `trigger` of the run. Without it, the answer is for a run that the definition's own trigger starts. */
  started?: JsonObject | undefined;
}

/** Why a call must be approved first, or undefined when it simply runs. The preview and the run both ask this. */
export function reasonToAsk(call: WrittenCall, action: ActionTraits, context: ConsentContext): AskReason | undefined {
  const { definition, catalog, chosenBy, started } = context;
  if (call.approval === "always") return "always";
  if (action.risk === "data_export") return "export";
  if (call.byModel?.untrusted) return "model_destination";
  const vouched = vouchedFields(definition, catalog, started);
  if (action.destinations && hasUntrustedDestination(call, action, definition, catalog, vouched))
    return "untrusted_destination";
  if (action.risk === "read" || chosenBy === "person") return undefined;
  if (definition.approval === "strict_confirm") return "strict";
  return action.risk === "external_write" && !call.auto && !chosenBy ? "outside_write" : undefined;
}
