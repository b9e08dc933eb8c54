import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { Overtaken } from "../../../../assistant/workflows/drafting/editing.js";
import { editWorkflow } from "../../../../assistant/workflows/operations/editor.js";
import { type Issue, Refusal } from "../../../../common/errors.js";
import { canonical } from "../../../../common/json.js";
import { stepAt } from "../../../../workflow/editing/tree.js";
import type { Definition } from "../../../../workflow/format/definition.js";
import { PostForm, Submit } from "../../forms.js";
import type { PostRequest, Redirect } from "../../page.js";
import { type Opened, performOn } from "./frame.js";

/** `over` is sent by someone who has been told of a newer version, and wants theirs anyway. */
export async function save(request: PostRequest, opened: Opened, raw: unknown): Promise<Redirect> {
  if (canonical(raw) === canonical(opened.definition)) return { redirect: opened.path, notice: "Nothing changed." };
  const [based_on, over] = [Number(request.field("base")), Number(request.field("over")) || undefined];
  const { version } = await performOn(editWorkflow, request, opened, { based_on, over, definition: raw });
  return { redirect: opened.path, notice: `Saved as draft version ${version}. It is not on yet.` };
}

/** For an issue that is shown away from its field. */
export function inWords(definition: Definition, { path, message }: Issue): string {
  const step = stepAt(definition, path);
  return step ? `Step ${step.id}: ${message}` : message;
}

export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

export function statusOf(refusal: Refusal | undefined): number {
  if (!refusal) return 200;
  return refusal instanceof Overtaken ? 409 : 422;
}

interface EditFormProps {
  opened: Opened;
  action: string;
  refusal: Refusal | undefined;
  /** What is wrong, where no field can show it. */
  problems: Child[];
  buttons?: Child;
  children: Child;
}

export function EditForm({ opened, action, refusal, problems, buttons, children }: EditFormProps): JSX.Element {
  return (
    <PostForm action={action} hidden={{ base: String(opened.number) }} class="stack editor">
      {refusal && (
        <div id="replies" class="flash bad" role="alert" tabindex={-1}>
          <p>{refusal.message} What you typed is still below.</p>
          {problems.map((problem) => (
            <p class="line">{problem}</p>
          ))}
          {refusal instanceof Overtaken && (
            <a href={`${opened.path}/versions`} target="_blank" rel="noopener">
              See what changed, in a new tab
            </a>
          )}
        </div>
      )}
      {children}
      <div class="actions">
        <Submit look="primary">Save draft</Submit>
        {refusal instanceof Overtaken && (
          <Submit look="danger" name="over" value={String(refusal.newest)}>
            Save over version {refusal.newest}
          </Submit>
        )}
        {buttons}
        <a class="button quiet" href={opened.path} data-discards="">
          Cancel
        </a>
      </div>
    </PostForm>
  );
}
