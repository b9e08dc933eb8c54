import type { JSX } from "hono/jsx/jsx-runtime";
import { webhookCard } from "../../../../assistant/workflows/cards/draft.js";
import { rotateWebhookToken } from "../../../../assistant/workflows/operations/workflows.js";
import { SIGNERS, verifyOf } from "../../../../workflow/format/definition.js";
import { PostButton } from "../../forms.js";
import { post } from "../../page.js";
import { Panel } from "../../parts.js";
import { type Opened, openToEdit, performOn, ROUTE } from "./frame.js";

export function WebhookPanel({ opened, url }: { opened: Opened; url: string }): JSX.Element {
  const { workflow, path, definition } = opened;
  const verify = verifyOf(definition);
  if (verify) {
    return (
      <Panel title="Webhook">
        <p class="line">
          Have {SIGNERS[verify.scheme]} send to <code>{url}</code>, signed with the secret <code>{verify.secret}</code>
        </p>
      </Panel>
    );
  }
  return (
    <Panel title="Webhook">
      <div class="stack">
        <p class="line">
          POST to <code>{url}</code> with its token in the header <code>Authorization: Bearer TOKEN</code>
        </p>
        {workflow.owns && (
          <PostButton action={`${path}/webhook`} look="danger">
            Replace the token
          </PostButton>
        )}
      </div>
    </Panel>
  );
}

export const webhookPost = post(`${ROUTE}/webhook`, async (request) => {
  const opened = await openToEdit(request);
  const { workflow, path } = opened;
  if (!request.confirmed) {
    const consequence = "The old token stops working at once, and the new one is shown only once. The address stays.";
    return { question: `Replace the token of ${workflow.name}?`, consequence, yes: "Replace the token" };
  }
  const { webhook } = await performOn(rotateWebhookToken, request, opened, {});
  return { redirect: path, notice: "The old token no longer works.", cards: [webhookCard(workflow.name, webhook)] };
});
