import { clip } from "../../common/words.js";
import { listWorkflows } from "../../store/workflows/listing.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import type { Button } from "../messages/card.js";
import { workflowFor } from "../people/access.js";
import type { Turn } from "./turn.js";

const MAX_SEARCHED = 1000;
const JUST_SEEN_MS = 3_600_000;
export const MAX_CHOICES = 10;

const NO_WORKFLOWS = "You have no workflows yet. Tell me about a chore, and I'll draft one.";

export async function workflowsOf({ context, caller }: Turn): Promise<Workflow[]> {
  return (await context.store.tx((tx) => listWorkflows(tx, caller.workspaceId, { limit: MAX_SEARCHED }))).items;
}

/** The workflow that was last drafted, shown or acted on in this conversation. */
export function inView({ memory }: Turn, workflows: Workflow[]): Workflow | undefined {
  return workflows.find(({ id }) => id === memory.subject);
}

export function isJustSeen({ memory, context }: Turn): boolean {
  return memory.subjectAt !== undefined && context.now() - memory.subjectAt <= JUST_SEEN_MS;
}

/** What "it" can mean. When the workflow in view is gone, another never takes its place unasked. */
export function settle(turn: Turn, text: string, workflows: Workflow[], named?: Workflow[]): Workflow | undefined {
  const subject = inView(turn, workflows);
  const matches = named ?? (subject ? [subject] : workflows);
  const [only, another] = matches;
  if (only && !another && (named || subject || !turn.memory.subject)) return only;
  if (!only) turn.say(NO_WORKFLOWS);
  else askWhich(turn, text, matches);
  return undefined;
}

function askWhich(turn: Turn, text: string, matches: Workflow[]): void {
  const shown = matches.slice(-MAX_CHOICES);
  const buttons = shown.map(({ id, name }, index): Button => {
    const isTwin = shown.some((other) => other.id !== id && clip(other.name, 68) === clip(name, 68));
    return { label: clip(name, 68) + (isTwin ? ` (${index + 1})` : ""), press: { do: "pick", workflow: id } };
  });
  turn.memory.unsettled = { text, among: matches.map(({ id }) => id) };
  turn.say(
    `Which one do you mean?${matches.length > shown.length ? " If it isn't here, type its name." : ""}`,
    buttons,
  );
}

/** The workflow that a press names, which "it" then means. Whatever is done with it makes its own check. */
export async function workflowOf(turn: Turn, workflowId: string): Promise<Workflow> {
  const workflow = await turn.context.store.tx((tx) => workflowFor(tx, turn.caller.user, workflowId, "see"));
  turn.focus(workflow);
  return workflow;
}
