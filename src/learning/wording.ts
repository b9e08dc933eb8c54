import { quote } from "../common/words.js";
import type { Rule } from "../store/rules/rules.js";
import { habitOf, quotedLabel } from "../workflow/analysis/options.js";

type Worded = Pick<Rule, "field" | "value" | "noun" | "option" | "label"> & Partial<Pick<Rule, "never">>;

function coverage({ field, value, noun, label }: Worded): string {
  switch (field) {
    case "list":
      return `${noun} from the list ${value}`;
    case "sender":
      return `${noun} from ${value}`;
    case "domain":
      return `${noun} from anyone at ${value}`;
    case "subject":
      return `${noun} with ${quote(value)} in the subject`;
    case "likeness":
      return `${noun} closely matching your earlier ${quotedLabel(label)} choices`;
  }
}

/** "archive mail from news@shop.example" */
export function describeRule(rule: Worded): string {
  if (rule.never) return `ask before I ${habitOf({ id: rule.never, label: rule.label })} ${coverage(rule)}`;
  const habit = rule.option === null ? "always ask about" : habitOf({ id: rule.option, label: rule.label });
  return `${habit} ${coverage(rule)}`;
}
