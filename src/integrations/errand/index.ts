import { z } from "zod";
import { canvassOutput } from "../../workflow/asking/canvass.js";
import { PERSISTENCE_WORDS } from "../../workflow/asking/persistence-words.js";
import { describeReminding, remindingInput, taskFor } from "../../workflow/asking/reminding.js";
import { defineAction, textInput } from "../../workflow/catalog/action.js";
import { builtInIntegration, type Integration } from "../../workflow/catalog/index.js";
import { describeMessage } from "../../workflow/preview/messages.js";
import { listInput, listingOf, titleAndLink } from "../../workflow/runs/listing.js";

const notifyOwner = defineAction({
  name: "errand.notify_owner",
  description: "Sends the workflow's owner a message: in Slack, or in their conversation when there is no Slack.",
  wording: {
    said: "tell|notify|alert|ping|send|remind|nudge|warn|inform|advise|text|show|give|list|report|nag|poke|bug|page|prompt|wake|remember|deliver|display|surface|forward|shoot|fire|buzz|toss|flag|highlight, heads up, hit ?me [up], let ... know, let ?(<person>|me) have, keep ?(me|us|<channel>|<person>) posted|informed|updated, flag|update|escalate ... ?me, be notified|told|alerted|informed|pinged|reminded|warned|messaged|updated|sent, know|hear|see|get|receive|have, set|schedule|create|add|make [up] [me] [a|an] .. reminder|alert|notification|alarm, [do not] let ?(me|us) forget, make sure ?(i|we), note to self",
    title: "tell me",
    carries: "text",
    reaches: { who: "me" },
    example: "Remind me every Friday at 4pm to submit my timesheet",
  },
  risk: "local_write",
  effects: [],
  onlyTellsOwner: true,
  safeToRepeat: true,
  input: z.object({ text: textInput(40_000).describe("what the message should say"), items: listInput }),
  output: z.object({}),
  fromItem: { text: titleAndLink },
  preview: (message) => `Send you ${describeMessage(message)}`,
  done: "sent to you",
  run({ text, items }, _service, call) {
    call.tellOwner(text, items && listingOf(items));
    return {};
  },
});

const remindUntilDone = defineAction({
  name: "errand.remind_until_done",
  description: "Reminds the workflow's owner again and again, with Done and Snooze, until they say that it is done.",
  wording: {
    said: "",
    title: "remind me until done",
    paraphrases: PERSISTENCE_WORDS,
    carries: "text",
    example: "Remind me on the 1st of every month at 9am to pay rent, and keep at it until I say it's done",
  },
  risk: "local_write",
  effects: [],
  safeToRepeat: true,
  waitsForPeople: true,
  input: z.object({
    text: textInput(40_000).describe("what is to be done"),
    ...remindingInput.shape,
  }),
  output: canvassOutput,
  fromItem: { text: titleAndLink },
  preview: ({ text, ...shown }) => `Send you ${describeMessage({ text })}, and ${describeReminding(shown)}`,
  done: "followed up",
  run(wanted, _service, { owner: { id, slackId, name, timezone } }) {
    const asker = { id: slackId ?? id, name, timezone };
    return { terms: { asker, people: [asker], matter: taskFor(wanted) }, text: "", missing: [] };
  },
});

export function errandIntegration(): Integration {
  return builtInIntegration({ name: "errand", title: "Errand", actions: [notifyOwner, remindUntilDone] }, undefined);
}
