/** A rename follows a step into code and prompts only where that is certain. This points at what is left. */

import type { Issue } from "../../common/errors.js";
import { isObject } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { callsOf, type WrittenCall } from "../analysis/calls.js";
import { codeReads } from "../analysis/code-reads.js";
import { type Outline, outlineOf, type StepNode } from "../analysis/outline.js";
import { leadsToTurn } from "../analysis/turns.js";
import { CODE_ACTION, promptsOf } from "../editing/renaming.js";
import type { Definition } from "../format/definition.js";

/** An everyday word, such as "mail", counts only where it is written as a name. */
function spells(prompt: string, id: string): boolean {
  const word = `(?<![\\w.@-])${id}(?![\\w-])`;
  const ways = [`${word}(\\.[a-z_]|\\[)`, `["'\`“‘]${word}["'\`”’]`, `[Ss]tep ${word}`, `${word} step`];
  return new RegExp(/^[A-Z]?[a-z]+$/.test(id) ? ways.join("|") : word).test(prompt);
}

/** Code sees a step's id only in the turns of the loop that it was in. */
function mayRead({ node, params = {} }: WrittenCall, renamed: StepNode, was: string, outline: Outline): boolean {
  const { code, input } = params;
  const follows = (id: string | undefined): boolean =>
    id !== undefined && (node.earlier.includes(id) || follows(outline.byId.get(id)?.loopId));
  if (typeof code !== "string" || !follows(renamed.loopId)) return false;
  const loop = outline.byId.get(node.loopId ?? "");
  const isInOutput = (keys: string[]): boolean =>
    keys.some((_, at) => leadsToTurn(input, keys.slice(0, at), loop, outline));
  const isOwnKey = (keys: string[]): boolean => keys.length === 0 && isObject(input) && Object.hasOwn(input, was);
  return codeReads(code).some(
    ({ name, holder }) => name === was && !(holder && (isInOutput(holder) || isOwnKey(holder))),
  );
}

export function findOldNames(definition: Definition): Issue[] {
  const outline = outlineOf(definition);
  return Object.entries(definition.first_ids ?? {}).flatMap(([id, was]) => {
    const renamed = outline.byId.get(id);
    if (!renamed || outline.byId.has(was)) return [];
    const message = `This still says ${quote(was)}. If that means the step that is now called ${id}, change it.`;
    return callsOf(definition).flatMap((call) => {
      const inCode = call.action === CODE_ACTION && mayRead(call, renamed, was, outline) ? ["code"] : [];
      const inPrompts = promptsOf(call).flatMap(([input, prompt]) => (spells(prompt, was) ? [input] : []));
      return [...inCode, ...inPrompts].map((input) => ({ path: `${call.at}.params.${input}`, message }));
    });
  });
}
