import { z } from "zod";
import { PRIORITIES } from "./ticket-kind.js";

function priorityName(value: unknown): unknown {
  const word = String(value).trim().toLowerCase();
  return /^[0-4]$/.test(word) ? PRIORITIES[Number(word)] : word;
}

/** By its name, or by Linear's number for it. */
export const priorityInput = z.preprocess(priorityName, z.enum(PRIORITIES));
