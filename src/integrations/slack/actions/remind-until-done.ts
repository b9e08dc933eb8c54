import { z } from "zod";
import { listOf } from "../../../common/words.js";
import { type Audience, canvassOutput } from "../../../workflow/asking/canvass.js";
import { PERSISTENCE_WORDS } from "../../../workflow/asking/persistence-words.js";
import { describeReminding, remindingInput, taskFor } from "../../../workflow/asking/reminding.js";
import { defineAction, textInput } from "../../../workflow/catalog/action.js";
import { describeMessage } from "../../../workflow/preview/messages.js";
import type { SlackApi } from "../api.js";
import { nameInput, recipientFinder, stillAllowed } from "../finders.js";
import { describePeople, peopleFinder, peopleInput, peopleOn } from "../people-list.js";
import { readersOf } from "../posting.js";

const input = z.object({
  people: peopleInput.describe("the people to remind, with commas between them"),
  text: textInput(40_000).describe("what they are to do"),
  ...remindingInput.shape,
  late_to: nameInput.optional().describe("the channel or person that is told at the deadline, if not you"),
  later_to: nameInput.optional().describe("the same for the second deadline"),
});

export const remindUntilDone = defineAction<SlackApi, typeof input>({
  name: "slack.remind_until_done",
  description: "Reminds people in Slack again and again, until each presses Done, and tells you when they do.",
  wording: {
    said: "",
    title: "remind until done",
    paraphrases: PERSISTENCE_WORDS,
    carries: "text",
    example: "Every Friday at 3pm remind @Ben to submit his timesheet, and keep at it until he says it's done",
  },
  input,
  output: canvassOutput,
  risk: "local_write",
  effects: ["sends", "posts"],
  safeToRepeat: true,
  waitsForPeople: true,
  editable: ["text"],
  scopes: ["chat:write"],
  destinations: ["people", "late_to", "later_to"],
  finds: { people: peopleFinder, late_to: recipientFinder, later_to: recipientFinder },
  seenBy: ({ people = "those reminded", late_to, later_to }) =>
    listOf([describePeople(people), ...new Set([late_to, later_to].flatMap((told) => (told ? readersOf(told) : [])))]),
  preview: ({ people = "someone", text, late_to, later_to, ...shown }) =>
    `Send ${describePeople(people)} ${describeMessage({ text })}, and ${describeReminding(shown, late_to, later_to)}. Tell you when it's done`,
  done: "followed up",
  async run(wanted, api, call) {
    const { asker, people } = await peopleOn(api, call.found("people"), call);
    const told = async (name: "late_to" | "later_to"): Promise<Audience> =>
      wanted[name] ? stillAllowed(api, call.found(name), call.owner) : null;
    const matter = taskFor(wanted, { late: await told("late_to"), later: await told("later_to") });
    return { terms: { asker, people, matter }, text: "", missing: [] };
  },
});
