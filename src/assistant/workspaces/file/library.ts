import { canonical, mapValues } from "../../../common/json.js";
import { joinPath } from "../../../common/schema-issues.js";
import { quote } from "../../../common/words.js";
import type { Tx } from "../../../store/store.js";
import { deleteShelved, putShelved } from "../../../store/workflows/library.js";
import { isOn } from "../../../store/workflows/workflows.js";
import type { Library, LibraryKind } from "../../../workflow/format/library.js";
import { refuseFile } from "../../../workflow/workspace-file/contents.js";
import type { WorkspaceFile } from "../../../workflow/workspace-file/read.js";
import { tasksOf } from "../../workflows/readiness/agent-needs.js";
import { type Holdings, plainEntry } from "./holdings.js";
import { change, type PlannedChange } from "./report.js";
import type { WorkflowsPlan } from "./workflows.js";

interface Edit {
  kind: LibraryKind;
  name: string;
  /** None for a removal. */
  content: Library[LibraryKind] | undefined;
  shown: PlannedChange;
}

export type LibraryPlan = Edit[];

function editsOf(kind: LibraryKind, stored: Record<string, Library[LibraryKind]>, written = stored): Edit[] {
  const [before, after] = [new Map(Object.entries(stored)), new Map(Object.entries(mapValues(written, plainEntry)))];
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((name) => {
    const content = after.get(name);
    if (canonical(content) === canonical(before.get(name))) return [];
    const action = before.has(name) ? "update" : "create";
    return [{ kind, name, content, shown: change(kind, content ? action : "remove", name) }];
  });
}

export function planLibrary({ contents, place }: WorkspaceFile, held: Holdings): LibraryPlan {
  const skills = contents.skills ?? held.skills;
  const issues = Object.entries(contents.agents ?? held.agents).flatMap(([agent, { skills: used }]) =>
    used
      .filter((skill) => !Object.hasOwn(skills, skill))
      .map((skill) => ({
        path: contents.agents ? joinPath("agents", [agent, "skills"]) : "skills",
        message: `The agent ${quote(agent)} uses the skill ${quote(skill)}. Add that to skills.`,
      })),
  );
  if (issues.length > 0) refuseFile(issues.map(place));
  return [...editsOf("skill", held.skills, contents.skills), ...editsOf("agent", held.agents, contents.agents)];
}

/** A workflow that stays on keeps what it uses, and nobody rewrites the instructions that run with another's accounts. */
export function checkLibraryUse(
  file: WorkspaceFile,
  held: Holdings,
  edits: LibraryPlan,
  plan: WorkflowsPlan,
  userId: string,
): void {
  const agents = new Map(Object.entries(file.contents.agents ?? held.agents));
  for (const { workflow, current } of plan.untouched.filter((each) => isOn(each.workflow))) {
    const used = tasksOf(current.definition).flatMap(({ task: { agent = "", skills } }) => [
      `agent ${agent}`,
      ...[...skills, ...(agents.get(agent)?.skills ?? [])].map((skill) => `skill ${skill}`),
    ]);
    for (const { kind, name, content } of edits.filter((edit) => used.includes(`${edit.kind} ${edit.name}`))) {
      const uses = `${workflow.name} uses the ${kind} ${quote(name)}`;
      const refuse = (message: string): never =>
        refuseFile([file.place({ path: `${kind}s.${name}`, message })], "conflict");
      if (!content) refuse(`${uses}. Keep that, or turn the workflow off.`);
      if (workflow.ownerId !== userId)
        refuse(`${uses} with another member's accounts. Leave that as it is, or turn the workflow off.`);
    }
  }
}

export async function applyLibrary(tx: Tx, workspaceId: string, edits: LibraryPlan): Promise<void> {
  for (const { kind, name, content } of edits) {
    if (content) await putShelved(tx, { workspaceId, kind }, name, content);
    else await deleteShelved(tx, { workspaceId, kind }, name);
  }
}
