import type { JsonObject } from "../../common/json.js";
import type { Item } from "../item.js";

export type Look = { now: number; signal: AbortSignal };

export interface SecondLook<Owner = unknown> extends Look {
  owner: Owner;
  found(input: string): { id: string; label: string };
  /** All that was read along with the item, if a read gave it. */
  listed: Item[] | undefined;
  /** Reads once for all the items whose waits end together. */
  shared<Value>(name: string, read: () => Promise<Value>): Promise<Value>;
}

export interface Standing {
  /** The item as it is now, of which the `fields` are taken. */
  item?: Item;
  /** Each way in which it falls short of the params, as a clause: "it is no longer unread". */
  unmet: string[];
}

interface RereadingTraits {
  /** The fields of an item that can change while it waits. */
  fields: string[];
  /** The lists in an event whose entries are read again, in place of the event itself. */
  entries?: string[];
  /** Whether these params ask for something that can stop being so. */
  narrows(params: JsonObject): boolean;
}

/** How a source or a read looks again at one of its items, once a wait is over. */
export interface Rereading<Service, Owner = unknown> extends RereadingTraits {
  read(item: Item, params: JsonObject, service: Service, look: SecondLook<Owner>): Promise<Standing>;
}

export interface BoundRereading<Who> extends RereadingTraits {
  read(item: Item, params: JsonObject, look: SecondLook & Who): Promise<Standing>;
}
