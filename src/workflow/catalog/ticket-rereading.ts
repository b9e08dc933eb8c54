import { asText, type JsonObject } from "../../common/json.js";
import { quote } from "../../common/words.js";
import type { Item } from "../item.js";
import type { Look, Rereading } from "./rereading.js";

export interface Tracker<Service> {
  fields: string[];
  /** Undefined once it has been deleted. */
  find(item: Item, service: Service, look: Look): Promise<Item | undefined>;
  isOpen(item: Item): boolean;
}

function hasLabel({ labels }: Item, name: string): boolean {
  return [labels].flat().some((label) => asText(label).toLowerCase() === name.toLowerCase());
}

/** For a tracker's events, which may name a label, or with `onlyOpen` for its list of what is open. */
export function ticketRereading<Service>(
  { fields, find, isOpen }: Tracker<Service>,
  onlyOpen = false,
): Rereading<Service> {
  return {
    fields,
    narrows: ({ label }: JsonObject) => onlyOpen || Boolean(label),
    async read(earlier, params, service, look) {
      const item = await find(earlier, service, look);
      if (!item) return { unmet: ["it has been deleted"] };
      const label = asText(params.label);
      const unmet = [
        ...(onlyOpen && !isOpen(item) ? ["it is no longer open"] : []),
        ...(label && !hasLabel(item, label) ? [`it is no longer labelled ${quote(label)}`] : []),
      ];
      return { item, unmet };
    },
  };
}
