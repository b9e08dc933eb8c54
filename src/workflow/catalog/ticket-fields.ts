/** How people speak of what every tracker's items have. */

import type { Cue, Field, ItemKind, Limit } from "./wording.js";

export const LABEL: Field = {
  type: "text",
  many: true,
  paths: ["labels"],
  called: "label",
  cues: [
    // This one ends in the word for the item itself.
    { said: "labelled|tagged [as|with] good first issue", value: "good first issue", first: true },
    { said: "labelled|tagged [as|with] _", first: true },
    { said: "[$holds|get~] [the|a] _ label|tag" },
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

/** Who did what an event tells of, where `verbs` say what. That need not be the author or the assignee. */
export function actorCues(verbs: string): Cue[] {
  return [
    { said: `?(${verbs}) by _, &<person> _ ?([has] (${verbs}) $a)`, first: true },
    { said: `?(${verbs}) by me, i ?((${verbs}) $a)`, value: "me", first: true },
  ];
}

/** When an event took place. */
export const HAPPENED: Field = { type: "date", paths: ["happened_at"], called: "date|time|timestamp" };

export const IDLE: Field = {
  type: "number",
  paths: ["idle_days"],
  cues: [
    {
      said: "(untouched|idle|inactive|quiet|stale, [have|has] not [been] updated|touched|changed|moved, ([with|have|has] [had] no, without [any|an]) update|activity|movement) for|in [over, more than, the last|past] _",
      type: "days",
      op: "gte",
      first: true,
    },
    { said: "stale", op: "gte", value: 14, note: "I take “stale” to mean unchanged for 14 days or more." },
  ],
};

export const ASSIGNED_TO: Cue[] = [
  { said: "assigned|reassigned to me|myself, ?(assign) me, i [am|get] assigned", value: "me", first: true },
  { said: "assigned|reassigned to _" },
  { said: "assigned|reassigned to _", type: "word" },
  {
    said: "&<person> _ (has &($, in|on|open|left|due), own~, is assigned [to], is working on), owned by _, &<person> _ s ?([open|urgent|overdue] [linear|github|<team>] ticket|issue|bug)",
  },
  { said: "_ ?([<word>] [<word>] ticket|issue|bug), assigned to _", type: "antecedent" },
  { said: "i (have &(in|on|open|left|due), own, am working on), [on] my plate", value: "me" },
];

export function labelRemoval(about: ItemKind): Limit {
  return {
    said: "label|tag .. removed|dropped, remove~|lose~ .. label|tag",
    why: "I can see when a label is added, but not when one is taken off.",
    about,
  };
}
