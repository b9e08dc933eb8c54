import { describeDuration } from "../../common/duration.js";
import type { Context } from "../context.js";
import { issueSignInTicket, SIGN_IN_TICKET_MS } from "./credentials.js";
import type { Person } from "./rights.js";

export const SIGN_IN_PATH = "/console/sign-in";
export const LINK_TERMS = `works once, within ${describeDuration(SIGN_IN_TICKET_MS)}`;

export async function consoleLink(context: Context, user: Person): Promise<string> {
  return `${context.publicUrl()}${SIGN_IN_PATH}?ticket=${await issueSignInTicket(context, user)}`;
}
