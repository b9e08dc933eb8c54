import { z } from "zod";
import { contentHash } from "../../common/json.js";
import { oneLine, quote } from "../../common/words.js";
import { changedSince, defineAction, textInput } from "../../workflow/catalog/action.js";
import { markdownLink, signature } from "../../workflow/catalog/ticket-text.js";
import { type GitHub, send } from "./api.js";
import { repositoryWording } from "./kinds/shared.js";
import { asPlainText, bodyOf, withoutMentions } from "./markdown.js";
import { namesInput } from "./names.js";
import { repositoryFinder, repositoryInput, repositoryPath } from "./repositories.js";

const MAX_TITLE_LENGTH = 256;

const input = z.object({
  repository: repositoryInput.describe("the GitHub repository to open it in"),
  title: textInput(10_000)
    .refine((title) => title.trim() !== "", "An issue needs a title.")
    .describe("the issue's title"),
  description: textInput(100_000).nullish().describe("the issue's description, in Markdown"),
  labels: namesInput.nullish().describe("the labels to give it"),
  link: textInput(4000).nullish().describe("a link to what the issue is about"),
  from: textInput(500).nullish().describe("who asked for it"),
});

const reply = z.object({ number: z.int(), title: z.string(), html_url: z.string(), body: z.string().nullish() });
const standing = reply.extend({ state: z.string(), comments: z.int(), assignee: z.unknown() });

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
    carries: "title",
    details: "description",
    inputs: {
      repository: repositoryWording("Which GitHub repository should the issues go in?"),
      labels: {
        type: "name",
        said: "!(i|you|we) [with] [the] label _, !(email|mail|message|anything) labelled|tagged [as|with] _, with [the|a] _ label",
        many: "list",
      },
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
  }),
  risk: "external_write",
  effects: ["posts"],
  editable: ["title", "description"],
  oncePerItem: true,
  done: "filed as an issue",
  destinations: ["repository"],
  finds: { repository: repositoryFinder },
  fromItem: {
    title: (item) => oneLine(item.title, MAX_TITLE_LENGTH) || "(no title)",
    link: (item) => item.url ?? undefined,
    from: (item) => item.sender || undefined,
  },
  escapes: { description: asPlainText },
  gives: "issue",
  produced: ({ identifier }) => ["opened", "labeled"].map((change) => `github:${identifier}:${change}`),
  preview: ({ title, repository }) =>
    `Open a GitHub issue${repository ? ` in ${repository}` : ""}${title ? ` titled ${quote(title)}` : ""}`,
  async run({ title: written, description, labels, link, from }, github, call) {
    const repository = call.found("repository").id;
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
    };
    const path = `${repositoryPath(github, repository)}/issues`;
    const made = await send(github, { method: "POST", path, body, reply, signal: call.signal });
    const { number, title, html_url: url } = made;
    return { identifier: `${repository}#${number}`, repository, number, title, url, version: versionOf(made.body) };
  },
  async undo(_input, { repository, number, title, version }, github) {
    const path = `${repositoryPath(github, String(repository))}/issues/${number}`;
    const issue = await send(github, { path, reply: standing });
    // Closing it again would overwrite the reason that someone gave.
    if (issue.state === "closed") return undefined;
    const edited = issue.title !== title || (version !== undefined && versionOf(issue.body) !== version);
    if (edited || issue.comments > 0 || issue.assignee) return changedSince("issue");
    await send(github, { method: "PATCH", path, body: { state: "closed", state_reason: "not_planned" }, reply });
    return undefined;
  },
});
