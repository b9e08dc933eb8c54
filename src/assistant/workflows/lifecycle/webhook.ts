import { z } from "zod";
import { hashToken } from "../../../common/token-hash.js";
import { newToken } from "../../../store/vault.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { type Definition, SIGNERS, verifyOf } from "../../../workflow/format/definition.js";
import type { Context } from "../../context.js";

export const webhookSchema = z.object({
  url: z.string(),
  token: z.string().optional().describe("Shown once. A signed webhook has none."),
  secret_url: z.string().optional().describe("The address with the token in it, for a sender that can set no header."),
  signed_by: z.string().optional(),
});
export type Webhook = z.infer<typeof webhookSchema>;

/** What to tell the owner, and what to store. */
type Issued = { webhook?: Webhook; stored?: { webhookTokenHash: string } };

export function webhookUrl(context: Context, workflow: Workflow): string {
  return `${context.publicUrl()}/hooks/${workflow.id}`;
}

export function issueToken(context: Context, workflow: Workflow): Required<Issued> {
  const [url, token] = [webhookUrl(context, workflow), newToken()];
  return { webhook: { url, token, secret_url: `${url}/${token}` }, stored: { webhookTokenHash: hashToken(token) } };
}

/** For a version that goes live. A token is made once, and a signed webhook needs none. */
export function openWebhook(context: Context, workflow: Workflow, definition: Definition): Issued {
  const verify = verifyOf(definition);
  if (verify) return { webhook: { url: webhookUrl(context, workflow), signed_by: SIGNERS[verify.scheme] } };
  return definition.trigger.type === "webhook" && !workflow.webhookTokenHash ? issueToken(context, workflow) : {};
}
