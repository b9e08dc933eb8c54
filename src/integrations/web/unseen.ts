import { contentHash } from "../../common/json.js";
import { phrasesIn } from "../../common/phrases.js";
import { called, quote } from "../../common/words.js";
import type { Call } from "../../workflow/catalog/action.js";
import type { Page } from "./page.js";

const FIX = "give me its feed, or another address that has it as plain text.";

function describeUnseen({ gap, written, url }: Page, words: string[]): string | undefined {
  const [hidden] = phrasesIn(written ?? "", words);
  if (hidden)
    return `${quote(hidden)} is hidden in the code of ${url}, and I don't count that. I will notice if the site sends it as visible text, but not if a script shows it. If your browser shows it now, ${FIX}`;
  if (!gap) return undefined;
  const part = gap.isWhole ? "the main part" : gap.near ? `the part at ${quote(gap.near, 60)}` : "a part";
  return `I can't see ${part} of ${url}, which seems to come from a script or a frame. I read only the rest. If that part matters, ${FIX}`;
}

/** Tells the owner, once for each `subject`, that silence says nothing about a part of the page or about these words. */
export async function tellUnseen(page: Page, call: Call, subject: string, words: string[] = []): Promise<void> {
  // Words that the page has once shown do not depend on a script.
  const isShown = phrasesIn(page.text, words).length > 0;
  const message = isShown ? undefined : describeUnseen(page, words);
  const memo = `unseen/${contentHash([subject, words])}`;
  if (!(isShown || message) || (await call.recall(memo))) return;
  call.remember(memo, true);
  if (message) call.tellOwner(`${called(call.workflow.name)}: ${message}`);
}
