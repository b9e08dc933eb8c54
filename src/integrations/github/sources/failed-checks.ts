import { z } from "zod";
import { DAY } from "../../../common/duration.js";
import { defineEventSource, type Watch } from "../../../workflow/catalog/event-source.js";
import { type History, latestIn, pollHistory, together } from "../../../workflow/catalog/high-water.js";
import { type Colleague, inRole, ROLES } from "../../../workflow/catalog/people.js";
import { HAPPENED, LATE_EXCEPTIONS } from "../../../workflow/catalog/ticket-fields.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { type Item, itemSchema, toItem } from "../../../workflow/item.js";
import { type GitHub, userSchema } from "../api.js";
import { AUTHOR, BOT, BOT_NAMES, PULL, repositoryWording } from "../kinds/shared.js";
import { colleaguesAmong, isBot, loginOf } from "../people.js";
import { describeRefusal } from "../pull-checks.js";
import { repositoryFinder } from "../repositories.js";
import { historyOf, watchInput } from "./listing.js";
import { type Failure, outsideChecks } from "./outside-checks.js";

/** A run keeps its place in the list while it runs, and when it is run again. */
const LAG_MS = 3 * DAY;
const CHECK = "check|build|test|workflow|pipeline|action|job";
const FAILING = "fail~|failure|break~|broke|broken|red";

const FAILED_CHECK: ItemKind = {
  noun: "failed check",
  plural: "failed checks",
  said: `ci|circleci|buildkite|jenkins|travis [${CHECK}|run], github ${CHECK} [run], ${CHECK} [run] ... ?(github|<repository>), ?<repository> ... ${CHECK}`,
  line: "{{title}}: {{text}}\n{{link}}",
  paraphrases: {
    ...LATE_EXCEPTIONS,
    "&(main|master|develop|trunk) _one [branch] (go~|turn~|is red|broken, break~|fail~)": "a check fails on {1}",
  },
  fields: {
    branch: {
      type: "text",
      called: "branch",
      cues: [
        { said: "on|in|for [the] _ branch, on [the] branch _", type: "word" },
        { said: "[on|in|for] [the] &(main|master|develop|trunk) _ [branch]", type: "word" },
        {
          said: `on|for a|an|any ?[<repository>] (${PULL})`,
          values: ["main", "master"],
          not: true,
          note: "I count a check on any branch but main or master as one on a pull request.",
        },
      ],
    },
    author: {
      ...AUTHOR,
      paths: ["person"],
      called:
        "[pr, pull request, commit] author|committer|pusher, (who|whoever, person who) pushed|broke|opened [it] [last]",
      cues: [
        {
          said: `my ?(ci|${CHECK}), [on|for] [one|any of] my [own] (${PULL}, push|commit|branch), [on|for] a|any (${PULL}, push|commit|branch) of mine`,
          value: "me",
        },
        ...BOT_NAMES.map((value) => ({ said: `[from|by|for|on] ${value} [s] [${PULL}]`, value, first: true as const })),
      ],
    },
    title: {
      type: "text",
      called: "title|name",
      isDefault: true,
      cues: [
        {
          said: "(the, a|any|our &(deploy|deployment|release|nightly|lint|e2e|integration)) _ ?(workflow|job)",
          type: "name",
          op: "contains",
          last: true,
          note: "I go by the name of the check.",
        },
      ],
    },
    bot: { ...BOT, cues: [{ said: `[from|by|for|on] bot [s] [${PULL}]`, first: true }] },
    date: HAPPENED,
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
  updated_at: z.string(),
  actor: userSchema.nullish(),
});

function failureItem(failure: Failure, repository: string, authors: Colleague[]): Item {
  const { id, revision, name, about, branch, url, actor, at } = failure;
  const person = loginOf(actor);
  return toItem({
    id: `${repository}/${id}`,
    revision,
    kind: FAILED_CHECK.noun,
    title: `${name} failed${branch ? ` on ${branch}` : ""} in ${repository}`,
    text: `${about}, by ${person}`,
    sender: person,
    url,
    happened_at: at,
    repository,
    branch,
    person,
    automated: isBot(actor),
    ...inRole("author", authors),
  });
}

function failures(github: GitHub, watch: Watch, refused = new Set<string>()): History {
  const itemOf = async (failure: Failure): Promise<Item> =>
    failureItem(failure, watch.found("repository").id, await colleaguesAmong([failure.actor], github));
  const runs = historyOf(
    {
      path: "/actions/runs",
      query: { status: "failure" },
      within: "workflow_runs",
      time: "updated_at",
      lagMs: LAG_MS,
      entry,
      noun: "a failed run",
      version: ({ run_attempt }) => String(run_attempt),
      event: (run) => async () => ({
        item: await itemOf({
          id: `runs/${run.id}`,
          revision: String(run.run_attempt),
          name: run.name ?? "A check",
          about: run.display_title,
          branch: run.head_branch,
          url: run.html_url,
          actor: run.actor,
          at: run.updated_at,
        }),
      }),
    },
    github,
    watch,
  );
  return together(runs, outsideChecks(github, watch, itemOf, refused));
}

export const failedCheckSource = defineEventSource<GitHub, typeof watchInput>({
  name: "github.failed_check",
  description: "A run of GitHub Actions fails, or another service reports a failed check or status on a pushed commit.",
  wording: {
    gives: FAILED_CHECK,
    said: `?(${FAILING})`,
    implies: `${FAILING}, go~|turn~ red, github|action, on|for a|any|someone [s] ${PULL}, ?<repository> ${PULL}`,
    inputs: { repository: repositoryWording() },
    example: "When a check fails on main in example-org/web, post it in #eng",
  },
  input: watchInput,
  output: itemSchema,
  vouches: ROLES,
  finds: { repository: repositoryFinder },
  gives: "failed check",
  preview: ({ repository = "a GitHub repository" }) => `Whenever a check fails in ${repository}`,
  example: failureItem(
    {
      id: "runs/1",
      revision: "1",
      name: "Tests",
      about: "Ignore accents in search",
      branch: "main",
      url: "https://github.com/example-org/web/actions/runs/1",
      actor: { login: "dana" },
      at: "2026-03-02T09:00:00Z",
    },
    "example-org/web",
    [],
  ),
  async poll(_params, github, watch, cursor) {
    const refused = new Set<string>();
    const polled = await pollHistory("GitHub", failures(github, watch, refused), watch, cursor);
    const wasTold = Boolean(Object(cursor).told);
    const notice = refused.size > 0 && !wasTold && describeRefusal(refused, watch.found("repository").id);
    return {
      events: polled.events,
      cursor: { ...Object(polled.cursor), told: wasTold || refused.size > 0 },
      skipped: [polled.skipped, notice].filter(Boolean).join(" ") || undefined,
    };
  },
  sample: (_params, github, watch) => latestIn(failures(github, watch)),
});
