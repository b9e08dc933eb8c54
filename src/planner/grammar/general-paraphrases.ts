import type { Paraphrases } from "../../workflow/catalog/wording.js";

const WANTING = "(^, i want|need, i would like, give|send me, set [up] [me], create|make [me])";
const REMINDER = `${WANTING} a [snoozable|persistent|nagging|repeating] reminder`;

/** Those that belong to no one source or action. */
export const GENERAL_PARAPHRASES: Paraphrases = {
  [`${REMINDER} to &(... until|till|til)`]: "remind me to",
  [`${REMINDER} for|about|of &(... until|till|til)`]: "remind me about",
  "(need|have|has|ought to, must|should) (reach, end up in|with, land in) &(<channel>|<person>|me)": "should go to",
};
