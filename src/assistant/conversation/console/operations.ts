import { z } from "zod";
import { type Card, type Form, pressSchema } from "../../messages/card.js";
import { noInput, OK, okSchema, operation } from "../../operation.js";
import { anyone, ofWorkflow } from "../../people/who.js";
import { pressInChat, pressOnPage, sayInConsole, transcriptOf } from "./chat.js";
import { editInConsole } from "./edits.js";
import { markRead } from "./news.js";

const onePress = z.object({ press: pressSchema });
const cards = z.array(z.custom<Card>());
const passingSchema = z.object({ cards, form: z.custom<Form>().optional() });

// Anyone may talk or press. What that then does is another operation, which says who may.

export const showTranscript = operation({
  name: "show_console_chat",
  summary: "Gives the caller's conversation in the console, oldest first.",
  input: noInput,
  result: z.array(z.object({ id: z.string(), said: z.string().optional(), cards })),
  who: anyone,
  run: ({ context, caller }) => transcriptOf(context, caller),
});

export const markChatRead = operation({
  name: "mark_console_chat_read",
  summary: "Marks the caller's messages in the console as read, up to this one.",
  input: z.object({ up_to: z.string().max(100) }),
  result: okSchema,
  who: anyone,
  async run({ context, caller, input }) {
    await markRead(context, caller, input.up_to);
    return OK;
  },
});

export const sayInChat = operation({
  name: "say_in_console",
  summary: "Says something in the console's chat, and gives the replies that are shown only once.",
  input: z.object({ message: z.string() }),
  result: passingSchema,
  who: anyone,
  run: ({ context, caller, input }) => sayInConsole(context, caller, input.message),
});

export const pressChatButton = operation({
  name: "press_in_console_chat",
  summary: "Presses a button, or sends a form, in the console's chat.",
  input: onePress,
  result: passingSchema.extend({ inPlace: z.boolean() }),
  who: anyone,
  run: ({ context, caller, input }) => pressInChat(context, caller, input.press),
});

export const pressPageButton = operation({
  name: "press_on_console_page",
  summary: "Presses a card's button on any other page of the console.",
  input: onePress,
  result: passingSchema.extend({ runIds: z.array(z.string()), following: z.string().optional() }),
  who: anyone,
  run: ({ context, caller, input }) => pressOnPage(context, caller, input.press),
});

export const changeInWords = operation({
  name: "change_in_words_in_console",
  summary: "Drafts a change to a workflow from words, or answers the question about one. “Undo” works as in chat.",
  input: z.object({
    id: z.string(),
    based_on: z.int(),
    words: z.string(),
    field: z.string().optional().describe("The question that the words answer."),
  }),
  result: z.object({ cards, given_up: z.string().optional() }),
  who: ofWorkflow("own"),
  run: ({ context, caller, target, input }) =>
    editInConsole(context, caller, target, { ...input, basedOn: input.based_on }),
});
