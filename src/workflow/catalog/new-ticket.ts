/** Who gets a new ticket or issue, and under which labels, in any tracker. */

import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { called, quote } from "../../common/words.js";
import { type Call, type Finder, textInput } from "./action.js";
import { type Assignee, type Handle, type Locate, TRACKERS } from "./people.js";
import type { InputWording } from "./wording.js";

/** A list, or names parted by commas. */
export const namesInput = z.preprocess(
  (value) => (typeof value === "string" ? value.split(/[,;\n]/) : value),
  z.array(z.string().trim().max(100)).max(100),
);

export const assigneeInput = textInput(500).nullish().describe("who to assign it to: a person in Slack, or me");

/** Its words are read with those that follow the order (planner/grammar/phrases/trackers/new-ticket.ts). */
export const ASSIGNEE_WORDING: InputWording = { type: "person" };

export const assigneeFinder: Finder<{ locate: Locate }> = {
  noun: "person to assign it to",
  search: async (written = "", { locate }, { owner }) =>
    (await locate(written.trim(), owner)).map(({ id, label }) => ({ id, label })),
};

/** Someone who has left since is nobody's reason to lose the ticket. */
export async function assigneeOf(locate: Locate, call: Call): Promise<Assignee> {
  const match = call.found("assignee");
  const [known] = await locate(match.id, call.owner).catch((error: unknown) => {
    if (error instanceof ActionError && error.code === "resource_gone") return [];
    throw error;
  });
  return known ?? { ...match, email: null, handles: [] };
}

export function describeDetails({ labels, assignee }: { labels?: string; assignee?: string }): string {
  const details = [
    labels && `labelled ${quote(labels)}`,
    assignee && `assigned to ${assignee === "me" ? "you" : assignee}`,
  ];
  return details.some(Boolean) ? `, ${details.filter(Boolean).join(" and ")}` : "";
}

export function tellUnassigned(identifier: string, { label }: Assignee, service: Handle["service"], call: Call): void {
  const [tracker, name] = [TRACKERS[service], service === "github" ? "login" : "name"];
  call.tellOwner(
    `${called(call.workflow.name)}: I filed ${identifier} unassigned, because I found no ${tracker} account of ${label} that I can assign it to. Assign this one by hand. If they have one, tell me their ${name} for next time: “their-${name} on ${tracker} is ${label}”.`,
  );
}
