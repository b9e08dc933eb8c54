import { isObject, type Json } from "../../common/json.js";

/** Takes the place of what a step remembered, since a backup does not know how far the step got afterwards. */
export function restoredMemo(at: number): Json {
  return { restored_at: at };
}

/** If a step recalls this, it must take whatever came before that time as dealt with. */
export function restoredAtIn(memo: Json | undefined): number | undefined {
  return isObject(memo) && typeof memo.restored_at === "number" ? memo.restored_at : undefined;
}
