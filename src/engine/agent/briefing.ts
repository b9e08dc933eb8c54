import { quote } from "../../common/words.js";
import type { Tx } from "../../store/store.js";
import { findShelved } from "../../store/workflows/library.js";
import type { Task } from "../../workflow/format/agent-task.js";
import type { Library } from "../../workflow/format/library.js";

export interface Briefing {
  agent: Library["agent"] | undefined;
  /** Instructions, by the skill's name. */
  skills: Record<string, string>;
  /** A sentence for each agent or skill that does not exist. */
  missing: string[];
}

/** What the workspace holds for a task's agent and skills, as they stand now. */
export async function readBriefing(
  tx: Tx,
  workspaceId: string,
  task: Pick<Task, "agent" | "skills">,
): Promise<Briefing> {
  const agent = task.agent ? (await findShelved(tx, { workspaceId, kind: "agent" }, task.agent))?.content : undefined;
  const briefing: Briefing = { agent, skills: {}, missing: [] };
  if (task.agent && !agent) briefing.missing.push(`The agent ${quote(task.agent)} doesn't exist. Add it first.`);
  for (const name of new Set([...(agent?.skills ?? []), ...task.skills])) {
    const skill = await findShelved(tx, { workspaceId, kind: "skill" }, name);
    if (skill) briefing.skills[name] = skill.content.instructions;
    else briefing.missing.push(`The skill ${quote(name)} doesn't exist. Add it first.`);
  }
  return briefing;
}
