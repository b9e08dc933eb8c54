/** "Passports sheet. Six months before Expiry, tell me": the notice that is wanted may stand far from its sheet. */

import { isAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { readerOf } from "../../../../language/values/index.js";
import { allNodes, allOf, type Node, nodesOf, partsOf, type Test } from "../../../tree.js";
import { DATED, nameEnds, nameOf } from "../../items/open-fields.js";
import type { PhraseReader } from "../phrase.js";

export const readNotice: PhraseReader = (tokens, { text, lexicon }) => {
  if (!says(tokens, "sheet|spreadsheet|<spreadsheet>")) return undefined;
  const scan = new Scan(tokens);
  const days = readerOf("days", text);
  const lead = scan.find(
    "_ (before, ahead of, prior to) [the|its|their|any|each|every|a|an] (<owner>, &<name>|<quote>)",
    days,
  );
  const [end] = lead ? nameEnds(scan, lead.end, says(lead.tokens, "<owner> $") ? "date|sheet" : "<word>") : [];
  if (lead && end) {
    const spans = tokens.slice(lead.start, end + Number(isAt(tokens, end, "date|column")));
    const [ahead = 0] = lead.values;
    return {
      spans,
      complete([chore, another]) {
        const rows = lexicon.sources.find(({ role, gives }) => role === "read" && gives.openAt && gives.anyNoun);
        if (!chore || another || !rows || chore.when.kind !== "event") return false;
        const { params, source } = chore.when;
        // With the notice left out, the rest asks to hear of any change to the sheet.
        const isBare = allNodes(chore.steps).every((node) => node.kind === "do" && !node.show);
        if (!isBare || !params.spreadsheet || lexicon.source(source)?.gives.openAt) return false;
        if (says(tokens, "change~|edit~|update~")) return false;
        // In "before anyone's permit expires", the verb only hints at the column.
        const hint = end - lead.end > 1 && isAt(tokens, end - 1, DATED) && !isAt(tokens, end - 1, "<name>|end|start");
        const field = nameOf(tokens.slice(hint ? end - 1 : lead.end, end), text);
        const test = { field, open: true, op: "days", ...(hint && { guessed: true as const }) } as const;
        const read: Node = { kind: "read", source: rows.name, params, spans: chore.when.spans };
        chore.steps = [
          read,
          { kind: "where", test: { ...test, value: [ahead, ahead] }, steps: chore.steps, otherwise: [], spans },
        ];
        chore.when = { kind: "schedule", text: "", spans: [] };
        return true;
      },
    };
  }
  const notice = scan.find(
    "_ [of] (notice|warning|beforehand, in advance), (_, the day) before [each [one]] &(<comma>|<stop>|at, $)",
    days,
  );
  return (
    notice && {
      spans: notice.tokens,
      complete(chores) {
        const reads = chores
          .flatMap(({ steps }) => nodesOf(steps, "read"))
          .filter(({ source, params }) => lexicon.source(source)?.inputs?.days_ahead && !params.days_ahead);
        for (const read of reads) {
          read.params.days_ahead = notice.values[0] ?? 1;
          read.spans.push(...notice.tokens);
        }
        return reads.length > 0;
      },
    }
  );
};

/** "30 and 7 days before": the rest is read with the last notice alone, and the earlier ones are added to its test. */
export const readEarlierNotice: PhraseReader = (tokens, { text }) => {
  const days = readerOf("days", text);
  const last = new Scan(tokens).find(
    "(and|<comma>) [and] [then] [again] _ &(before|beforehand, ahead of, prior to)",
    days,
  );
  if (!last) return undefined;
  const end = last.start - Number(isAt(tokens, last.start - 1, "before"));
  const whole = days(tokens, end - 2).find((read) => read.end === end);
  const [later] = last.values.map(Number);
  // A bare number has the unit of the notice that follows it.
  const unit = Number(later) / Number(last.tokens.find(({ kind }) => kind === "number")?.value);
  const ahead = whole ? Number(whole.value) : Number(tokens[end - 1]?.value) * unit;
  if (!Number.isInteger(ahead)) return undefined;
  const joining = last.tokens.filter((token) => isAt([token], 0, "and|then|again|<comma>"));
  const spans = [...tokens.slice(end - (whole ? 2 : 1), last.start), ...joining];
  return {
    spans,
    complete(chores) {
      const isLater = (test: Test): boolean =>
        "op" in test && test.op === "days" && String(test.value) === `${later},${later}`;
      const where = chores
        .flatMap(({ steps }) => nodesOf(steps, "where"))
        .find(({ test }) => partsOf(test).some(isLater));
      if (!where) return false;
      const parts = partsOf(where.test).map((test) =>
        isLater(test) ? { any: [{ ...test, value: [ahead, ahead] } as Test, test] } : test,
      );
      where.test = allOf(...parts) ?? where.test;
      where.spans.push(...spans);
      return true;
    },
  };
};
