import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import { type Call, defineAction, textInput } from "../../workflow/catalog/action.js";
import { escapeMarkdown, signature } from "../../workflow/catalog/ticket-text.js";
import { AlreadyExists, type Linear, NoSuchIssue, send } from "./api.js";
import { repeatableId } from "./repeatable-id.js";
import { reachableTeams } from "./teams.js";
import { OPEN_TICKET } from "./ticket-kind.js";

const IDENTIFIER = /(?:^#?|\/issue\/)([a-z\d]+)[ -](\d+)(?:$|[/?#|>])/i;

const input = z.object({
  issue: textInput(2000).describe("the ticket to comment on, as ENG-12 or a link"),
  text: textInput(100_000)
    .refine((text) => text.trim() !== "", "A comment needs some text.")
    .describe("the comment, in Markdown"),
});

const issueSchema = z.object({
  id: z.string(),
  identifier: z.string(),
  url: z.string(),
  trashed: z.boolean().nullish(),
  team: z.object({ id: z.string() }),
});

const issueQuery = {
  text: "query Issue($id: String!) { issue(id: $id) { id identifier url trashed team { id } } }",
  data: z.object({ issue: issueSchema }),
};

const commentQuery = {
  text: "mutation Comment($input: CommentCreateInput!) { commentCreate(input: $input) { success } }",
  data: z.object({ commentCreate: z.object({ success: z.literal(true) }) }),
};

/** A deleted ticket, or one in a team that is not shared, gets the same answer as one that does not exist. */
async function findIssue(written: string, linear: Linear, call: Call): Promise<z.infer<typeof issueSchema>> {
  const [, key, number] = IDENTIFIER.exec(written) ?? [];
  const id = key ? `${key.toUpperCase()}-${number}` : z.uuid().safeParse(written).data;
  if (!id) throw new ActionError("refused", `${quote(written)} is not a Linear ticket. Write it like ENG-12.`);
  try {
    const { issue } = await send(linear, issueQuery, { id }, call.signal);
    const teams = call.owner.admin ? [issue.team] : await reachableTeams(linear, call.owner, call.signal);
    if (!issue.trashed && teams.some((team) => team.id === issue.team.id)) return issue;
  } catch (error) {
    if (!(error instanceof NoSuchIssue)) throw error;
  }
  throw new ActionError("refused", `I can't find the ticket ${id} in the Linear teams that are open to you.`);
}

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
