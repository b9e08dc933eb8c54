import type { JsonObject } from "../../common/json.js";
import type { ItemRef } from "../item.js";

/** One change that an action made to an item. */
export interface Change {
  item: ItemRef;
  receivedAt: number;
  output: JsonObject;
  madeAt: number;
  /** When it was last known to stand. */
  stoodAt: number;
}

/** `moot`: it no longer stands, or soon may not, for a reason that says nothing of what its owner wants. */
export type Fate = "reversed" | "moot";

export interface Look {
  now: number;
  signal: AbortSignal;
}

/** How to tell that the owner took an action's change back by hand, which counts as "Wrong". */
export interface Reversal<Service> {
  /** The id of the item that was changed. */
  itemOf(output: JsonObject): string;
  /** What the owner did, to follow "You": "moved “Sale” back to your inbox". */
  said(title: string, output: JsonObject): string;
  /** The output of a call that is not made, since no workflow may hide again what its owner brought back. */
  withheld?(item: ItemRef): JsonObject;
  /** Changes that still stand are left out. It is asked about hundreds at once, so it must not read each. */
  find(changes: Change[], service: Service, look: Look): Promise<Map<Change, Fate>>;
}
