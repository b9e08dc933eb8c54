/** How people speak of what every tracker's items have. */

import type { Cue, Field, ItemKind, Limit, Paraphrases } from "./wording.js";

/** The object of a verb: "an acme/web issue", "any ticket in OPS". */
export const ONE_ITEM = "$a .. (ticket|issue|pr|bug, pull request) [in|on <repository>|<team>|linear|github]";

export const LABEL: Field = {
  type: "text",
  many: true,
  paths: ["labels"],
  called: "label",
  cues: [
    // This one ends in the word for the item itself.
    {
      said: "(labelled|tagged [as|with], ($be given, with|get~) the label) good first issue, get~ the good first issue label",
      value: "good first issue",
      first: true,
    },
    {
      said: "labelled|tagged [as|with] _, ?(get~|given|with|has) the &(blocked|triage|backlog|review|urgent label) _ label",
      first: true,
    },
    { said: `?(label~|tag~ ${ONE_ITEM}) [as|with] _`, first: true },
    { said: "[$holds|get~] [the|a] _ label|tag" },
    { said: "(($be given, with|get~) the label|tag, gets label|tag) _", first: true },
    {
      said: "unlabelled|unlabeled|untagged, ([with|has|have] no, without [a|any]) label|tag &($, yet|in|on|and|or|<comma>)",
      op: "empty",
      first: true,
    },
    { said: "good first &issue", value: "good first issue" },
    { said: "help wanted, help-wanted", value: "help wanted" },
    { said: "bug [report]", value: "bug", last: true, note: "I take a bug to be whatever has the label “bug”." },
  ],
};

const NOBODY = "(nobody|noone|no-one, no one)";

export const UNASSIGNED: Field = {
  type: "flag",
  cues: [
    {
      said: `unassigned|unowned|unclaimed|ownerless, [with|have|has] no assignee|owner, (without|lack~|miss~|need~) [an] assignee|owner, [with] ${NOBODY} [$be|has] [been] (assigned [to], own~|claimed|taken, picked up) [it|them] [yet], assigned to ${NOBODY}, not [yet] [been] assigned [to anyone|anybody] &($, yet|in|and|or|<comma>)`,
      first: true,
    },
  ],
};

/** Words that name no field are looked for in both. */
export const CONTENT: Field = { type: "text", paths: ["title", "description"], isDefault: true };

export const TITLE: Field = {
  type: "text",
  called: "title|name",
  cues: [{ said: "titled|called|named [with] &<quote> _", op: "contains", first: true }],
};

export const DESCRIPTION: Field = {
  type: "text",
  called: "description|body",
  cues: [{ said: "([with|has|have] no, without [a|any], miss~|lack~ a) description|body", op: "empty", first: true }],
};

/** Who did what an event tells of, where `verbs` say what. That need not be the author or the assignee. */
export function actorCues(verbs: string): Cue[] {
  return [
    { said: `?(${verbs}) by _, &<person> _ ?([has] (${verbs}) $a)`, first: true },
    { said: `?(${verbs}) by me, i ?((${verbs}) $a)`, value: "me", first: true },
    { said: "$someone (else, (other than, but|except|besides) me|myself)", value: "me", not: true, first: true },
  ];
}

/** When an event took place. */
export const HAPPENED: Field = { type: "date", paths: ["happened_at"], called: "date|time|timestamp" };

const A_LENGTH = "&(<number>|a|an|half|one|two|three|four|five|six|seven|ten) _";

export const AGE: Field = {
  type: "days",
  paths: ["age_days"],
  hoursAt: "age_hours",
  called: "age",
  cues: [
    {
      said: `after [over, more than, at least] _, ?(open|old|waiting) [for] ${A_LENGTH}`,
      type: "span",
      op: "gte",
      last: true,
    },
    { said: "?(open|waiting|sitting) since yesterday", op: "gte", value: 1, first: true },
    // Only what has not happened within some time is that old.
    { said: `?((not|no|nobody|without) .. <word>) within|in|for ${A_LENGTH}`, type: "span", op: "gte", last: true },
  ],
};

const TOUCHED = "updated|touched|changed|moved|(worked on)|(looked at)";
const UNTOUCHED = `untouched|idle|inactive|quiet|stale|silent|dormant|unchanged, [have|has] not [been] ${TOUCHED}, ${NOBODY} [has] ${TOUCHED} [it|them], ([with|have|has] [had|seen] no, (without, [has|have] not had|seen) [any|an]) update|activity|movement|progress|change`;

export const WITHOUT_CHANGE: Cue = {
  said: `[has|have] [been|gone|sat] (${UNTOUCHED}) [for|in|within|after] [over, more than, at least, the last|past] _ [or more|longer]`,
  type: "span",
  op: "gte",
  first: true,
};

export const IDLE: Field = {
  type: "number",
  paths: ["idle_days"],
  hoursAt: "idle_hours",
  cues: [
    WITHOUT_CHANGE,
    { said: "stale", op: "gte", value: 14, note: "I take “stale” to mean unchanged for 14 days or more." },
  ],
};

export const IS_MINE = "([that|which] is|are, thats) mine";

const MODIFIER = "<word> !($a|of|about|for|from|in|on|to|with|by|when|if|which|whose|is|are|has|have|me)";
/** What can stand between "my" and its noun, as in "my open high priority Linear tickets". */
export const MODIFIERS = `([<word>] [<word>], ${`${MODIFIER} [`.repeat(7)}${MODIFIER}${"]".repeat(7)})`;

export const ASSIGNED_TO: Cue[] = [
  { said: "assigned|reassigned to me|myself, ?(assign) me, i [am|get] assigned|given", value: "me", first: true },
  { said: "assigned|reassigned to _" },
  { said: "assigned|reassigned to _", type: "word" },
  {
    said: "&<person> _ (has &($, in|on|open|left|due), own~, is assigned [to], is working on), owned by _, &<person> _ s ?([open|urgent|overdue] [linear|github|<team>] ticket|issue|bug)",
  },
  { said: "_ ?([<word>] [<word>] ticket|issue|bug), assigned to _", type: "antecedent" },
  { said: "i (have &(in|on|open|left|due), own, am working on), [on] my plate", value: "me" },
  { said: `?(ticket|issue|bug [in|on <repository>|<team>]) ${IS_MINE}`, value: "me" },
];

const CLOSED = "closed|resolved|fixed|solved|done|finished|completed|(dealt with)|(sorted [out])";
const OPENED = "opened|created|filed|raised|logged|reported|submitted";

/** Two counts are not one sum. */
export const CHANGE_PARAPHRASES: Paraphrases = {
  [`?(how many ...) &(${OPENED}) _one [<comma>] and|versus|vs [how many] [were|got] &(${CLOSED}|merged) _one`]:
    "{1} or {2} per change",
};

/** After the recipient, these would be read as another order or as the message. */
export const LATE_EXCEPTIONS: Paraphrases = {
  "?(me|<person>|<channel> ...) <comma> [but] (skip~|ignore~|exclude~, leave~ out, not for) &([the|any] draft|bot|dependabot|renovate)":
    ", except",
};

export const TRACKER_PARAPHRASES: Paraphrases = {
  [`[still] is|are|has|have [still] not [yet] [been] ${CLOSED} &(within|after|in|for <number>|<word> $unit)`]:
    "is not yet done",
  [`[that|which] [was|were] ${OPENED} (over, more than, at least) _ ago [and|but] [is|are] [still open]`]:
    "older than {1}",
  "[that|which] [has|have been] outstanding|unresolved &([for] at least)": "open",
  "give _ a [gentle|quick|little|friendly] prod|nudge|poke|ping|shout|kick": "nudge {1}",
  "?(nudge|ping|chase|prod|poke|nag|remind [the|each] assignee|owner|reviewer|author) on|for|over": "of",
  "i (get|receive, $be given|handed) a [new] &(<team>|linear) _one ticket|issue": "a {1} ticket is assigned to me",
  "i (get|receive, $be given|handed) a [new] &(ticket|issue) _one": "a {1} is assigned to me",
  "?(remind|nudge|ping|chase) everyone|everybody|people of|about &(their .. ticket|issue)": "the assignees about",
  "who has|have the most|fewest _ &(<stop>|<comma>|$)": "how many {1} per assignee",
  "top &(<number>|three|five|ten oldest)": "",
  "?(the|its) new &(assignee|owner|reviewer)": "",
  "?(ask the|its|their|each assignee|owner|author) about it|them": "for an update",
  "?(ask the|its|their|each assignee|owner|author for a|an|their <word>) on": "about",
  "?(should|must) (show up, appear) in &<channel>": "go to",
  "upon|on creation": "when they are created",
  ...LATE_EXCEPTIONS,
};

export function labelRemoval(about: ItemKind): Limit {
  return {
    said: "label|tag .. removed|dropped, remove~|lose~ .. label|tag",
    why: "I can see when a label is added, but not when one is taken off.",
    about,
  };
}
