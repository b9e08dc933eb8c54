import { z } from "zod";
import { contentHash } from "../../common/json.js";
import { called, oneLine, quote } from "../../common/words.js";
import { changedSince, defineAction, textInput } from "../../workflow/catalog/action.js";
import {
  ASSIGNEE_WORDING,
  assigneeFinder,
  assigneeInput,
  assigneeOf,
  describeDetails,
  namesInput,
  tellUnassigned,
} from "../../workflow/catalog/new-ticket.js";
import { markdownLink, signature } from "../../workflow/catalog/ticket-text.js";
import { type GitHub, send, userSchema } from "./api.js";
import { repositoryWording } from "./kinds/shared.js";
import { asPlainText, bodyOf, withoutMentions } from "./markdown.js";
import { assignableLogin } from "./people.js";
import { repositoryFinder, repositoryInput, repositoryPath } from "./repositories.js";

const MAX_TITLE_LENGTH = 256;

const input = z.object({
  repository: repositoryInput.describe("the GitHub repository to open it in"),
  title: textInput(10_000)
    .refine((title) => title.trim() !== "", "An issue needs a title.")
    .describe("the issue's title"),
  description: textInput(100_000).nullish().describe("the issue's description, in Markdown"),
  labels: namesInput.nullish().describe("the labels to give it"),
  assignee: assigneeInput,
  link: textInput(4000).nullish().describe("a link to what the issue is about"),
  from: textInput(500).nullish().describe("who asked for it"),
});

const reply = z.object({
  number: z.int(),
  title: z.string(),
  html_url: z.string(),
  body: z.string().nullish(),
  assignees: z.array(userSchema).nullish(),
  labels: z.array(z.unknown()),
});
const standing = reply.extend({ state: z.string(), comments: z.int() });

function versionOf(body: string | null | undefined): string {
  return contentHash(body ?? "");
}

export const createIssue = defineAction<GitHub, typeof input>({
  name: "github.create_issue",
  description: "Opens a GitHub issue that links back to the item it is about.",
  wording: {
    said: "$make [me] [a|an] .. [github] issue, $make [a|an] .. github ticket|bug, $make [a|an] .. ticket|bug|issue ... ?(in|on) .. ?(github|<repository>), $turn ... into|as|to [a|an] [github] issue, $turn ... to|in|into github, become [a|an] [github] issue",
    title: "open an issue",
    makes: "GitHub issue",
    filesWork: true,
    carries: "title",
    details: "description",
    inputs: {
      repository: repositoryWording("Which GitHub repository should the issues go in?"),
      labels: {
        type: "name",
        said: "!(i|you|we) [with] [the] label _, !(email|mail|message|anything) labelled|tagged [as|with] _, with [the|a] _ label",
        many: "list",
      },
      assignee: ASSIGNEE_WORDING,
      description: { type: "quote", said: "[with] [the] description|body _" },
    },
    implies: "github|issue, [with a] link~ back, for each [one]",
    example: "Mail labelled Bug becomes a GitHub issue in example-org/web",
  },
  input,
  output: z.object({
    identifier: z.string(),
    repository: z.string(),
    number: z.int(),
    title: z.string(),
    url: z.string(),
    version: z.string(),
    assignee: z.string().nullish(),
  }),
  risk: "external_write",
  effects: ["posts"],
  editable: ["title", "description"],
  oncePerItem: true,
  done: "filed as an issue",
  destinations: ["repository", "assignee"],
  finds: { repository: repositoryFinder, assignee: assigneeFinder },
  fromItem: {
    title: (item) => oneLine(item.title, MAX_TITLE_LENGTH) || "(no title)",
    link: (item) => item.url ?? undefined,
    from: (item) => item.sender || undefined,
  },
  escapes: { description: asPlainText },
  gives: "issue",
  produced: ({ identifier, assignee }) =>
    ["opened", "labeled", ...(assignee ? ["assigned"] : [])].map((change) => `github:${identifier}:${change}`),
  producedByUndo: ({ identifier }) => [`github:${identifier}:closed`],
  preview: ({ title, repository, ...details }) =>
    `Open a GitHub issue${repository ? ` in ${repository}` : ""}${title ? ` titled ${quote(title)}` : ""}${describeDetails(details)}`,
  async run({ title: written, description, labels, assignee: named, link, from }, github, call) {
    const repository = call.found("repository").id;
    const assignee = named?.trim() ? await assigneeOf(github.locate, call) : undefined;
    const login =
      assignee && (await assignableLogin(assignee, repositoryPath(github, repository), github, call.signal));
    const fullTitle = withoutMentions(written.trim());
    const body = {
      title: oneLine(fullTitle, MAX_TITLE_LENGTH),
      body: bodyOf([
        fullTitle.length > MAX_TITLE_LENGTH && asPlainText(written),
        description,
        from && `From: ${asPlainText(oneLine(from, 500))}`,
        link && `Original: ${markdownLink(link, asPlainText)}`,
        signature("Filed", call, asPlainText),
      ]),
      labels: labels?.filter(Boolean) ?? [],
      ...(login && { assignees: [login] }),
    };
    const path = `${repositoryPath(github, repository)}/issues`;
    const made = await send(github, { method: "POST", path, body, reply, signal: call.signal });
    const { number, title, html_url: url } = made;
    const identifier = `${repository}#${number}`;
    // GitHub drops the assignee and the labels without a word if the token may not push.
    const assigned = made.assignees?.[0]?.login ?? null;
    if (assignee && !assigned) tellUnassigned(identifier, assignee, "github", call);
    if (body.labels.length > 0 && made.labels.length === 0) {
      call.tellOwner(
        `${called(call.workflow.name)}: I filed ${identifier}, but GitHub left out its labels. Add them by hand, and ask an admin for a token whose user can push to ${repository}.`,
      );
    }
    return { identifier, repository, number, title, url, version: versionOf(made.body), assignee: assigned };
  },
  async undo(_input, { repository, number, title, version, assignee }, github) {
    const path = `${repositoryPath(github, String(repository))}/issues/${number}`;
    const issue = await send(github, { path, reply: standing });
    // Closing it again would overwrite the reason that someone gave.
    if (issue.state === "closed") return undefined;
    const edited = issue.title !== title || (version !== undefined && versionOf(issue.body) !== version);
    const isTaken = issue.assignees?.some(({ login }) => login !== assignee);
    if (edited || issue.comments > 0 || isTaken) return changedSince("issue");
    await send(github, { method: "PATCH", path, body: { state: "closed", state_reason: "not_planned" }, reply });
    return undefined;
  },
});
