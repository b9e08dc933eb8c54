import { HAPPENED } from "../../../workflow/catalog/ticket-fields.js";
import type { Field, ItemKind } from "../../../workflow/catalog/wording.js";
import { PULL_REQUEST } from "./open-pull.js";
import { OF_BOTH, PULL } from "./shared.js";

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
