import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { listOf } from "../../common/words.js";
import { type Call, defineAction, textInput } from "../../workflow/catalog/action.js";
import { namesInput } from "../../workflow/catalog/new-ticket.js";
import { ROLES } from "../../workflow/catalog/people.js";
import { type Item, itemsSchema } from "../../workflow/item.js";
import type { GitHub } from "./api.js";
import { PULL_REQUEST } from "./kinds/open-pull.js";
import { namesBot, repositoryWording } from "./kinds/shared.js";
import { isBot, loginFinder } from "./people.js";
import { failingChecks, tellOfRefusal } from "./pull-checks.js";
import { pullItem } from "./pull-item.js";
import { pullRereading } from "./pull-rereading.js";
import { type Candidate, type Candidates, openIn, waitingFor } from "./pulls.js";
import { repositoryFinder, repositoryInput } from "./repositories.js";

/** Each costs two or three of the token's 5,000 requests an hour, and two or three more for its checks. */
const MAX_PULLS = 200;
const AT_ONCE = 5;

const input = z.object({
  repository: repositoryInput.nullish().describe("the GitHub repository; if left out, all that wait for the reviewer"),
  reviewer: textInput(200).nullish().describe("your GitHub login, to mark the pull requests that need you"),
  without_labels: namesInput.nullish().describe("the labels of pull requests to leave out"),
  include_drafts: z.boolean().default(false).describe("whether to list drafts too"),
  include_bots: z.boolean().default(false).describe("whether to list pull requests from bots too"),
});

type Input = z.output<typeof input>;

function candidates({ repository, reviewer }: Input, github: GitHub, call: Call): Promise<Candidates> {
  const login = reviewer?.trim() ? call.found("reviewer").id : undefined;
  if (repository?.trim()) return openIn(github, call.found("repository").id, call.signal, login);
  if (login) return waitingFor(github, login, call.signal);
  throw new ActionError("refused", "Name a GitHub repository, or the login of the person whose reviews to list.");
}

function wanted(all: Candidate[], { without_labels, include_drafts, include_bots }: Input): Candidate[] {
  const unwanted = new Set(without_labels?.map((label) => label.toLowerCase()));
  return all
    .filter(({ draft, user }) => (include_drafts || !draft) && (include_bots || !isBot(user)))
    .filter(({ labels }) => !labels.some(({ name }) => unwanted.has(name.toLowerCase())));
}

export const listPullRequests = defineAction<GitHub, typeof input>({
  name: "github.list_pull_requests",
  description: `Lists up to ${MAX_PULLS} open pull requests, oldest first, each with its review state. One whose author has changes to make waits for no reviewer.`,
  wording: {
    gives: PULL_REQUEST,
    heading: ({ reviewer }) => (reviewer ? "Pull requests waiting for {reviewer}'s review:" : "Pull requests:"),
    implies:
      "open|outstanding|pending|sitting|unmerged|github|waiting|queue, not [yet] [been] merged [yet], oldest &([open] (prs, pull requests))",
    inputs: {
      repository: { ...repositoryWording(), unless: "reviewer" },
      reviewer: {
        type: "name",
        said: "my github login|username|handle is _, i am _ on github",
        lasting: "github_login",
        ask: "What is your GitHub login? I only ask once.",
        optional: true,
      },
      include_drafts: { cases: { "include~|with draft, draft too|included": true } },
      include_bots: { cases: { "include~|with bot, bot too|included": true } },
    },
    narrow(tests, negated, params): JsonObject | undefined {
      if (tests.some(namesBot)) return { include_bots: true, keep: true };
      const [test, another] = tests;
      if (!test || another) return undefined;
      // Drafts and bots are left out unless they are asked for, and then the test still has to pick them.
      if (test.field === "draft" || test.field === "bot")
        return negated ? {} : { [`include_${test.field}s`]: true, keep: true };
      return test.field === "mine" ? { reviewer: params.reviewer ?? "", keep: Boolean(params.repository) } : undefined;
    },
    example: "Every weekday at 9am tell me which pull requests are waiting for my review",
  },
  input,
  output: itemsSchema.extend({ more: z.boolean() }),
  risk: "read",
  vouches: ROLES,
  finds: { repository: repositoryFinder, reviewer: loginFinder },
  gives: "pull request",
  rereads: pullRereading,
  preview({ repository, reviewer = "you", without_labels, include_drafts, include_bots }) {
    const isOn = (shown = ""): boolean => /^(true|yes)$/i.test(shown);
    const left = [
      isOn(include_drafts) ? [] : "drafts",
      isOn(include_bots) ? [] : "bots",
      without_labels ? `those labelled ${without_labels}` : [],
    ].flat();
    const which = repository ? `in ${repository}` : `that wait for ${reviewer}`;
    return `List the open pull requests ${which}${left.length > 0 ? `, leaving out ${listOf(left)}` : ""}`;
  },
  async run(asked, github, call) {
    const { entries, more } = await candidates(asked, github, call);
    const all = wanted(entries, asked);
    // When there are too many, those that need the reviewer are the last to be left out.
    const kept = all
      .toSorted((a, b) => Number(b.needsMe) - Number(a.needsMe))
      .slice(0, MAX_PULLS)
      .sort((a, b) => a.created_at.localeCompare(b.created_at));
    const refused = new Set<string>();
    const needsChecks = call.isReadOfItems?.("checks_failing");
    const itemOf = async (candidate: Candidate): Promise<Item> => {
      const pull = await candidate.load();
      const commit = { repository: candidate.repository, sha: pull.head.sha };
      const failing = needsChecks ? await failingChecks(github, commit, call.signal, refused) : undefined;
      return pullItem({ ...candidate, load: () => pull }, github, call, failing);
    };
    const items: Item[] = [];
    for (let start = 0; start < kept.length; start += AT_ONCE) {
      items.push(...(await Promise.all(kept.slice(start, start + AT_ONCE).map(itemOf))));
    }
    await tellOfRefusal(refused, asked.repository?.trim() ? call.found("repository").id : "some repositories", call);
    const listed = asked.repository?.trim() ? items : items.filter(({ needs_me }) => needs_me);
    return { items: listed, count: listed.length, more: more || all.length > kept.length };
  },
});
