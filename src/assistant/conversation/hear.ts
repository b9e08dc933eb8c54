import { tryCanvassThread, tryLooseAnswer } from "../canvasses/typed.js";
import { tryPassword } from "../connections/talk/passwords.js";
import type { Button, Press } from "../messages/card.js";
import { withChannelLabels } from "../messages/slack-names.js";
import { tryHandle } from "../people/talk/handles.js";
import { tryRota } from "../people/talk/rotas.js";
import { tryThreadAnswer } from "../questions/talk/thread-answers.js";
import { tryRules } from "../rules/talk/hear.js";
import { tryAgentReply } from "../runs/talk/agent-replies.js";
import { tryInquiry } from "../workflows/talk/inquiry.js";
import { typedChoice } from "../workflows/talk/open-question.js";
import { assertShortEnough } from "../workflows/talk/planning.js";
import { tryRepeating } from "../workflows/talk/repeating.js";
import { hearRequest, tryNewChore } from "../workflows/talk/requests.js";
import { aboutOneFresh } from "../workflows/talk/several.js";
import { tryUndo } from "../workflows/talk/undo.js";
import { helpCard } from "./cards/help.js";
import { tryCommand } from "./commands.js";
import { fillForm, typeForm } from "./forms.js";
import { withHere } from "./here.js";
import { readIntents } from "./intents.js";
import { politely } from "./politely.js";
import { handlePress } from "./presses.js";
import { tryTalking } from "./talk.js";
import type { Turn } from "./turn.js";
import { withoutLeadIn } from "./wording.js";
import { closeDeletion, typedYesNo } from "./yes-no.js";

const SYNONYMS = new Map([
  ["turn it on", "turn on"],
  ["try", "try it"],
  ["discard it", "discard"],
]);

function normalize(label: string): string {
  const plain = label
    .trim()
    .toLowerCase()
    .replace(/[.!]+$/, "");
  return SYNONYMS.get(plain) ?? plain;
}

function typedButton({ memory }: Turn, text: string): Button | undefined {
  const button = memory.buttons?.find(({ label }) => normalize(label) === normalize(text));
  // An old question's choice, typed while another question is open, is an answer to the open one.
  const [action, field] = [button?.press.do, button?.press.field];
  const answersAnother =
    (action === "answer" && field !== memory.request?.field) ||
    (action === "answer_edit" && field !== memory.edit?.field) ||
    (action === "pick" && !memory.unsettled);
  return answersAnother ? undefined : button;
}

/** What a message presses: a yes or no, a button's label, or a choice by its place. A lead-in changes none of them. */
function typedPress(turn: Turn, text: string): Press | undefined {
  const read = (words: string): Press | undefined =>
    typedYesNo(turn, words) ?? typedButton(turn, words)?.press ?? typedChoice(turn, words);
  return read(text) ?? read(withoutLeadIn(text));
}

async function hearWords(turn: Turn, text: string): Promise<unknown> {
  // Spelling out "here" can make it longer.
  assertShortEnough(text);
  const plain = withoutLeadIn(text);
  const command = (): Promise<boolean> => tryCommand(turn, plain);
  // "Actually" can be what marks an edit, so the whole message is tried first.
  const talk = async (): Promise<boolean> =>
    (await tryTalking(turn, text)) || (plain !== text && tryTalking(turn, plain));
  // In "run it", a command would take "it" for part of a name.
  const [first, second] = readIntents(text).length > 0 ? [talk, command] : [command, talk];
  return (await first()) || (await second()) || hearRequest(turn, text);
}

/** One typed message, on any surface: a button's label, a command, an answer, an edit, or a new chore. */
export async function hear(turn: Turn, message: string): Promise<void> {
  await politely(turn, async () => {
    assertShortEnough(message);
    if (tryPassword(turn, message)) return;
    const said = await withChannelLabels(turn.context, message.trim(), turn.caller.user);
    if (!said) return turn.show(helpCard(turn.context.catalog, turn.commandPrefix));
    if (turn.memory.form) {
      const submitted = fillForm(turn, turn.memory.form, said);
      return submitted && handlePress(turn, submitted);
    }
    if (await tryCanvassThread(turn, said)) return;
    if ((await tryHandle(turn, said)) || (await tryRota(turn, withoutLeadIn(said)))) return closeDeletion(turn);
    if (await tryNewChore(turn, withHere(said, turn.place.channel))) return closeDeletion(turn);
    if (await tryAgentReply(turn, said)) return;
    if (await tryThreadAnswer(turn, said)) return;
    const text = await aboutOneFresh(turn, said);
    if (await tryRepeating(turn, text)) return;
    if (await tryUndo(turn, text)) return;
    const press = typedPress(turn, text);
    if (press) turn.assertReplySeen();
    closeDeletion(turn);
    if (press) {
      await handlePress(turn, press);
      // Slack opens a modal only in answer to a click.
      return turn.form && typeForm(turn, turn.form);
    }
    if (await tryLooseAnswer(turn, text)) return;
    if (await tryRules(turn, withoutLeadIn(text))) return;
    if (await tryInquiry(turn, text)) return;
    return hearWords(turn, withHere(text, turn.place.channel));
  });
}
