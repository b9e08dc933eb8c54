import { z } from "zod";
import { defineAction } from "../../workflow/catalog/action.js";
import { describeSince, sinceInput, windowOf } from "../../workflow/catalog/look-back.js";
import { itemsSchema } from "../../workflow/item.js";
import { type GitHub, readPages } from "./api.js";
import { repositoryWording } from "./kinds/shared.js";
import { repositoryFinder, repositoryInput, repositoryPath } from "./repositories.js";
import { LAG_MS, RELEASE, releaseItem, releaseSchema } from "./sources/releases.js";

const input = z.object({ repository: repositoryInput.describe("the GitHub repository to look at"), since: sinceInput });

/** A draft has not been published. */
const reply = z.array(releaseSchema.extend({ published_at: z.string().nullable(), created_at: z.string() }));

export const listReleases = defineAction<GitHub, typeof input>({
  name: "github.list_releases",
  description: "Lists up to 1,000 releases that were published, oldest first.",
  wording: {
    gives: RELEASE,
    window: "since",
    heading: "Releases of {repository}:",
    implies: "publish~|cut|ship~|released|out|github|we, go~|went out|live",
    inputs: { repository: repositoryWording() },
    example: "Every Friday at 4pm post this week's releases of example-org/web in #announcements",
  },
  input,
  output: itemsSchema.extend({ more: z.boolean() }),
  risk: "read",
  finds: { repository: repositoryFinder },
  gives: "release",
  preview: ({ repository = "a GitHub repository", since }) =>
    `List the releases published in ${repository} ${describeSince(since)}`,
  async run({ since }, github, call) {
    const repository = call.found("repository").id;
    const start = windowOf(since, call);
    const { entries, more } = await readPages(
      github,
      { path: `${repositoryPath(github, repository)}/releases`, reply, signal: call.signal },
      ({ published_at, created_at }) => published_at !== null && Date.parse(created_at) + LAG_MS < start,
    );
    const items = entries
      .flatMap(({ published_at, ...release }) =>
        published_at && Date.parse(published_at) >= start ? releaseItem({ ...release, published_at }, repository) : [],
      )
      .sort((a, b) => String(a.received_at).localeCompare(String(b.received_at)));
    return { items, count: items.length, more };
  },
});
