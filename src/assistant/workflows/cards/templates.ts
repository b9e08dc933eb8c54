import { listOf, quote } from "../../../common/words.js";
import type { Context } from "../../context.js";
import type { Block, Card } from "../../messages/card.js";
import type { Caller } from "../../people/access.js";
import { templateOffers } from "../readiness/template-offers.js";

const OPENING = "Here is what I can do out of the box. Send me a sentence like one of these, in your own words.";

/** One block for each template, with no small print, because Slack takes only 50 blocks. */
export async function templatesCard(context: Context, caller: Caller): Promise<Card> {
  const blocks: Block[] = [{ lines: [OPENING] }];
  for (const { title, description, example, missing } of await templateOffers(context, caller)) {
    const state = missing.length > 0 ? `Needs ${listOf(missing)} connected.` : "Ready to use.";
    blocks.push({ lines: [[{ strong: title }, `: ${description} ${state}`], quote(example, 300)] });
  }
  return {
    summary: OPENING,
    blocks: [...blocks, { lines: ["Missing something?"], buttons: [{ label: "Connect", press: { do: "connect" } }] }],
  };
}
