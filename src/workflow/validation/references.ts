import { type Issue, messageOf } from "../../common/errors.js";
import { isNested, isObject, type Json } from "../../common/json.js";
import { joinPath, suggest } from "../../common/schema-issues.js";
import { quote } from "../../common/words.js";
import type { StepNode } from "../analysis/outline.js";
import type { Comparison } from "../format/steps.js";
import { compilePattern, dayRange, testsIn } from "../values/comparison.js";
import { hoursIn } from "../values/hours.js";
import { RUN_FIELDS } from "../values/run-values.js";
import { isLiteral, pathsIn, splitPath } from "../values/values.js";
import { writtenIn } from "./written.js";

export const ALWAYS_READABLE = ["trigger", "run"];
export const ITEM_NAMES = ["item", "index"];

interface Reach {
  readable: readonly string[];
  stepIds: readonly string[];
}

function pathProblem(path: string, { readable, stepIds }: Reach): string | undefined {
  const [root = "", field = ""] = splitPath(path);
  if (root === "run" && !RUN_FIELDS.includes(field)) return `There is no ${quote(path)}.${suggest(field, RUN_FIELDS)}`;
  if (readable.includes(root)) return undefined;
  if (stepIds.includes(root)) return `${quote(path)} reads step ${root}, which has not run at this point.`;
  if (ITEM_NAMES.includes(root)) return `${quote(path)} can only be read inside a loop, or where an item is handled.`;
  return `${quote(path)} reads a step that does not exist.${suggest(root, readable)}`;
}

function checkValue(value: Json | undefined, at: string, reach: Reach): Issue[] {
  if (!isNested(value)) return [];
  const marker = isObject(value) ? ["$ref", "$template"].find((key) => key in value) : undefined;
  if (marker === undefined || !isObject(value)) {
    return Object.entries(value).flatMap(([key, entry]) =>
      checkValue(entry, joinPath(at, [Array.isArray(value) ? Number(key) : key]), reach),
    );
  }
  if (typeof value[marker] !== "string" || Object.keys(value).some((key) => key !== marker && key !== "default")) {
    return [{ path: at, message: `${marker} takes text, and only "default" may stand beside it.` }];
  }
  return pathsIn(value).flatMap((path) => {
    const message = pathProblem(path, reach);
    return message ? [{ path: at, message }] : [];
  });
}

export function checkComparison(comparison: Comparison | undefined, where: string, reach: Reach): Issue[] {
  if (!comparison) return [];
  return testsIn(comparison, where).flatMap(({ test, at }) => {
    const issues = [...checkValue(test.left, `${at}.left`, reach), ...checkValue(test.right, `${at}.right`, reach)];
    if (test.right === undefined && test.op !== "empty" && test.op !== "not_empty") {
      issues.push({ path: `${at}.right`, message: `${test.op} needs a value to compare with.` });
    } else if (isLiteral(test.right)) {
      try {
        if (test.op === "matches") compilePattern(String(test.right));
        if (test.op.endsWith("days_away")) dayRange(test.right ?? null);
        if (test.op.endsWith("during")) hoursIn(String(test.right));
      } catch (error) {
        issues.push({ path: `${at}.right`, message: messageOf(error) });
      }
    }
    return issues;
  });
}

export function checkReferences(node: StepNode, stepIds: readonly string[]): Issue[] {
  const readable = [...ALWAYS_READABLE, ...node.earlier];
  const withItem = { stepIds, readable: [...readable, ...ITEM_NAMES] };
  const here = node.loopId ? withItem : { stepIds, readable };
  return writtenIn(node).flatMap((written) => {
    const reach = written.perItem ? withItem : here;
    return "value" in written
      ? checkValue(written.value, written.at, reach)
      : checkComparison(written.comparison, written.at, reach);
  });
}
