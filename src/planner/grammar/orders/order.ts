/** What is known before an order is read, and what reading it gives. */

import type { Token } from "../../../language/tokens.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Verb } from "../../lexicon.js";
import type { Node } from "../../tree.js";
import type { Clause } from "../clauses/index.js";
import type { Words } from "../words.js";
import type { Control } from "./controls.js";
import type { Part } from "./objects.js";
import type { Recipient } from "./recipients.js";

export interface Order {
  clause: Clause;
  verb?: Verb | undefined;
  control?: Control | undefined;
  /** What it does with its items, in order. */
  nodes: Node[];
  /** The words that are left to name those items. */
  parts: Part[];
  recipients: Recipient[];
  /** The words that are honoured, whether or not a node holds them. */
  read: Token[];
}

export interface Setting extends Words {
  /** The items at hand, as far as is known before this order is read. */
  kind: ItemKind | undefined;
  /** An earlier order made something that this one can speak of. */
  made: boolean;
  /** An earlier one worked something out, which "the total" then means. */
  derived?: boolean;
  /** The channel that the last order went to. */
  there?: Recipient | undefined;
  isTimed: boolean;
}
