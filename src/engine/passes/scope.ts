import type { Json, JsonObject } from "../../common/json.js";
import type { Run } from "../../store/runs/runs.js";
import { summarize } from "../../workflow/runs/summary.js";
import { needsZone, runValues } from "../../workflow/values/run-values.js";
import type { Roots } from "../../workflow/values/values.js";
import type { Site } from "./journal.js";
import type { Pass } from "./pass.js";

/** Where steps run: at the top, or for one item. */
export interface Scope {
  path: string;
  roots: Roots;
}

export function pathIn(scope: Pick<Scope, "path">, name: string): string {
  return scope.path ? `${scope.path}/${name}` : name;
}

export function siteOf(scope: Scope, stepId: string, name = stepId): Site {
  return { path: pathIn(scope, name), scope: scope.path, stepId, kind: "step" };
}

/** A correction passes the run that it corrects, to see that run's trigger and times. */
export async function topScope(pass: Pass, run: Run = pass.run): Promise<Scope> {
  const zone = needsZone(pass.definition) ? (await pass.actor()).owner.timezone : "UTC";
  const trigger = pass.journal.read(run.trigger) as JsonObject;
  const readable = {
    ...trigger,
    get summary(): string {
      return summarize(trigger.payload ?? null);
    },
  };
  const roots: Roots = (name) => {
    if (name === "trigger") return readable;
    if (name === "run") return runValues(run, pass.runtime.now(), zone);
    return pass.journal.outputAt(name);
  };
  return { path: "", roots };
}

export function withItem(roots: Roots, item: Json, index: number): Roots {
  return (name) => {
    if (name === "item") return item;
    return name === "index" ? index : roots(name);
  };
}

export function itemScope(pass: Pass, parent: Scope, path: string, item: Json, index: number): Scope {
  const steps: Roots = (name) => pass.journal.outputAt(`${path}/${name}`) ?? parent.roots(name);
  return { path, roots: withItem(steps, item, index) };
}
