import {
  ASSIGNED_TO,
  actorCues,
  CONTENT,
  HAPPENED,
  IDLE,
  LABEL,
  labelRemoval,
  UNASSIGNED,
} from "../../workflow/catalog/ticket-fields.js";
import type { Field, InputWording, ItemKind, Limit } from "../../workflow/catalog/wording.js";

export const PULL = "(pr, pull|merge request)";
const APPROVED = `approved [${PULL}] [in <repository>] [but|and|that|yet] [is|are|has|have] [still] [not [yet] [been] merged, [been] unmerged|waiting|sitting]`;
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

export const PULL_REQUEST: ItemKind = {
  noun: "pull request",
  plural: "pull requests",
  said: `[github] ${PULL}, code review, review queue|backlog|request, reviews`,
  hints: "github, <repository>",
  line: "{{title}} ({{text}})\n{{link}}",
  fields: {
    mine: {
      type: "flag",
      paths: ["needs_me"],
      cues: [
        {
          said: "wait~|pending|blocked|stuck on|for me|my [to] [review|approval|attention], need~|await~|require~|request~ me|my [review|approval|attention|eyes], assigned to me [for review], i [still] need|have to review, i owe [a review [on]], for me to review, requested from me, i am [a] [requested] reviewer [on], my ?([pending|open|outstanding] [code] review)",
        },
      ],
    },
    state: {
      type: "text",
      paths: ["review_state"],
      called: "review state|status, status",
      cues: [
        { said: "[with|have|has] changes requested, requested changes, need~ changes", value: "changes_requested" },
        {
          said: "unapproved, [still] need~|await~|lack~|miss~ [an] approval, wait~ for|on [an] approval",
          value: "approved",
          not: true,
        },
        { said: `approved [${PULL} [that are] [still] waiting], ready to merge`, value: "approved" },
        {
          said: "unreviewed, ([with|has|have] [had] no, without [a|any]) review, nobody has reviewed, not [yet] [been] reviewed",
          value: "waiting",
        },
      ],
    },
    draft: { type: "flag", cues: [{ said: `draft [${PULL} [that are] [still] waiting]` }] },
    bot: { type: "flag", paths: ["automated"], cues: [{ said: "[from|by] bot|dependabot|renovate" }] },
    reviewers: {
      type: "who",
      many: true,
      paths: ["requested_reviewers"],
      namePath: "requested_reviewers",
      contactPath: "reviewers_in_slack",
      addressPath: "reviewers_address",
      called: "[requested] reviewer",
      cues: [
        { said: "assigned to _" },
        { said: "([with|has|have] no, without [a|any]) reviewer [assigned|requested] [yet]", op: "empty", first: true },
      ],
    },
    awaited_reviewer: {
      type: "who",
      many: true,
      paths: ["awaited_reviewers", "awaited_teams"],
      cues: [
        { said: "wait~ on|for _ [review]" },
        { said: "wait~ on|for [a] review from|by [the] _ [team]", first: true },
      ],
    },
    author: {
      ...AUTHOR,
      paths: ["person"],
      cues: [
        { said: "[opened|authored|created|written] by|from _" },
        { said: "by|from _", type: "word" },
        { said: "_ [own] ?([open] pr|pull)", type: "antecedent" },
        { said: "&<person> _ s ?([open] pr|pull)" },
        {
          said: "[one|any of] my [own] &([<repository>] (prs, pull requests, open|pending|waiting pr|pull)), i opened",
          value: "me",
        },
      ],
    },
    assignee: { ...ASSIGNEE, cues: [] },
    label: LABEL,
    waiting: {
      type: "flag",
      paths: ["awaits_review"],
      cues: [
        {
          said: "need~|await~|pending [a] [code] review|reviewing, wait~|ready|up for|on [a] [code] review, need~|wait~|ready|yet to be reviewed",
        },
        // Or the age would take the word: "waiting over 2 days".
        { said: "waiting &([for] (over, more|longer than, at least, <number>))", type: "days", first: true },
        {
          said: "[still] waiting|pending [(for|on [a] reviewer|feedback)], need~ [a] reviewer, in|under|to review, [code] review queue|backlog|request, code review, reviews",
          last: true,
        },
      ],
    },
    age: {
      type: "days",
      paths: ["age_days"],
      called: "age",
      cues: [
        { said: "stale", op: "gte", value: 3, note: "I take “stale” to mean open for 3 days or more." },
        { said: "[for] &<number> _, for|after|in &(a|an) _, after _", op: "gte", last: true },
      ],
    },
    approved_days: {
      type: "days",
      cues: [
        { said: `?(${APPROVED}) [for] (over, more|longer than) _ [ago]`, type: "days", op: "gt", first: true },
        {
          said: `?(${APPROVED}) [for|after] [at least] &(<number>|a|an|one|two|three|four|five) _ [ago]`,
          type: "days",
          op: "gte",
          first: true,
        },
      ],
    },
    title: { type: "text", called: "title|name", isDefault: true },
    text: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

export const REPOSITORY_CHANGE: ItemKind = {
  noun: "change",
  plural: "changes",
  said: "github [activity|change], ?<repository>, activity|progress|work, standup|stand-up",
  hints: "github, <repository>",
  line: "{{title}}: {{text}}, by {{person}}\n{{link}}",
  listed: ["text", "person"],
  fields: {
    change: {
      type: "text",
      cues: [
        { said: "merge~|ship~|land~", value: "merged" },
        { said: "opened|opens|created|raised|submitted, new ?(pr|pull|issue)", value: "opened" },
        { said: "close~|resolved|fixed", value: "closed" },
      ],
    },
    kind: {
      type: "text",
      cues: [
        { said: PULL, value: "pull request" },
        { said: "issue", value: "issue" },
      ],
    },
    merger: {
      type: "who",
      paths: ["merged_by"],
      namePath: "merged_by",
      cues: [
        { said: "?merged by me", value: "me", first: true },
        { said: "?merged by _", first: true },
        { said: "?merged by _", type: "word", first: true },
      ],
    },
    person: {
      ...AUTHOR,
      paths: ["person"],
      cues: [
        { said: "by _" },
        { said: "by _", type: "word" },
        { said: "_ [has] ?(merge~|ship~|open~|close~|did)" },
        { said: "i ?(merged|shipped|opened|closed), by me", value: "me" },
      ],
    },
    title: { type: "text", called: "title|name", isDefault: true },
    text: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

const OF_BOTH: Record<string, Field> = {
  label: LABEL,
  actor: {
    type: "who",
    paths: ["actor"],
    namePath: "actor",
    calledInList: "who merged|closed|reopened|did it",
    cues: actorCues("merge~|close~|reopen~"),
  },
  assignee: ASSIGNEE,
  unassigned: UNASSIGNED,
  author: {
    ...AUTHOR,
    called: "author|reporter|creator|person, (who|whoever, person who) opened|filed|reported|created|raised [it]",
    cues: [
      { said: "[opened|authored|created|written|filed|reported] by|from _" },
      { said: "by|from _", type: "word" },
      { said: "_ ?(open~|file~|create~)" },
      { said: `&<person> _ s ?(${PULL})` },
      {
        said: `[one|any of] my [own] &([<repository>] ${PULL}), of mine, i opened|open|filed|created|reported, [opened|filed|created] by me`,
        value: "me",
      },
    ],
  },
  bot: { type: "flag", paths: ["automated"], cues: [{ said: "[from|by] bot|dependabot|renovate" }] },
  title: { type: "text", called: "title|name" },
  content: CONTENT,
  description: { type: "text", called: "description|body" },
  repository: { type: "text", called: "repo|repository [name]" },
  number: { type: "number", called: "number" },
  text: { type: "text" },
  link: { type: "text", paths: ["url"], called: "link|url" },
};

export const ISSUE: ItemKind = {
  noun: "issue",
  plural: "issues",
  said: "github issue, issue ... ?(github|<repository>), ?<repository> ... issue, ?bug ... ?(github|<repository>)",
  hints: "github issue, issue ... github|<repository>, <repository> ... issue",
  line: "{{title}} ({{text}})\n{{link}}",
  them: "author",
  fields: {
    ...OF_BOTH,
    assignee: { ...ASSIGNEE, cues: [...ASSIGNED_TO, { said: "my ?([open] [github] issue)", value: "me" }] },
    age: { type: "days", paths: ["age_days"], called: "age" },
    idle: IDLE,
  },
};

/** An event knows less of a pull request than the review queue does. */
export const CHANGED_PULL: ItemKind = {
  noun: "pull request",
  plural: "pull requests",
  said: `[github] ${PULL}, ?(review|reviewer) ... ?(github|<repository>)`,
  hints: PULL,
  line: "{{title}} ({{text}})\n{{link}}",
  them: "author",
  fields: {
    ...OF_BOTH,
    date: HAPPENED,
    base: {
      type: "text",
      called: "base|target branch",
      cues: [
        { said: "into|to|against|targeting [the] _ branch, into|to|against|targeting [the] branch _", type: "word" },
        { said: "into|to|on|against|targeting [the] &(main|master|develop|trunk|production|staging) _", type: "word" },
      ],
    },
    reviewers: {
      ...(PULL_REQUEST.fields.reviewers as Field),
      cues: [
        { said: "?(request~|asked) from|of _" },
        {
          said: "?(approved|reviewed, change [$be] requested) by _, _ ?(approves|reviews, request~ change)",
          first: true,
        },
        { said: "i ?(approve|review, request change), ?(approved|reviewed) by me", value: "me", first: true },
        {
          said: "my ?review, i &($be asked|added|requested), ?(ask~) me, ?(request~) from|of me",
          value: "me",
          first: true,
        },
      ],
    },
    draft: { type: "flag", cues: [{ said: "!of|leave|leaves draft" }, { said: "non-draft", not: true }] },
  },
};

export const GITHUB_LIMITS: Limit[] = [
  ...[CHANGED_PULL, ISSUE].map(labelRemoval),
  ...[CHANGED_PULL, ISSUE].map((about) => ({
    said: "or|and [is|gets] updated|changed|edited",
    why: "I can't see edits in GitHub. I can see when something is opened, labelled, assigned, reviewed, merged or closed.",
    about,
  })),
  {
    said: "wait~|blocked|stuck|pending on|for|by [the|a|their] ci|ci/cd|check|build|test|pipeline|deploy|deployment, wait~|blocked|stuck|pending on|for|by github actions",
    why: "A list of pull requests shows their reviews, but not their checks. I can tell you whenever a check fails.",
    about: PULL_REQUEST,
  },
  {
    said: "wait~ on|for &<name> !(... review~|approve~|approval)",
    why: "That name could be a reviewer or a label, and I can't see the checks of a listed pull request.",
    instead: { "Go by the reviewer": "waiting for a review from", "Go by the label": "labelled" },
    about: PULL_REQUEST,
  },
  {
    said: "commit~|push~|star~|fork~ ... github|<repository>, github|<repository> ... commit~",
    why: "In GitHub I can see pull requests, issues, comments, failed checks and releases, but not commits, stars or forks.",
  },
  {
    said: `^ merge|close|assign|approve|rebase ... ${PULL}`,
    why: "In GitHub I can only open issues and add comments.",
  },
];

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
