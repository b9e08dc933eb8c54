import { HAPPENED, TRACKER_PARAPHRASES } from "../../../workflow/catalog/ticket-fields.js";
import type { Field, ItemKind } from "../../../workflow/catalog/wording.js";
import { PULL_REQUEST } from "./open-pull.js";
import { BASE, OF_BOTH, PULL } from "./shared.js";

const ASKER = "($someone, a|any colleague|teammate|coworker|developer|dev|engineer)";

function wantsReviewOf(who: string): string {
  return `ask~|ping~|tag~ ${who} for a [code] review, ask~|want~|need~ ${who} to (review|approve|check, look at|over), add~|assign~|tag~|request~|put~|pick~ ${who} [down] as [a|the] reviewer, make~ ${who} a|the reviewer`;
}

/** An event knows less of a pull request than the review queue does. */
export const CHANGED_PULL: ItemKind = {
  noun: "pull request",
  plural: "pull requests",
  said: `[github] ${PULL}, ?(review|reviewer) ... ?(github|<repository>)`,
  hints: `${PULL}, my [code] review is requested, ${ASKER} (ask~ me for a [code] review, request~ my review, add~ me as [a] reviewer) &($, <comma>|<stop>)`,
  line: "{{title}} ({{text}})\n{{link}}",
  them: "author",
  paraphrases: {
    "?(a|any pr) opens": "is opened",
    ...TRACKER_PARAPHRASES,
    [`${ASKER} (${wantsReviewOf("me")}, (want~|need~, ask~ for) my [code] review|approval|eyes) [on|of]`]:
      "my review is requested on",
    [`${ASKER} (${wantsReviewOf("&<person> _one")}) [on|of]`]: "a review is requested from {1} on",
    "?(about|on|of|for) [any|all|every|each|new] merge &(to|into|in|on)": "each PR when it is merged",
    [`^ ${PULL} &(to|in|on|from|against ... should|must be announced|posted|shared)`]: "new PRs",
    "i get|receive|have a [new] [code] review request [on|for]": "my review is requested on",
  },
  fields: {
    ...OF_BOTH,
    date: HAPPENED,
    base: BASE,
    reviewers: {
      ...(PULL_REQUEST.fields.reviewers as Field),
      cues: [
        { said: "?(request~|asked) from|of _", first: true },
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
