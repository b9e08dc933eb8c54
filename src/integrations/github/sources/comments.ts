import { z } from "zod";
import { clip } from "../../../common/words.js";
import { defineEventSource, type Watch } from "../../../workflow/catalog/event-source.js";
import { ROLES } from "../../../workflow/catalog/people.js";
import { LABEL } from "../../../workflow/catalog/ticket-fields.js";
import { MAX_DESCRIPTION_LENGTH } from "../../../workflow/catalog/ticket-text.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { type Item, itemSchema, toItem } from "../../../workflow/item.js";
import { type GitHub, send, unlessNotFound, userSchema } from "../api.js";
import { issueItem, issueSchema } from "../issue-item.js";
import { ASSIGNEE, AUTHOR, NUMBER, PULL, PULL_OR_ISSUE, repositoryWording } from "../kinds/shared.js";
import { isBot, loginOf } from "../people.js";
import { repositoryFinder, repositoryPath } from "../repositories.js";
import { historyOf, polling, watchInput } from "./listing.js";

const COMMENT: ItemKind = {
  noun: "comment",
  plural: "comments",
  said: "github comment, comment~ ... ?(github|<repository>), ?(github|<repository>) ... comment~",
  paraphrases: {
    [`?($someone mention~|tag~|ping~ me, i $be mentioned|tagged) in|on &(github|<repository>, $a (${PULL}, issue))`]:
      "in a comment in",
  },
  line: "{{person}} commented on {{title}}: {{text}}\n{{link}}",
  fields: {
    on: PULL_OR_ISSUE,
    person: {
      type: "who",
      paths: ["person"],
      namePath: "person",
      called: "commenter",
      cues: [{ said: "by|from _" }, { said: "_ ?(comment~)" }, { said: "i ?(comment~), by me", value: "me" }],
    },
    author: {
      ...AUTHOR,
      paths: ["opened_by"],
      namePath: "opened_by",
      called: "author",
      cues: [{ said: `[one of] my ?(${PULL}, issue)`, value: "me" }],
    },
    mentioned: {
      type: "who",
      many: true,
      paths: ["mentions"],
      namePath: "mentions",
      cues: [
        { said: "mention~|tag~|ping~ me, i $be mentioned|tagged|pinged", value: "me", first: true },
        { said: "mention~|tag~|ping~ &<person> _", first: true },
      ],
    },
    assignee: ASSIGNEE,
    label: LABEL,
    number: NUMBER,
    bot: { type: "flag", paths: ["automated"], cues: [{ said: "[from|by] bot" }] },
    title: { type: "text", called: "title" },
    text: { type: "text", called: "text|body", isDefault: true },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

const MENTION = /(?<=(?<![\w`/])@)[a-z\d][a-z\d-]*(?![\w/-])/gi;

const entry = z.object({
  id: z.number(),
  body: z.string().nullish(),
  html_url: z.string(),
  issue_url: z.string().regex(/\/\d+$/),
  user: userSchema.nullable(),
  created_at: z.string(),
});

async function commentItem(
  comment: z.infer<typeof entry>,
  repository: string,
  github: GitHub,
  { now, signal }: Watch,
): Promise<Item> {
  const number = comment.issue_url.split("/").at(-1);
  const path = `${repositoryPath(github, repository)}/issues/${number}`;
  const issue = await send(github, { path, reply: issueSchema, signal }).catch(unlessNotFound);
  const about = issue && (await issueItem(issue, repository, github, now));
  return toItem({
    title: `${repository}#${number}`,
    ...about,
    id: `${repository}#${number}/${comment.id}`,
    kind: COMMENT.noun,
    opened_by: about?.person ?? "",
    on: about?.kind ?? null,
    text: clip(comment.body ?? "", MAX_DESCRIPTION_LENGTH),
    mentions: (comment.body ?? "").match(MENTION) ?? [],
    sender: loginOf(comment.user),
    person: loginOf(comment.user),
    automated: isBot(comment.user),
    url: comment.html_url,
    received_at: comment.created_at,
  });
}

export const commentSource = defineEventSource<GitHub, typeof watchInput>({
  name: "github.comment",
  description: "Someone comments on an issue or a pull request in GitHub. Comments on lines of code are not seen.",
  wording: {
    gives: COMMENT,
    said: "?(comment~)",
    implies: "comment~ [on], leave~|post~|write~|github",
    inputs: { repository: repositoryWording() },
    example: "When someone comments on an issue in example-org/web, post it in #triage",
  },
  input: watchInput,
  output: itemSchema,
  vouches: ROLES,
  finds: { repository: repositoryFinder },
  gives: "comment",
  preview: ({ repository = "a GitHub repository" }) => `Whenever someone comments in ${repository}`,
  example: toItem({
    kind: COMMENT.noun,
    on: "issue",
    title: "Search ignores accents",
    text: "I see this too.",
    person: "dana",
    url: "https://github.com/example-org/web/issues/12",
    ...Object.fromEntries(["mentions", ...ROLES].map((role) => [role, []])),
  }),
  ...polling<typeof watchInput>((_params, github, watch) =>
    historyOf(
      {
        path: "/issues/comments",
        query: { sort: "created", direction: "desc" },
        time: "created_at",
        entry,
        noun: "a comment",
        event: (comment, repository) => async () => ({
          item: await commentItem(comment, repository, github, watch),
          mark: `github:comment:${comment.id}`,
        }),
      },
      github,
      watch,
    ),
  ),
});
