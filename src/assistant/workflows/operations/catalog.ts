import { z } from "zod";
import { jsonSchemaOf } from "../../../common/json-schema.js";
import type { CatalogAction, CatalogEvent } from "../../../workflow/catalog/index.js";
import { issuesSchema, noInput, operation } from "../../operation.js";
import { anyone } from "../../people/who.js";
import { actorFor } from "../drafting/drafts.js";
import { review } from "../readiness/readiness.js";

const entries = z.array(z.looseObject({ name: z.string(), description: z.string() }));

function entryOf({
  name,
  description,
  integration,
  scopes = [],
  input,
  output,
}: CatalogAction | CatalogEvent): z.infer<typeof entries>[number] {
  return {
    name,
    description,
    integration: integration.name,
    scopes,
    input: jsonSchemaOf(input, "input"),
    output: jsonSchemaOf(output, "output"),
  };
}

export const showCatalog = operation({
  name: "show_catalog",
  summary: "Lists the actions, event sources and templates.",
  input: noInput,
  result: z.object({ actions: entries, events: entries, templates: entries }),
  who: anyone,
  run: async ({ context }) => ({
    actions: [...context.catalog.actions.values()].map((action) => ({ ...entryOf(action), risk: action.risk })),
    events: [...context.catalog.events.values()].map(entryOf),
    templates: context
      .templates()
      .map(({ name, title, description, examples, needs }) => ({ name, title, description, examples, needs })),
  }),
});

export const validateDefinition = operation({
  name: "validate_definition",
  summary: "Checks a workflow definition, in JSON or YAML, and saves nothing.",
  input: z.object({ definition: z.unknown() }),
  result: z.object({ errors: issuesSchema, warnings: issuesSchema }),
  who: anyone,
  async run({ context, caller, input }) {
    const { errors, warnings } = await review(context, input.definition, actorFor(caller));
    return { errors, warnings };
  },
});
