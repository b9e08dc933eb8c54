import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import { changedSince, defineAction, textInput } from "../../workflow/catalog/action.js";
import { signature } from "../../workflow/catalog/ticket-text.js";
import { type GitHub, send, unlessNotFound } from "./api.js";
import { asPlainText, bodyOf } from "./markdown.js";
import { fullNameIn, isReachable, repositoryPath } from "./repositories.js";

const NUMBER = /(?:#|\/(?:issues|pull)\/)(\d{1,10})(?:$|[/?#|>])/i;

const input = z.object({
  issue: textInput(2000).describe("the issue or pull request to comment on, as acme/api#12 or a link"),
  text: textInput(100_000)
    .refine((text) => text.trim() !== "", "A comment needs some text.")
    .describe("the comment, in Markdown"),
});

const reply = z.object({ id: z.number(), html_url: z.string() });
const times = z.object({ created_at: z.string(), updated_at: z.string() });

export const addComment = defineAction<GitHub, typeof input>({
  name: "github.add_comment",
  description: "Comments on a GitHub issue or pull request.",
  wording: {
    said: "comment [on], add|post|leave|put|write ... [as] [a] comment (on|to, &($, <quote>|saying))",
    title: "comment",
    carries: "text",
    inputs: {
      issue: {
        type: "name",
        said: "&<issue> _",
        fromKind: ["pull request", "issue"],
        ask: "Which issue should I comment on? For example, example-org/web#12.",
      },
    },
    implies: "github|issue",
    example: "Every Monday at 9am comment “Still needed?” on each pull request in example-org/web older than 30 days",
  },
  input,
  output: z.object({ id: z.number(), identifier: z.string(), repository: z.string(), url: z.string() }),
  risk: "external_write",
  effects: ["posts"],
  editable: ["text"],
  done: "commented on",
  destinations: ["issue"],
  fromItem: { issue: (item) => item.url ?? undefined },
  escapes: { text: asPlainText },
  gives: "comment",
  produced: ({ id }) => [`github:comment:${id}`],
  preview: ({ issue, text }) => `Comment${text ? ` ${quote(text, 500)}` : ""} on ${issue ?? "the issue"} in GitHub`,
  async run({ issue, text }, github, call) {
    const repository = fullNameIn(issue);
    const number = NUMBER.exec(issue.trim())?.[1];
    if (!repository || !number) {
      throw new ActionError("refused", `${quote(issue)} is not a GitHub issue. Paste its link, or write acme/api#12.`);
    }
    const identifier = `${repository}#${number}`;
    // One item's bad link fails that item, and does not stop the workflow.
    const missing = new ActionError("refused", `I can't find ${identifier} in the repositories that are open to you.`);
    if (!isReachable(github, repository)) throw missing;
    const path = `${repositoryPath(github, repository)}/issues/${number}/comments`;
    const body = { body: bodyOf([text, signature("Posted", call, asPlainText)]) };
    const made = await send(github, { method: "POST", path, body, reply, signal: call.signal }).catch(unlessNotFound);
    if (!made) throw missing;
    return { id: made.id, identifier, repository, url: made.html_url };
  },
  async undo(_input, { repository, id }, github) {
    const path = `${repositoryPath(github, String(repository))}/issues/comments/${id}`;
    const comment = await send(github, { path, reply: times }).catch(unlessNotFound);
    if (comment && comment.updated_at !== comment.created_at) return changedSince("comment");
    await send(github, { method: "DELETE", path, reply: z.unknown() }).catch(unlessNotFound);
    return undefined;
  },
});
