/** What GitHub's kinds of item have in common. */

import {
  ASSIGNED_TO,
  actorCues,
  CONTENT,
  DESCRIPTION,
  IS_MINE,
  LABEL,
  TITLE,
  UNASSIGNED,
} from "../../../workflow/catalog/ticket-fields.js";
import type { Cue, Field, FieldTest, InputWording } from "../../../workflow/catalog/wording.js";

export const PULL = "(pr, pull|merge request)";

export const PULL_OR_ISSUE: Field = {
  type: "text",
  cues: [
    { said: PULL, value: "pull request" },
    { said: "issue", value: "issue" },
  ],
};

export const AUTHOR: Field = {
  type: "who",
  paths: ["person"],
  namePath: "person",
  contactPath: "author_in_slack",
  addressPath: "author_address",
  called: "author|owner|person|who",
};
export const ASSIGNEE: Field = {
  type: "who",
  many: true,
  paths: ["assignees", "assignee_names"],
  namePath: "assignees",
  contactPath: "assignees_in_slack",
  addressPath: "assignees_address",
  called: "assignee, whoever|who [it] is assigned [to], [the] person [it is] assigned [to]",
  cues: ASSIGNED_TO,
};

export const NUMBER: Field = {
  type: "number",
  called: "number",
  cues: [{ said: `?(${PULL}, issue) [number|no] ["#"] &<number> _ &($, in|on|is|gets|has|<comma>)` }],
};
export const BOT: Field = { type: "flag", paths: ["automated"], cues: [{ said: "[from|by] bot" }] };

/** These name an author wherever they stand: "Dependabot PRs". */
export const BOT_NAMES = ["dependabot", "renovate", "github-actions"];
export const NAMED_BOTS: Cue[] = BOT_NAMES.map((value) => ({ said: `[from|by] ${value} [s]`, value }));

/** A list leaves bots out, unless one is named. Then it is up to the test. */
export function namesBot({ field, value }: FieldTest): boolean {
  const name = String(value).toLowerCase();
  return ["author", "person"].includes(field) && (BOT_NAMES.includes(name) || /[-[]bot\]?$/.test(name));
}

export const BASE: Field = {
  type: "text",
  called: "base|target branch",
  cues: [
    { said: "into|to|against|targeting [the] _ branch, into|to|against|targeting [the] branch _", type: "word" },
    { said: "into|to|on|against|targeting [the] &(main|master|develop|trunk|production|staging) _", type: "word" },
  ],
};

const CONTRIBUTOR = "contributor|developer|user|member";

/** The fields of both issues and pull requests. */
export const OF_BOTH: Record<string, Field> = {
  label: LABEL,
  actor: {
    type: "who",
    paths: ["actor"],
    namePath: "actor",
    calledInList: "who merged|closed|reopened|did it",
    cues: actorCues("merge~|close~|reopen~|label~|tag~"),
  },
  assignee: ASSIGNEE,
  unassigned: UNASSIGNED,
  author: {
    ...AUTHOR,
    called: "author|reporter|creator|person, (who|whoever, person who) opened|filed|reported|created|raised [it]",
    cues: [
      {
        said: "($except, [but] not) [for] (mine, my own [one]) &($, <comma>|<stop>|<bracket>)",
        value: "me",
        not: true,
      },
      { said: "[opened|authored|created|written|filed|reported] by|from _" },
      { said: "by|from _", type: "word" },
      ...NAMED_BOTS,
      { said: "_ ?(open~|file~|create~)" },
      { said: `&<person> _ s ?(${PULL})` },
      {
        said: `[one|any of] my [own] &([<repository>] ${PULL}), of mine, ?(${PULL} [in|on <repository>]) ${IS_MINE}, i opened|open|filed|created|reported, [opened|filed|created] by me`,
        value: "me",
      },
    ],
  },
  bot: BOT,
  outsider: {
    type: "flag",
    paths: ["from_outsider"],
    cues: [
      {
        said: `[by|from] [a|an] (outside|external|community ${CONTRIBUTOR}, non-member|outsider)`,
        first: true,
        note: "I take that to be anyone whom GitHub doesn't show as a member or a collaborator.",
      },
    ],
  },
  newcomer: {
    type: "flag",
    paths: ["from_newcomer"],
    cues: [{ said: `[by|from] [a] (first-time, first time) ${CONTRIBUTOR}`, first: true }],
  },
  open: { type: "flag", paths: ["is_open"] },
  title: TITLE,
  content: CONTENT,
  description: DESCRIPTION,
  repository: { type: "text", called: "repo|repository [name]" },
  number: NUMBER,
  text: { type: "text" },
  link: { type: "text", paths: ["url"], called: "link|url" },
};

export function repositoryWording(ask = "Which repository? For example, example-org/web."): InputWording {
  return {
    type: "repository",
    said: [
      "[across] [both|either] [the] [github] [repo|repository] &<repository> _ [repo|repository]",
      "_ [github] repo|repository",
      "repo|repository [$named] _",
    ],
    many: "each",
    ask,
  };
}
