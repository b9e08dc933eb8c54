import type { JSX } from "hono/jsx/jsx-runtime";
import { describeDuration, parseDuration } from "../../../../common/duration.js";
import { humanize, listOf } from "../../../../common/words.js";
import { callsAt } from "../../../../workflow/analysis/calls.js";
import { outlineOf, type StepNode } from "../../../../workflow/analysis/outline.js";
import { categoriesOf } from "../../../../workflow/analysis/routing.js";
import type { Catalog } from "../../../../workflow/catalog/index.js";
import { titleOf } from "../../../../workflow/editing/palette.js";
import { type InsertionPoint, stepAt } from "../../../../workflow/editing/tree.js";
import { describeComparison } from "../../../../workflow/preview/comparisons.js";
import { describeCall } from "../../../../workflow/preview/describe.js";
import { describeTrigger } from "../../../../workflow/preview/index.js";
import { type Scope, scopeAround } from "../../../../workflow/preview/origin.js";
import { lineSentence, type PreviewLine } from "../../../../workflow/preview/sentences.js";
import { describeList, previewLinesOf } from "../../../../workflow/preview/steps.js";
import type { Finding } from "../../../../workflow/validation/findings.js";
import { listSource } from "../../../../workflow/values/values.js";
import { PostForm, Submit } from "../../forms.js";
import { Badge } from "../../parts.js";
import { withQuery } from "../../paths.js";
import { concerns, Findings } from "./field-list.js";
import { type Opened, RiskBadge } from "./frame.js";

interface FlowProps {
  opened: Opened;
  catalog: Catalog;
  findings: Finding[];
  editable: boolean;
  /** Puts names in place of Slack's ids. */
  named(text: string): string;
}

type Drawing = { flow: FlowProps & { previewLines: PreviewLine[] } };

function ownWords(node: StepNode, scope: Scope): string[] {
  switch (node.kind) {
    case "condition":
      return [`If ${describeComparison(node.if, scope)}`];
    case "loop":
      return [`For each of ${describeList(listSource(node.for_each), scope)}`];
    case "wait":
      return [`Wait ${describeDuration(parseDuration(node.wait) ?? 0)}.`];
    case "classify":
      return [
        `Sort into ${listOf(
          categoriesOf(node).map(({ name }) => humanize(name)),
          "or",
        )}.`,
      ];
    default:
      return [];
  }
}

/** The picture shows the branches and loops around a step, so only a category is worth repeating. */
function wordsFor(node: StepNode, previewLines: PreviewLine[], scope: Scope): string[] {
  const byCategory = node.kind === "rules" || node.kind === "gate" || node.kind === "classify";
  const said = previewLines.map((previewLine) =>
    lineSentence({ ...previewLine, needs: [], around: byCategory ? previewLine.around.slice(-1) : [] }),
  );
  const action = node.kind === "action" && scope.catalog.actions.get(node.action);
  return action && said.length === 0
    ? [`${describeCall(action, node.params, scope)}.`]
    : [...ownWords(node, scope), ...said];
}

function Tools({ flow, node, siblings }: Drawing & { node: StepNode; siblings: StepNode[] }): JSX.Element {
  const { path, number } = flow.opened;
  const index = siblings.indexOf(node);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const button = (to: string, label: string, symbol: string): JSX.Element => (
    <Submit look="quiet" name="to" value={to}>
      <span aria-hidden="true" title={label}>
        {symbol}
      </span>
      <span class="unseen">{label}</span>
    </Submit>
  );
  return (
    <PostForm action={`${path}/steps/${node.id}/move`} hidden={{ base: String(number) }} class="tools">
      {previous && button(`before:${previous.id}`, `Move ${node.id} up`, "↑")}
      {next && button(`after:${next.id}`, `Move ${node.id} down`, "↓")}
      <a class="button quiet" href={`${path}/steps/${node.id}`} aria-label={`Edit ${node.id}`}>
        Edit
      </a>
    </PostForm>
  );
}

function StepBox({ flow, node, siblings }: Drawing & { node: StepNode; siblings: StepNode[] }): JSX.Element {
  const { catalog, opened, findings, editable } = flow;
  const previewLines = flow.previewLines.filter(({ stepId }) => stepId === node.id);
  const risks = new Set(callsAt(node).flatMap(({ action }) => catalog.actions.get(action)?.risk ?? []));
  const problems = findings.filter(({ path }) => stepAt(opened.definition, path) === node);
  const writesAlone = risks.has("external_write") && previewLines.some(({ kind }) => kind === "automatic");
  return (
    <div
      class={problems.some(({ isAdvice }) => !isAdvice) ? "node faulty" : `node ${node.kind}`}
      id={`step-${node.id}`}
    >
      <div class="row">
        <h3>
          {titleOf(node, catalog)} <span class="note">{node.id}</span>
        </h3>
        {editable && <Tools flow={flow} node={node} siblings={siblings} />}
      </div>
      {node.description && <p class="line note">{node.description}</p>}
      {wordsFor(node, previewLines, scopeAround(node, { definition: opened.definition, catalog })).map((words) => (
        <p class="line">{flow.named(words)}</p>
      ))}
      <div class="actions">
        {[...risks].map((risk) => (
          <RiskBadge of={risk} />
        ))}
        {previewLines.some(({ kind }) => kind === "ask") && <Badge tone="good">Asks first</Badge>}
        {writesAlone && <Badge tone="warn">Without asking</Badge>}
      </div>
      <Findings found={problems} />
    </div>
  );
}

function Joint({ flow, place, where }: Drawing & { place: InsertionPoint; where: string }): JSX.Element {
  const label = `Add a step ${where}`;
  return (
    <div class="joint">
      {flow.editable && (
        <a href={withQuery(`${flow.opened.path}/catalog`, { place })} aria-label={label} title={label}>
          +
        </a>
      )}
    </div>
  );
}

function Lane({
  flow,
  nodes,
  place,
  where,
}: Drawing & { nodes: StepNode[]; place: InsertionPoint; where: string }): JSX.Element {
  const inner = (label: string, list: string, { id }: StepNode, inside: StepNode[]): JSX.Element => (
    <div class={`lane ${list}`}>
      <span class="lane-label">{label}</span>
      <Lane flow={flow} nodes={inside} place={`${list}:${id}`} where={`inside ${id}, ${label.toLowerCase()}`} />
    </div>
  );
  return (
    <>
      <Joint flow={flow} place={place} where={where} />
      <ol>
        {nodes.map((node) => (
          <li>
            <StepBox flow={flow} node={node} siblings={nodes} />
            {node.kind === "loop" && inner("Each time", "steps", node, node.body)}
            {node.kind === "condition" && inner("If so", "then", node, node.body)}
            {node.kind === "condition" && inner("Otherwise", "else", node, node.otherwise)}
            <Joint flow={flow} place={`after:${node.id}`} where={`after ${node.id}`} />
          </li>
        ))}
      </ol>
    </>
  );
}

export function Flow(props: FlowProps): JSX.Element {
  const { opened, catalog, editable, findings } = props;
  const { definition, path } = opened;
  const flow = { ...props, previewLines: previewLinesOf(definition, catalog) };
  return (
    <section class="flow" aria-label="Steps">
      <div class="node trigger">
        <div class="row">
          <h2>Trigger</h2>
          {editable && (
            <a class="button quiet" href={`${path}/trigger`} aria-label="Edit the trigger">
              Edit
            </a>
          )}
        </div>
        <p class="line">{props.named(describeTrigger(definition, catalog))}.</p>
        <Findings found={findings.filter((finding) => concerns(finding, { name: "trigger" }))} />
      </div>
      <Lane flow={flow} nodes={outlineOf(definition).roots} place="start" where="at the start" />
      <span class="badge">End</span>
      <Findings found={findings.filter((finding) => concerns(finding, { name: "completion" }))} />
    </section>
  );
}
