/** What every part of the grammar reads from. */

import type { Lexicon } from "../lexicon.js";

export interface Words {
  text: string;
  lexicon: Lexicon;
}
