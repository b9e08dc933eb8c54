import { viewFindings } from "../../../../assistant/workflows/views.js";
import { Refusal } from "../../../../common/errors.js";
import type { JsonObject } from "../../../../common/json.js";
import { without } from "../../../../workflow/editing/form.js";
import { workflowOptionsForm } from "../../../../workflow/editing/options-form.js";
import { type PageRequest, page, post, type View } from "../../page.js";
import { Panel } from "../../parts.js";
import { FieldList, type Filled, fill, unplaced } from "./field-list.js";
import { framed, type Opened, openToEdit, ROUTE } from "./frame.js";
import { asRefusal, EditForm, inWords, save, statusOf } from "./saving.js";

function optionsOf({ definition }: Opened): JsonObject {
  return without(definition as JsonObject, "trigger", "steps");
}

async function form(request: PageRequest, opened: Opened, filled?: Filled, refusal?: Refusal): Promise<View> {
  const { context, caller } = request;
  const issues = refusal?.issues ?? (filled ? [] : await viewFindings(context, caller, opened));
  const { parts } = workflowOptionsForm(filled?.value ?? optionsOf(opened), context.catalog);
  const problems = unplaced(issues, parts).map((issue) => inWords(opened.definition, issue));
  const content = (
    <div class="columns">
      <Panel title="Options">
        <EditForm opened={opened} action={`${opened.path}/options`} refusal={refusal} problems={problems}>
          <FieldList {...{ parts, issues, filled }} />
        </EditForm>
      </Panel>
    </div>
  );
  return framed(opened, "options", content, statusOf(refusal));
}

export const optionsPages = [
  page(`${ROUTE}/options`, async (request) => form(request, await openToEdit(request))),
  post(`${ROUTE}/options`, async (request) => {
    const opened = await openToEdit(request, request.field("base"));
    const filled = fill(request, optionsOf(opened), (held) => workflowOptionsForm(held, request.context.catalog));
    if (filled.pressed) return form(request, opened, filled);
    try {
      if (filled.issues.length > 0) throw new Refusal("invalid", "Nothing was saved.", filled.issues);
      const { trigger, steps } = opened.definition;
      return await save(request, opened, { ...filled.value, trigger, steps });
    } catch (error) {
      return form(request, opened, filled, asRefusal(error));
    }
  }),
];
