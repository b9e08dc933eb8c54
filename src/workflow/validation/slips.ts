import type { Issue } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import { optionsOf } from "../analysis/options.js";
import { type NodeOf, type Outline, outlineOf } from "../analysis/outline.js";
import type { Definition } from "../format/definition.js";
import { pathsIn, splitPath } from "../values/values.js";
import type { Warning } from "./findings.js";
import { ALWAYS_READABLE, ITEM_NAMES } from "./references.js";
import { type Leaf, leavesIn, writtenIn } from "./written.js";

const COUNTS = ["{auto_count}", "{interrupt_count}", "{memory_count}"];
/** A button with one of these words promises nothing. */
const DECLINES = /\b(no|not|none|neither|nothing|never|don['’]t|skip|ignore|leave|keep|dismiss|other)\b/i;

function inText({ at, value }: Leaf, { byId }: Outline): Issue[] {
  if (typeof value !== "string") return [];
  const isPath = (text: string): boolean => {
    const [root = ""] = splitPath(text);
    return [...ALWAYS_READABLE, ...ITEM_NAMES].includes(root) || byId.has(root);
  };
  const path = pathsIn({ $template: value }).find(isPath);
  if (path !== undefined) {
    const message = `This is plain text, so ${quote(`{{${path}}}`)} stays as it is. To fill it in, put the text under $template.`;
    return [{ path: at, message }];
  }
  // A word such as "item" is most likely the text to look for.
  if (!at.endsWith(".right") || !/\w\.\w/.test(value) || !isPath(value)) return [];
  const message = `This compares the words ${quote(value)}. To compare the value there, insert it, or put it under $ref.`;
  return [{ path: at, message }];
}

/** An option needs no action if it declines, or if a later step goes by the answer. */
function inOptions(gate: NodeOf<"gate">, leaves: Leaf[]): Warning[] {
  const isRead = leaves.some(({ value }) => pathsIn(value).some((path) => splitPath(path)[0] === gate.id));
  return optionsOf(gate).flatMap(({ label, action, params = {} }, index): Warning[] => {
    if (action) return [];
    const [path, idle] = [`${gate.at}.options[${index}].action`, `Choosing ${quote(label)} would do nothing`];
    if (Object.keys(params).length > 0)
      return [{ path, message: `${idle}: it has inputs, but no action. Give it one.`, blocks: true }];
    if (isRead || DECLINES.test(label)) return [];
    return [{ path, message: `${idle}. Give it an action, unless it is meant to leave the item alone.` }];
  });
}

function inDigest({ completion }: Definition): Issue[] {
  const unknown = completion?.message?.match(/\{+[\w. ]{1,100}\}\}?/g)?.find((written) => !COUNTS.includes(written));
  const message = `${quote(unknown ?? "")} is not filled in. Use ${listOf(COUNTS, "or")}.`;
  return unknown ? [{ path: "completion.message", message }] : [];
}

/** Warnings about what is valid but seldom meant, and would give a wrong result without failing. */
export function findSlips(definition: Definition): Warning[] {
  const outline = outlineOf(definition);
  const filter = { at: "trigger.filter", comparison: definition.trigger.filter };
  const leaves = [filter, ...outline.all.flatMap(writtenIn)].flatMap(leavesIn);
  return [
    ...leaves.flatMap((leaf) => inText(leaf, outline)),
    ...outline.all.flatMap((node) => (node.kind === "gate" ? inOptions(node, leaves) : [])),
    ...inDigest(definition),
  ];
}
