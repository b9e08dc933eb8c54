import { z } from "zod";
import { DAY } from "../../../common/duration.js";
import { defineEventSource } from "../../../workflow/catalog/event-source.js";
import { type Colleague, inRole, ROLES } from "../../../workflow/catalog/people.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { type Item, itemSchema, toItem } from "../../../workflow/item.js";
import { type GitHub, userSchema } from "../api.js";
import { AUTHOR, repositoryWording } from "../kinds.js";
import { colleaguesAmong, loginOf } from "../people.js";
import { repositoryFinder } from "../repositories.js";
import { historyOf, polling, watchInput } from "./listing.js";

/** A run keeps its place in the list while it runs, and when it is run again. */
const LAG_MS = 3 * DAY;
const CHECK = "check|build|test|workflow|pipeline|action|job";
const FAILING = "fail~|failure|break~|broke|broken|red";

const FAILED_CHECK: ItemKind = {
  noun: "failed check",
  plural: "failed checks",
  said: `ci [${CHECK}|run], github ${CHECK} [run], ${CHECK} [run] ... ?(github|<repository>), ?<repository> ... ${CHECK}`,
  line: "{{title}}: {{text}}\n{{link}}",
  fields: {
    branch: {
      type: "text",
      called: "branch",
      cues: [
        { said: "on|in|for [the] _ branch, on [the] branch _", type: "word" },
        { said: "[on|in|for] [the] &(main|master|develop|trunk) _ [branch]", type: "word" },
      ],
    },
    author: {
      ...AUTHOR,
      paths: ["person"],
      called: "author|committer|pusher, who|whoever pushed|broke [it]",
      cues: [{ said: `my ?(ci|${CHECK}), [on|for] my (pr, pull request, push|commit)`, value: "me" }],
    },
    title: { type: "text", called: "title|name", isDefault: true },
    text: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

const entry = z.object({
  id: z.number(),
  name: z.string().nullish(),
  display_title: z.string(),
  head_branch: z.string().nullable(),
  run_attempt: z.int().default(1),
  html_url: z.string(),
  actor: userSchema.nullish(),
});

function runItem(run: z.infer<typeof entry>, repository: string, authors: Colleague[]): Item {
  const { head_branch: branch } = run;
  const person = loginOf(run.actor);
  return toItem({
    id: `${repository}/runs/${run.id}`,
    revision: String(run.run_attempt),
    kind: FAILED_CHECK.noun,
    title: `${run.name ?? "A check"} failed${branch ? ` on ${branch}` : ""} in ${repository}`,
    text: `${run.display_title}, by ${person}`,
    sender: person,
    url: run.html_url,
    repository,
    branch,
    person,
    ...inRole("author", authors),
  });
}

export const failedCheckSource = defineEventSource<GitHub, typeof watchInput>({
  name: "github.failed_check",
  description: "A run of GitHub Actions fails. Checks that other services run are not seen.",
  wording: {
    gives: FAILED_CHECK,
    said: `?(${FAILING})`,
    implies: `${FAILING}, go~|turn~ red, github|action`,
    inputs: { repository: repositoryWording() },
    example: "When a check fails on main in example-org/web, post it in #eng",
  },
  input: watchInput,
  output: itemSchema,
  vouches: ROLES,
  finds: { repository: repositoryFinder },
  gives: "failed check",
  preview: ({ repository = "a GitHub repository" }) => `Whenever a run of GitHub Actions fails in ${repository}`,
  example: runItem(
    {
      id: 1,
      name: "Tests",
      display_title: "Ignore accents in search",
      head_branch: "main",
      run_attempt: 1,
      html_url: "https://github.com/example-org/web/actions/runs/1",
      actor: { login: "dana" },
    },
    "example-org/web",
    [],
  ),
  ...polling<typeof watchInput>((_params, github, watch) =>
    historyOf(
      {
        path: "/actions/runs",
        query: { status: "failure" },
        within: "workflow_runs",
        time: "updated_at",
        lagMs: LAG_MS,
        entry,
        noun: "a failed run",
        version: ({ run_attempt }) => String(run_attempt),
        event: (run, repository) => async () => ({
          item: runItem(run, repository, await colleaguesAmong([run.actor], github)),
        }),
      },
      github,
      watch,
    ),
  ),
});
