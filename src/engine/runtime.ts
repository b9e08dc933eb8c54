import type { Logger } from "pino";
import type { Model } from "../model/model.js";
import type { Store } from "../store/store.js";
import type { Catalog } from "../workflow/catalog/index.js";

/** Everything that running a workflow depends on. */
export interface Runtime {
  store: Store;
  catalog: Catalog;
  model: Model | undefined;
  log: Logger;
  now(): number;
  /** Leaves out a leap of the clock that may not last. A wait ends by this time. */
  sureNow(): number;
}
