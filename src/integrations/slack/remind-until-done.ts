import { z } from "zod";
import {
  canvassOutput,
  daysOffInput,
  describePersistence,
  everyInput,
  taskFor,
} from "../../workflow/asking/canvass.js";
import { PERSISTENCE_WORDS } from "../../workflow/asking/persistence-words.js";
import { defineAction, textInput } from "../../workflow/catalog/action.js";
import { describeMessage } from "../../workflow/preview/messages.js";
import type { SlackApi } from "./api.js";
import { describePeople, peopleFinder, peopleInput, peopleOn } from "./people-list.js";

const input = z.object({
  people: peopleInput.describe("the people to remind, with commas between them"),
  text: textInput(40_000).describe("what they are to do"),
  every: everyInput,
  days_off: daysOffInput,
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
  effects: ["sends"],
  safeToRepeat: true,
  waitsForPeople: true,
  editable: ["text"],
  scopes: ["chat:write"],
  destinations: ["people"],
  finds: { people: peopleFinder },
  seenBy: ({ people = "those reminded" }) => describePeople(people),
  preview: ({ people = "someone", text, every, days_off }) =>
    `Send ${describePeople(people)} ${describeMessage({ text })}, and ${describePersistence(every, days_off)}`,
  done: "followed up",
  async run({ text, every, days_off }, api, call) {
    const { asker, people } = await peopleOn(api, call.found("people"), call);
    return { terms: { asker, people, matter: taskFor(text, every, days_off) }, text: "", missing: [] };
  },
});
