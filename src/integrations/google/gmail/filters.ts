import type { gmail_v1 } from "googleapis/build/src/apis/gmail/index.js";

type Filter = gmail_v1.Schema$Filter;

/** A filter that only keeps mail out of spam, or picks its tab, leaves the rest to its owner. */
function handlesMail({ action }: Filter): boolean {
  return (
    Boolean(action?.forward) ||
    (action?.addLabelIds ?? []).some((id) => !id.startsWith("CATEGORY_")) ||
    (action?.removeLabelIds ?? []).some((id) => id === "INBOX" || id === "UNREAD")
  );
}

function searchOf({ criteria = {} }: Filter): string {
  const { from, to, subject, query, negatedQuery, hasAttachment, size, sizeComparison } = criteria;
  return [
    from && `from:(${from})`,
    to && `to:(${to})`,
    subject && `subject:(${subject})`,
    query && `(${query})`,
    negatedQuery && `-{${negatedQuery}}`,
    hasAttachment && "has:attachment",
    size && `${sizeComparison === "smaller" ? "smaller" : "larger"}:${size}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The searches that find what these filters act on. */
export function searchesOf(filters: Filter[]): string[] {
  return [...new Set(filters.filter(handlesMail).map(searchOf).filter(Boolean))];
}
