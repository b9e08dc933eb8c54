import type { Item } from "../../workflow/item.js";
import type { Mailbox } from "../mailbox.js";

/** Marks mail from an outsider whom the owner has written to, if the workflow needs to know. */
export async function withCorrespondent(
  item: Item,
  mailbox: Mailbox,
  { needsCorrespondents, signal }: { needsCorrespondents?: boolean; signal: AbortSignal },
): Promise<Item> {
  if (!needsCorrespondents || !item.sender || item.from_colleague === true || item.forged === true) return item;
  return (await mailbox.hasWrittenTo(item.sender, signal)) ? { ...item, from_correspondent: true } : item;
}
