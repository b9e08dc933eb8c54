import { parseAddressRange } from "../../common/address-range.js";
import type { Issue } from "../../common/errors.js";
import { suggest } from "../../common/schema-issues.js";
import { quote } from "../../common/words.js";
import { timingProblems } from "../../schedule/problems.js";
import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import { isLiteral } from "../values/values.js";
import type { Findings } from "./findings.js";
import { checkAllowed } from "./integrations.js";
import { checkParams } from "./params.js";
import { ALWAYS_READABLE, checkComparison } from "./references.js";

function checkFields({ trigger }: Definition): Issue[] {
  switch (trigger.type) {
    case "cron":
    case "schedule":
      return timingProblems(trigger).map(({ field, message }) => ({ path: `trigger.${field}`, message }));
    case "webhook":
      return (trigger.allow_ips ?? []).flatMap((range, index) => {
        const message = `${quote(range)} is not an IP address, or a range such as 203.0.113.0/24.`;
        return parseAddressRange(range) ? [] : [{ path: `trigger.allow_ips[${index}]`, message }];
      });
    case "event":
    case "manual":
      return [];
  }
}

function checkSource(definition: Definition, catalog: Catalog): Findings {
  const { trigger } = definition;
  if (trigger.type !== "event") return { errors: [], warnings: [] };
  const { source: name, params = {} } = trigger;
  const source = catalog.events.get(name);
  if (!source) {
    const message = `There is no event source ${quote(name)}.${suggest(name, [...catalog.events.keys()])}`;
    return { errors: [{ path: "trigger.source", message }], warnings: [] };
  }
  const { errors, warnings } = checkParams(params, "trigger.params", source);
  if (!isLiteral(params))
    errors.push({ path: "trigger.params", message: "Nothing has run yet, so these cannot hold references." });
  return { errors: [...errors, ...checkAllowed(source.integration.name, "trigger.source", definition)], warnings };
}

export function checkTrigger(definition: Definition, stepIds: string[], catalog: Catalog): Findings {
  const filter = checkComparison(definition.trigger.filter, "trigger.filter", { readable: ALWAYS_READABLE, stepIds });
  const { errors, warnings } = checkSource(definition, catalog);
  return { errors: [...checkFields(definition), ...errors, ...filter], warnings };
}
