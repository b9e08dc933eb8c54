import { setTimeout } from "node:timers/promises";
import { ActionError } from "../../../common/errors.js";

const LOOK_UP_MS = 3000;

/** What can't be looked up now is looked up at Turn on, or asked. */
export async function orNothing<Value>(lookUp: Promise<Value> | undefined): Promise<Value | undefined> {
  try {
    return await Promise.race([lookUp, setTimeout(LOOK_UP_MS, undefined, { ref: false })]);
  } catch (error) {
    if (error instanceof ActionError) return undefined;
    throw error;
  }
}
