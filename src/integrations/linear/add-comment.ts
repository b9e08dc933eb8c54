import { z } from "zod";
import { quote } from "../../common/words.js";
import { defineAction, textInput } from "../../workflow/catalog/action.js";
import { escapeMarkdown, signature } from "../../workflow/catalog/ticket-text.js";
import { AlreadyExists, type Linear, send } from "./api.js";
import { findIssue } from "./find-issue.js";
import { repeatableId } from "./repeatable-id.js";
import { OPEN_TICKET } from "./ticket-kind.js";

const input = z.object({
  issue: textInput(2000).describe("the ticket to comment on, as ENG-12 or a link"),
  text: textInput(100_000)
    .refine((text) => text.trim() !== "", "A comment needs some text.")
    .describe("the comment, in Markdown"),
});

const commentQuery = {
  text: "mutation Comment($input: CommentCreateInput!) { commentCreate(input: $input) { success } }",
  data: z.object({ commentCreate: z.object({ success: z.literal(true) }) }),
};

export const addComment = defineAction<Linear, typeof input>({
  name: "linear.add_comment",
  description: "Comments on a Linear ticket.",
  wording: [
    {
      said: "comment ... ?(<ticket>|linear|ticket), add|post|leave|put|write|append|log|copy ... [as] [a] comment ... ?(<ticket>|linear|ticket), add|post|append|log|put ... ?(to|on) .. ?<ticket> [as a comment]",
      title: "comment",
      carries: "text",
      inputs: {
        issue: { type: "name", said: "&<ticket> _", ask: "Which ticket should I comment on? For example, ENG-12." },
      },
      implies: "linear|ticket|issue|comment",
      example: "When a webhook comes in, comment on ENG-12 with its status",
    },
    {
      alias: "linear.comment_on_it",
      said: "comment [on], add|post|leave a comment",
      title: "comment",
      takes: OPEN_TICKET,
      carries: "text",
      inputs: { issue: { type: "name", said: "&<ticket> _", fromKind: ["ticket"] } },
    },
  ],
  input,
  output: z.object({ id: z.string(), identifier: z.string(), url: z.string() }),
  risk: "external_write",
  effects: ["posts"],
  editable: ["text"],
  safeToRepeat: true,
  done: "commented on",
  destinations: ["issue"],
  fromItem: { issue: (item) => item.url ?? undefined },
  escapes: { text: escapeMarkdown },
  gives: "comment",
  preview: ({ issue, text }) => `Comment${text ? ` ${quote(text, 500)}` : ""} on ${issue ?? "the ticket"} in Linear`,
  async run({ issue: written, text }, linear, call) {
    const { id: issueId, identifier, url } = await findIssue(written.trim(), linear, call);
    const id = repeatableId(call);
    const body = `${text}\n\n${signature("Posted", call, escapeMarkdown)}`;
    await send(linear, commentQuery, { input: { id, issueId, body } }, call.signal).catch((error: unknown) => {
      if (!(error instanceof AlreadyExists)) throw error;
    });
    return { id, identifier, url };
  },
});
