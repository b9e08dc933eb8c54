import type { JSX } from "hono/jsx/jsx-runtime";
import { viewBlockers, viewSamples } from "../../../../assistant/workflows/views.js";
import { type Issue, Refusal } from "../../../../common/errors.js";
import { outlineOf, type StepNode } from "../../../../workflow/analysis/outline.js";
import { applyFields } from "../../../../workflow/editing/field-text.js";
import { stepFields } from "../../../../workflow/editing/fields.js";
import { startingStep, titleOf, toolOf } from "../../../../workflow/editing/palette.js";
import { readableBy } from "../../../../workflow/editing/readable.js";
import * as tree from "../../../../workflow/editing/tree.js";
import type { Definition } from "../../../../workflow/format/definition.js";
import type { Step } from "../../../../workflow/format/steps.js";
import { PostButton, PostForm, SelectField, Submit } from "../../forms.js";
import { type Outcome, type PageRequest, type PostRequest, page, post, type View } from "../../page.js";
import { Panel } from "../../parts.js";
import { withQuery } from "../../paths.js";
import { concerns, FieldList, within, withPicks } from "./field-list.js";
import { framed, type Opened, openToEdit, RiskBadge, ROUTE } from "./frame.js";
import { asRefusal, EditForm, save, statusOf } from "./saving.js";

/** A step in its place. A new one is there already, though it has not been saved. */
interface Editing {
  opened: Opened;
  definition: Definition;
  node: StepNode;
  isNew: boolean;
  action: string;
}

async function begin(request: PageRequest, base = ""): Promise<Editing> {
  const { context, param, query } = request;
  const opened = await openToEdit(request, base);
  const [kind, place] = [query("kind"), query("place")];
  const added = param("step") ? undefined : startingStep(kind, opened.definition, context.catalog);
  const definition = added ? tree.insertStep(opened.definition, place, added) : opened.definition;
  const node = outlineOf(definition).byId.get(added?.id ?? param("step"));
  if (!node) throw new Refusal("not_found", "That step is no longer in this workflow.");
  const action = added ? withQuery(`${opened.path}/add`, { kind, place }) : `${opened.path}/steps/${node.id}`;
  return { opened, definition, node, isNew: added !== undefined, action };
}

function inWords(definition: Definition, { path, message }: Issue): string {
  const step = tree.stepAt(definition, path);
  return step ? `Step ${step.id}: ${message}` : message;
}

function Arrange({ opened, definition, node }: Editing): JSX.Element {
  const [at, hidden] = [`${opened.path}/steps/${node.id}`, { base: String(opened.number) }];
  const holdsSteps = node.body.length + node.otherwise.length > 0;
  return (
    <Panel title="Place">
      <div class="stack">
        <PostForm action={`${at}/move`} hidden={hidden} class="toolbar">
          <SelectField name="to" label="Move to" options={tree.placesFor(definition, node.id)} />
          <Submit>Move</Submit>
        </PostForm>
        <PostButton action={`${at}/remove`} hidden={hidden} look="danger">
          {holdsSteps ? "Remove with the steps inside" : "Remove step"}
        </PostButton>
      </div>
    </Panel>
  );
}

async function form(request: PageRequest, editing: Editing, typed = {}, refusal?: Refusal): Promise<View> {
  const { context, caller } = request;
  const { catalog } = context;
  const { opened, definition, node, isNew } = editing;
  const found =
    refusal || isNew ? (refusal?.issues ?? []) : await viewBlockers(context, caller, { ...opened, accounts: {} });
  const [fields, issues] = [stepFields(node, catalog), within(node.at, found)];
  const elsewhere = issues.filter((issue) => !fields.some((field) => concerns(issue, field)));
  const [sample] = await viewSamples(context, caller, opened.workflow);
  const readable = readableBy(node, definition, catalog, sample?.payload?.shown);
  const action = node.kind === "action" ? catalog.actions.get(node.action) : undefined;
  const problems = elsewhere.map((issue) => inWords(definition, issue));
  const content = (
    <div class="columns">
      <Panel title={titleOf(node, catalog)} aside={action && <RiskBadge of={action.risk} />}>
        <EditForm opened={opened} action={editing.action} refusal={refusal} problems={problems}>
          {action && <p class="muted">{action.description}</p>}
          <FieldList {...{ fields, typed, issues, readable }} holder={tree.stepIn(definition, node.id)} />
        </EditForm>
      </Panel>
      {!isNew && <Arrange {...editing} />}
    </div>
  );
  return framed(opened, "flow", content, statusOf(refusal));
}

async function submit(request: PostRequest): Promise<Outcome> {
  const { catalog } = request.context;
  const editing = await begin(request, request.field("base"));
  const { opened, definition, node } = editing;
  const fields = stepFields(node, catalog);
  const typed = withPicks(fields, request.fields);
  const { value, issues } = applyFields(tree.stepIn(definition, node.id), fields, typed);
  try {
    if (issues.length > 0) throw new Refusal("invalid", "Nothing was saved.", issues);
    const edited = tree.replaceStep(definition, node.id, value as Step);
    return await save(request, opened, tree.allowing(edited, toolOf(value, catalog)));
  } catch (error) {
    return form(request, editing, typed, asRefusal(error));
  }
}

async function rearrange(request: PostRequest, change: (definition: Definition) => Definition): Promise<Outcome> {
  const opened = await openToEdit(request, request.field("base"));
  const edited = change(opened.definition);
  return save(request, opened, edited).catch((error: unknown) => {
    const { code, message, issues = [] } = asRefusal(error);
    throw new Refusal(code, [message, ...issues.slice(0, 5).map((issue) => inWords(edited, issue))].join("\n"));
  });
}

export const stepPages = [
  ...[`${ROUTE}/add`, `${ROUTE}/steps/:step`].flatMap((path) => [
    page(path, async (request) => form(request, await begin(request))),
    post(path, submit),
  ]),
  post(`${ROUTE}/steps/:step/move`, (request) =>
    rearrange(request, (definition) => tree.moveStep(definition, request.param("step"), request.field("to"))),
  ),
  post(`${ROUTE}/steps/:step/remove`, (request) =>
    rearrange(request, (definition) => tree.removeStep(definition, request.param("step"))),
  ),
];
