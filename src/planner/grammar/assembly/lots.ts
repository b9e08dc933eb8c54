/** The sources of a request, each with the rules about its items. */

import type { JsonObject } from "../../../common/json.js";
import type { Span } from "../../../language/tokens.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Source } from "../../lexicon.js";
import type { Hole, Test } from "../../tree.js";
import type { Subject } from "../items/subject.js";
import type { Words } from "../words.js";
import type { Ban, Branch } from "./branches.js";
import type { Rule } from "./rules.js";

/** One source of items with the rules about them, or with none, the orders that need no items. */
export interface Lot {
  source?: Source | undefined;
  params: JsonObject;
  spans: Span[];
  /** Lots of other items that are worked on together with these. */
  with: Lot[];
  branches: Branch[];
  bans: Ban[];
  holes: Hole[];
  /** The items are sorted, and the owner is asked about those that no rule covers. */
  sorts?: boolean;
  /** It sorts, and leaves alone what it would ask about. */
  quiet?: true;
  /** What an item must pass before any rule looks at it. */
  base?: Test | undefined;
  /** "When" was said of it. */
  waits?: boolean;
  /** "For each" was said of it. */
  each?: boolean;
  /** "Watch" or the like was said of it, which asks to be told. */
  watches?: boolean;
  report?: { channel: string | undefined };
  notes: string[];
}

export function emptyLot(source?: Source, params: JsonObject = {}): Lot {
  return { source, params, spans: [], with: [], branches: [], bans: [], holes: [], notes: [] };
}

/** The lots of one request, as its rules are added. */
export class Assembly {
  readonly lots: Lot[] = [];
  readonly spans: Span[] = [];
  /** The branch that "it" and "then" go on with. */
  last: { lot: Lot; branch: Branch; siblings: Branch[]; rule: Rule; subject?: Subject | undefined } | undefined;

  constructor(
    readonly words: Words,
    readonly isTimed: boolean,
    /** What an edit is about, before its words say otherwise. */
    readonly given?: Source,
  ) {
    if (!given) return;
    const branch: Branch = { spans: [], steps: [], within: [] };
    const lot = { ...emptyLot(given), branches: [branch] };
    this.lots.push(lot);
    this.last = { lot, branch, siblings: lot.branches, rule: { conditions: [], orders: [], sentence: -1 } };
  }

  get mail(): ItemKind | undefined {
    return this.words.lexicon.kinds.find(({ described }) => described);
  }
}
