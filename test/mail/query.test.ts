import { expect, test } from "vitest";
import { matcherFor } from "../../src/mail/search/matching.js";
import { parseQuery, wantedTerms } from "../../src/mail/search/query.js";
import { describeMail } from "../../src/mail/search/query-words.js";

test("OR binds tighter than a space, and an operator reaches into its brackets", () => {
  expect(parseQuery("in:inbox from:(ann OR bob) -is:read").conditions).toMatchObject([
    { kind: "folder", folder: "inbox" },
    { kind: "any", of: ["ann", "bob"].map((value) => ({ kind: "from", value })) },
    { kind: "not", of: { kind: "mark", mark: "read" } },
  ]);
});

test("what a search rules out or quotes is not what it asks for", () => {
  const terms = wantedTerms(parseQuery('-(label:a OR in:sent) "see label:b" label:c'));
  expect(terms.map(({ kind, value }) => `${kind} ${value}`)).toEqual(["words see label:b", "label c"]);
});

test.each(["larger:5M", "rfc822msgid:a@b", "category:social", "AROUND"])(
  "%s is refused where no server reads it",
  (term) => {
    const searcher = { title: "The mail folder", now: 0, ownAddress: null };
    expect(() => matcherFor(parseQuery(`in:inbox OR ${term}`), searcher)).toThrow(`does not know “${term}”`);
  },
);

test.each([
  ["“quarterly plan” from:a | from:b", "mail mentioning “quarterly plan”, from a or from b"],
  ["{from:a (from:b has:attachment)}", "mail from a or both from b and with an attachment"],
  ["-(from:a is:unread)", "mail not both from a and marked unread"],
  ["subject:re:plan category:social is:important", "important mail with “re:plan” in the subject in the social tab"],
  ["(from:a", "mail matching “(from:a”"],
])("the search %s reads as words", (query, words) => {
  expect(describeMail(query)).toBe(words);
});
