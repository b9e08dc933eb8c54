import type { Caution } from "../../assistant/messages/card.js";
import { callerIn } from "../../assistant/people/access.js";
import { holderOf } from "../../assistant/people/held.js";
import { Refusal } from "../../common/errors.js";
import { PostButton } from "./forms.js";
import { type FormRoute, type Outcome, type PostRequest, page } from "./page.js";
import { PageHead, Panel } from "./parts.js";
import { insideConsole, PATHS } from "./paths.js";

const LAPSED = "That question has been answered already, or is out of date. Nothing more was done.";

/** The form stays on the server, so a secret in it is never written into a page. */
const forms = holderOf<{ action: string; fields: Record<string, string>; caution: Caution }>("form");

async function confirmedRequest(request: PostRequest, action: string): Promise<PostRequest> {
  const { user } = request.caller;
  const held = await forms.take(request.context, user, request.field("_confirmed"));
  if (held?.action !== action) throw new Refusal("conflict", LAPSED);
  const { agreed } = held.caution;
  const fields = agreed ? { ...held.fields, press: JSON.stringify(agreed) } : held.fields;
  const field = (name: string): string => fields[name] ?? "";
  return { ...request, fields, field, caller: callerIn(user, field("_workspace")), confirmed: true };
}

/** A form that is answered with a `Caution` is held, and is handled again, just as it was sent, after a yes. */
export async function askingFirst(sent: PostRequest, action: string, handle: FormRoute["handle"]): Promise<Outcome> {
  const request = sent.field("_confirmed") ? await confirmedRequest(sent, action) : sent;
  const outcome = await handle(request);
  if (!("question" in outcome)) return outcome;
  const { context, caller, fields } = request;
  return { redirect: PATHS.confirm(await forms.hold(context, caller.user, { action, fields, caution: outcome })) };
}

export const confirmPage = page(PATHS.confirm(":id"), async ({ context, caller, param }) => {
  const held = await forms.read(context, caller.user, param("id"));
  if (!held) {
    const body = (
      <PageHead title="Nothing to confirm" lead={LAPSED}>
        <a class="button" href={PATHS.overview}>
          Go to the overview
        </a>
      </PageHead>
    );
    return { title: "Nothing to confirm", body };
  }
  const { question, consequence, yes } = held.caution;
  const back = insideConsole(held.fields._back ?? "");
  const body = (
    <>
      <PageHead title={question} />
      <Panel>
        <div class="stack">
          <p>{consequence}</p>
          <div class="actions">
            <PostButton action={held.action} hidden={{ _confirmed: param("id"), _back: back }} look="danger">
              {yes}
            </PostButton>
            <a class="button quiet" href={back}>
              Go back
            </a>
          </div>
        </div>
      </Panel>
    </>
  );
  return { title: question, body, heldCopy: held.fields._copy };
});
