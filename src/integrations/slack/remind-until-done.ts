import { z } from "zod";
import { listOf } from "../../common/words.js";
import { canvassOutput } from "../../workflow/asking/canvass.js";
import { PERSISTENCE_WORDS } from "../../workflow/asking/persistence-words.js";
import { describeReminding, remindingInput, taskFor } from "../../workflow/asking/reminding.js";
import { defineAction, textInput } from "../../workflow/catalog/action.js";
import { describeMessage } from "../../workflow/preview/messages.js";
import type { SlackApi } from "./api.js";
import { nameInput, recipientFinder, stillAllowed } from "./finders.js";
import { describePeople, peopleFinder, peopleInput, peopleOn } from "./people-list.js";
import { readersOf } from "./posting.js";

const input = z.object({
  people: peopleInput.describe("the people to remind, with commas between them"),
  text: textInput(40_000).describe("what they are to do"),
  ...remindingInput.shape,
  late_to: nameInput.optional().describe("the channel or person that is told at the deadline, if not you"),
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
  destinations: ["people", "late_to"],
  finds: { people: peopleFinder, late_to: recipientFinder },
  seenBy: ({ people = "those reminded", late_to }) =>
    listOf([describePeople(people), ...(late_to ? [readersOf(late_to)] : [])]),
  preview: ({ people = "someone", text, late_to, ...shown }) =>
    `Send ${describePeople(people)} ${describeMessage({ text })}, and ${describeReminding(shown, late_to)}`,
  done: "followed up",
  async run(wanted, api, call) {
    const { asker, people } = await peopleOn(api, call.found("people"), call);
    const audience = wanted.late_to ? await stillAllowed(api, call.found("late_to"), call.owner) : null;
    return { terms: { asker, people, matter: taskFor(wanted, audience) }, text: "", missing: [] };
  },
});
