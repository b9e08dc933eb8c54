import { asText, type JsonObject } from "../../common/json.js";
import type { FieldTest } from "../../workflow/catalog/wording.js";
import { MAIL } from "../wording/mail-kind.js";

export function term(operator: string, value: string): string {
  const plain = value.replace(/["“”]/g, "").trim();
  return /^[\w@.+-]+$/.test(plain) ? `${operator}:${plain}` : `${operator}:"${plain}"`;
}

/** A search for a domain would also find it in a display name, so a domain is left to a test on the address. */
export function isSearchedSender({ field, op, value }: FieldTest): boolean {
  return field === "sender" && op === "is" && /^[^<@][^.]*$|.@/.test(asText(value));
}

function termFor(test: FieldTest): string | undefined {
  const { field, op, value } = test;
  if (isSearchedSender(test)) return term("from", asText(value));
  if (field === "label") return term("label", asText(value));
  if (field === "age") {
    const length = Number.isInteger(value) ? `${value}d` : `${Math.ceil(Number((Number(value) * 24).toFixed(6)))}h`;
    return `${op.startsWith("g") ? "older" : "newer"}_than:${length}`;
  }
  return MAIL.fields[field]?.paths?.length === 0 ? `is:${field}` : undefined;
}

/** `query`, narrowed to mail that passes any of these tests, or none of them. */
export function narrowedQuery(tests: FieldTest[], negated: boolean, { query }: JsonObject): string | undefined {
  const terms = tests.map(termFor);
  if (terms.includes(undefined)) return undefined;
  return [asText(query), negated ? terms.map((each) => `-${each}`).join(" ") : terms.join(" OR ")].join(" ").trim();
}
