import { z } from "zod";
import { DAY } from "../../../common/duration.js";
import { clip } from "../../../common/words.js";
import { defineEventSource } from "../../../workflow/catalog/event-source.js";
import { HAPPENED } from "../../../workflow/catalog/ticket-fields.js";
import { MAX_DESCRIPTION_LENGTH } from "../../../workflow/catalog/ticket-text.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { type Item, itemSchema, toItem } from "../../../workflow/item.js";
import { type GitHub, userSchema } from "../api.js";
import { repositoryWording } from "../kinds/shared.js";
import { loginOf } from "../people.js";
import { repositoryFinder } from "../repositories.js";
import { historyOf, polling, watchInput } from "./listing.js";

/** The list goes by the date of a release's commit, which can be long before it is published. */
export const LAG_MS = 30 * DAY;

export const RELEASE: ItemKind = {
  noun: "release",
  plural: "releases",
  said: "github release, release|version ... ?(github|<repository>), ?<repository> ... release|version, anything|everything|what [we|was] released ... ?<repository>",
  hints: "pre-release|prerelease",
  // A release's message has its notes anyway, under its name.
  paraphrases: {
    "?(<channel>) with the|its [release] notes $": "",
    "?(put|post|share) the|its [release] notes &(in|to <channel>)": "it",
  },
  line: "{{title}} is out.\n{{link}}\n{{text}}",
  fields: {
    prerelease: {
      type: "flag",
      cues: [{ said: "pre-release|prerelease|beta, ?release candidate" }, { said: "stable", not: true }],
    },
    title: { type: "text", called: "title|name", isDefault: true },
    tag: { type: "text", called: "tag|version [number|name]" },
    text: { type: "text", called: "[release] notes|changelog|description" },
    date: { ...HAPPENED, paths: ["received_at"], called: `[release] (${HAPPENED.called})` },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

export const releaseSchema = z.object({
  tag_name: z.string(),
  name: z.string().nullish(),
  body: z.string().nullish(),
  html_url: z.string(),
  prerelease: z.boolean(),
  author: userSchema.nullish(),
  published_at: z.string(),
});

export function releaseItem(release: z.infer<typeof releaseSchema>, repository: string): Item {
  const { tag_name: tag, name, prerelease } = release;
  const called = name?.includes(tag) ? name : [tag, name].filter(Boolean).join(" ");
  return toItem({
    id: `${repository}@${tag}`,
    kind: RELEASE.noun,
    title: `${repository} ${called}${prerelease ? " (pre-release)" : ""}`,
    text: clip(release.body ?? "", MAX_DESCRIPTION_LENGTH),
    sender: loginOf(release.author),
    url: release.html_url,
    received_at: release.published_at,
    repository,
    tag,
    prerelease,
  });
}

export const releaseSource = defineEventSource<GitHub, typeof watchInput>({
  name: "github.release",
  description: "A release is published in GitHub.",
  wording: {
    gives: RELEASE,
    unless: "release branch|workflow|job|label",
    implies: "publish~|cut~|ship~|release~|tag~|out|github|has|we, go~ out|live",
    inputs: { repository: repositoryWording() },
    example: "When a release is published in example-org/web, post it in #announcements",
  },
  input: watchInput,
  output: itemSchema,
  finds: { repository: repositoryFinder },
  gives: "release",
  preview: ({ repository = "a GitHub repository" }) => `Whenever a release is published in ${repository}`,
  example: releaseItem(
    {
      tag_name: "v2.1.0",
      body: "Search now ignores accents.",
      html_url: "https://github.com/example-org/web/releases/tag/v2.1.0",
      prerelease: false,
      published_at: "2026-03-02T09:00:00Z",
    },
    "example-org/web",
  ),
  ...polling<typeof watchInput>((_params, github, watch) =>
    historyOf(
      {
        path: "/releases",
        time: "published_at",
        lagMs: LAG_MS,
        entry: releaseSchema,
        noun: "a release",
        event: (release, repository) => async () => ({ item: releaseItem(release, repository) }),
      },
      github,
      watch,
    ),
  ),
});
