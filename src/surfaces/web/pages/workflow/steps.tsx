import type { JSX } from "hono/jsx/jsx-runtime";
import { viewFindings, viewSurroundings } from "../../../../assistant/workflows/views.js";
import { Refusal } from "../../../../common/errors.js";
import type { JsonObject } from "../../../../common/json.js";
import { outlineOf, type StepNode } from "../../../../workflow/analysis/outline.js";
import { withCategoriesRenamed } from "../../../../workflow/editing/category-names.js";
import { stepForm } from "../../../../workflow/editing/fields.js";
import { type Editor, without } from "../../../../workflow/editing/form.js";
import { startingStep, titleOf, toolsOf } from "../../../../workflow/editing/palette.js";
import * as tree from "../../../../workflow/editing/tree.js";
import type { Definition } from "../../../../workflow/format/definition.js";
import { stepSchema } from "../../../../workflow/format/steps.js";
import { PostButton, PostForm, SelectField, Submit } from "../../forms.js";
import { type Outcome, type PageRequest, type PostRequest, page, post, type View } from "../../page.js";
import { Panel } from "../../parts.js";
import { withQuery } from "../../paths.js";
import { FieldList, type Filled, Findings, fill, unplaced, within } from "./field-list.js";
import { framed, type Opened, openToEdit, RiskBadge, ROUTE } from "./frame.js";
import { asRefusal, EditForm, inWords, save, statusOf } from "./saving.js";

/** A step in its place. A new one is there already, though it has not been saved. */
interface Editing {
  opened: Opened;
  definition: Definition;
  node: StepNode;
  isNew: boolean;
  action: string;
  /** The step, less the steps inside it. */
  own: JsonObject;
  formOf(held: JsonObject): Editor;
}

const INNER_STEPS = ["then", "else", "steps"];

async function begin(request: PageRequest, base = ""): Promise<Editing> {
  const { context, caller, param, query } = request;
  const opened = await openToEdit(request, base);
  const [kind, place] = [query("kind"), query("place")];
  const added = param("step") ? undefined : startingStep(kind, opened.definition, context.catalog);
  const definition = added ? tree.insertStep(opened.definition, place, added) : opened.definition;
  const node = outlineOf(definition).byId.get(added?.id ?? param("step"));
  if (!node) throw new Refusal("not_found", "That step is no longer in this workflow.");
  const action = added ? withQuery(`${opened.path}/add`, { kind, place }) : `${opened.path}/steps/${node.id}`;
  const around = await viewSurroundings(context, caller, opened, definition);
  const formOf = (held: JsonObject): Editor => stepForm(held, node, around);
  const own = without(tree.stepIn(definition, node.id) as JsonObject, ...INNER_STEPS);
  return { opened, definition, node, isNew: added !== undefined, action, own, formOf };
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

async function form(request: PageRequest, editing: Editing, filled?: Filled, refusal?: Refusal): Promise<View> {
  const { context, caller } = request;
  const { catalog } = context;
  const { opened, definition, node, isNew } = editing;
  const standing = filled || isNew ? [] : await viewFindings(context, caller, opened);
  const found = refusal?.issues ?? standing.filter(({ path }) => tree.stepAt(definition, path) === node);
  const [{ parts }, issues] = [editing.formOf(filled?.value ?? editing.own), within(node.at, found)];
  const action = node.kind === "action" ? catalog.actions.get(node.action) : undefined;
  const problems = unplaced(issues, parts).map((issue) => inWords(definition, issue));
  const content = (
    <div class="columns">
      <Panel title={titleOf(node, catalog)} aside={action && <RiskBadge of={action.risk} />}>
        <EditForm opened={opened} action={editing.action} refusal={refusal} problems={problems}>
          {action && <p class="muted">{action.description}</p>}
          {!refusal && <Findings found={unplaced(issues, parts)} />}
          <FieldList {...{ parts, issues, filled }} />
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
  const { opened, definition, node, isNew, own, formOf } = editing;
  const filled = fill(request, own, formOf);
  if (filled.pressed) return form(request, editing, filled);
  try {
    if (filled.issues.length > 0) throw new Refusal("invalid", "Nothing was saved.", filled.issues);
    const inner = without(tree.stepIn(definition, node.id) as JsonObject, ...Object.keys(own));
    const [around, step] = withCategoriesRenamed(definition, node.id, { ...filled.value, ...inner });
    const isSound = stepSchema.safeParse(step).success;
    const edited = isSound && !isNew ? tree.reviseStep(around, node, step) : tree.replaceStep(around, node.id, step);
    const saved = isSound ? outlineOf(edited).byId.get(step.id) : undefined;
    return await save(request, opened, (saved ? toolsOf(saved, catalog) : []).reduce(tree.allowing, edited));
  } catch (error) {
    return form(request, editing, filled, asRefusal(error));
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
