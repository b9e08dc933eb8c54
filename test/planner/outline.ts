import { readChores } from "../../src/planner/grammar/index.js";
import { withoutCourtesy } from "../../src/planner/grammar/message/courtesy.js";
import { paraphrased } from "../../src/planner/grammar/paraphrase.js";
import { lexiconOf } from "../../src/planner/lexicon.js";
import { context, moment } from "./setup.js";

export const lexicon = lexiconOf(context.catalog, context.templates);

function given(params) {
  const set = Object.entries(params).filter(([, value]) => value !== null);
  return set.length > 0 ? `(${set.map(([name, value]) => `${name}: ${value}`).join(", ")})` : "";
}

function testOf(test) {
  if (test.not) return `not ${testOf(test.not)}`;
  if (test.all ?? test.any) return `(${(test.all ?? test.any).map(testOf).join(test.all ? " and " : " or ")})`;
  return test.field ? `${test.field} ${test.op} ${test.value ?? ""}`.trim() : `count ${test.count} ${test.value}`;
}

const LINES = {
  read: (node) => `read ${node.source}${given(node.params)}`,
  where: ({ test, steps, otherwise }) =>
    `if ${testOf(test)} [${stepsOf(steps)}]${otherwise.length > 0 ? ` else [${stepsOf(otherwise)}]` : ""}`,
  each: (node) => `each [${stepsOf(node.steps)}]`,
  derive: (node) => node.verb + given(node.params),
  do: ({ verb, params, text, show }) =>
    verb + given(params) + (text ? ` “${text}”` : "") + (show ? ` showing ${show}` : ""),
  ask: ({ who, offers }) => (offers ? `offer [${stepsOf(offers)}]` : `ask ${who.join(", ") || "me"}`),
  wait: (node) => `wait ${node.length}`,
  recipe: (node) => `${node.name}${given(node.params)} [${stepsOf(node.steps)}]`,
  judge: (node) =>
    `judge {${node.categories.map(({ name, steps }) => `${name}: ${stepsOf(steps)}`.trim()).join(" | ")}}`,
  hole: (node) => `?${node.role}`,
  opaque: () => "starter",
};

const stepsOf = (nodes) => nodes.map((node) => LINES[node.kind](node)).join("; ");

/** The trees of a message, one line each. */
export function outline(text: string) {
  return readChores(paraphrased(withoutCourtesy(text, lexicon), lexicon, moment), lexicon, moment)
    .map(
      ({ when, steps }) => `${when.kind === "event" ? when.source + given(when.params) : when.kind}: ${stepsOf(steps)}`,
    )
    .join("\n");
}
