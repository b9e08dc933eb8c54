import {
  AGE,
  IDLE,
  IS_MINE,
  LABEL,
  TRACKER_PARAPHRASES,
  WITHOUT_CHANGE,
} from "../../../workflow/catalog/ticket-fields.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { ASSIGNEE, AUTHOR, BOT, NAMED_BOTS, PULL } from "./shared.js";

const APPROVED = `approved [${PULL}] [in <repository>] [but|and|that|yet] [is|are|has|have] [still] [not [yet] [been] merged, [been] unmerged|waiting|sitting]`;

const STANDING = "open|draft|old|stale|approved|unmerged|unreviewed|failing";

const CHECKS = "(ci [check|build|run], check|build|test|pipeline)";

export const PULL_REQUEST: ItemKind = {
  noun: "pull request",
  plural: "pull requests",
  said: `[github] ${PULL}, code review, review queue|backlog|request, reviews`,
  hints: "github, <repository>",
  line: "{{title}} ({{text}})\n{{link}}",
  datedAt: "received_at",
  paraphrases: {
    ...TRACKER_PARAPHRASES,
    "has|have waited &(over|more|longer)": "have been waiting",
    "?(waiting over|more|longer [than] <word>|<number> $unit) for [a] review": "",
    [`?(reviewer ... ${PULL}) [that] they [still] (are holding up, owe a review on, have not [yet] reviewed)`]: "",
    "reviews [that] i have been asked for": "PRs waiting for my review",
    "[that|which] (nobody, no one) [has] merged [yet]": "that are not merged",
    "(nobody, no one) [has] review~ _ &(within|in|after|for <number>|<word> $unit)": "{1} has no review",
  },
  fields: {
    mine: {
      type: "flag",
      paths: ["needs_me"],
      cues: [
        {
          said: "wait~|pending|blocked|stuck on|for me|my [to] [review|approval|attention], need~|await~|require~|request~ me|my [review|approval|attention|eyes], assigned to me [for review], i [still] need|have to review, i [still] owe [a review [on]], for me to review, requested from me, i am [a] [requested] reviewer [on], i have [any] ?([pending|open|outstanding] reviews), (i am, am i) (holding up, blocking), i have (not [yet] reviewed, yet to review) [yet], my ?([<repository>] [pending|open|outstanding] [<repository>] [code] review)",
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
          said: "unapproved, [still] need~|await~|lack~|miss~ [an] approval, wait~ for|on [an] approval, ([with|has|have] no, without [an|any]) approval",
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
    bot: BOT,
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
        ...NAMED_BOTS,
        { said: "_ [own] ?([open] pr|pull)", type: "antecedent" },
        { said: "&<person> _ s ?([open] pr|pull)" },
        {
          said: `[one|any of] my [own] &([<repository>] ([${STANDING}] [${STANDING}] [${STANDING}] (prs, pull requests), open|pending|waiting|draft pr|pull)), i opened, of mine, ${IS_MINE}`,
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
      ...AGE,
      cues: [
        ...(AGE.cues ?? []),
        { said: "stale", op: "gte", value: 3, note: "I take “stale” to mean open for 3 days or more." },
        { said: "[for] &<number> _, for|after|in &(a|an) _", type: "span", op: "gte", last: true },
      ],
    },
    waited: {
      type: "number",
      paths: ["waiting_days"],
      hoursAt: "waiting_hours",
      timeOf: {
        tests: [
          { field: "waiting" },
          { field: "mine" },
          { field: "awaited_reviewer" },
          { field: "state", value: "waiting" },
        ],
        unless: "open|opened|old|older|age|ago|newer|younger|stale",
      },
    },
    failing: {
      type: "flag",
      paths: ["checks_failing"],
      cues: [
        {
          said: `[with|has|have] [a|any] failing|failed|broken|red ${CHECKS}, whose|with|where [the] ${CHECKS} [$be|has|have] [still] fail~|red|broken, failing ?(${PULL}), that|which $be failing [their|its] [${CHECKS}]`,
          first: true,
        },
      ],
    },
    idle: { ...IDLE, cues: [WITHOUT_CHANGE] },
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
