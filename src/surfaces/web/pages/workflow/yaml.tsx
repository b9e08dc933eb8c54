import { viewFindings } from "../../../../assistant/workflows/views.js";
import { Refusal } from "../../../../common/errors.js";
import { yamlText } from "../../../../workflow/editing/field-text.js";
import { type PlacedIssue, readDocument } from "../../../../workflow/format/document.js";
import type { Finding } from "../../../../workflow/validation/findings.js";
import { TextField } from "../../forms.js";
import { page, post, type View } from "../../page.js";
import { Panel } from "../../parts.js";
import { framed, type Opened, open, openToEdit, ROUTE } from "./frame.js";
import { asRefusal, EditForm, save, statusOf } from "./saving.js";

function describePlaced({ line, column, message }: PlacedIssue): string {
  return `Line ${line}, column ${column}: ${message}`;
}

function editor(opened: Opened, text: string, refusal?: Refusal, issues: (PlacedIssue & Finding)[] = []): View {
  const lines = text.split("\n");
  const problems = issues.map((issue) => (
    <>
      <a href="#source" data-line={issue.line} data-column={issue.column}>
        {describePlaced(issue)}
      </a>
      <code class="excerpt">{lines[issue.line - 1]?.slice(0, 200)}</code>
    </>
  ));
  const content = (
    <Panel>
      <EditForm opened={opened} action={`${opened.path}/yaml`} refusal={refusal} problems={problems}>
        {!refusal &&
          problems.map((problem, index) => (
            <p class={issues[index]?.isAdvice ? "line field-advice" : "line field-error"}>{problem}</p>
          ))}
        <div id="source">
          <TextField name="yaml" label="Definition" value={text} rows={Math.min(lines.length + 3, 32)} mono />
        </div>
      </EditForm>
    </Panel>
  );
  return framed(opened, "yaml", content, statusOf(refusal));
}

export const yamlPages = [
  page(`${ROUTE}/yaml`, async (request) => {
    const opened = await open(request);
    const text = yamlText(opened.definition);
    if (!opened.workflow.owns) return framed(opened, "yaml", <pre>{text}</pre>);
    const [findings, { place }] = [await viewFindings(request.context, request.caller, opened), readDocument(text)];
    return editor(
      opened,
      text,
      undefined,
      findings.map((finding) => ({ ...place(finding), ...finding })),
    );
  }),
  post(`${ROUTE}/yaml`, async (request) => {
    const [opened, text] = [await openToEdit(request, request.field("base")), request.field("yaml")];
    const { value, errors, warnings, place } = readDocument(text);
    if (errors.length > 0) return editor(opened, text, new Refusal("invalid", "Nothing was saved."), errors);
    try {
      const saved = await save(request, opened, value ?? null);
      return { ...saved, notice: [saved.notice, ...warnings.map(describePlaced)].join("\n") };
    } catch (error) {
      const refusal = asRefusal(error);
      return editor(opened, text, refusal, refusal.issues?.map(place));
    }
  }),
];
