import type { JSX } from "hono/jsx/jsx-runtime";
import type { Wording } from "../../../../assistant/conversation/console/edits.js";
import { changeInWords } from "../../../../assistant/conversation/console/operations.js";
import { PostButton, PostForm, Submit, TextField } from "../../forms.js";
import { type PostRequest, post, type Redirect } from "../../page.js";
import { Panel } from "../../parts.js";
import { type Opened, openToEdit, performOn, ROUTE } from "./frame.js";

function Question({ opened, question }: { opened: Opened; question: NonNullable<Wording["question"]> }): JSX.Element {
  const { words, field, text, choices } = question;
  const [action, hidden] = [`${opened.path}/words`, { base: String(opened.number), field }];
  return (
    <div class="stack">
      <p class="line note">Not saved yet: “{words}”</p>
      <PostForm action={action} hidden={hidden} class="toolbar">
        <TextField name="words" label={text} required autofocus />
        <Submit look="primary">Answer</Submit>
      </PostForm>
      <div class="actions">
        {choices.map((choice) => (
          <PostButton action={action} hidden={{ ...hidden, words: choice }}>
            {choice}
          </PostButton>
        ))}
        <PostButton action={action} hidden={{ ...hidden, words: "cancel" }} look="quiet">
          Cancel
        </PostButton>
      </div>
    </div>
  );
}

export function WordsPanel({ opened, question, canUndo }: Wording & { opened: Opened }): JSX.Element {
  const [action, hidden] = [`${opened.path}/words`, { base: String(opened.number) }];
  const undo = canUndo && !question && (
    <PostButton action={`${action}/undo`} hidden={hidden}>
      Undo last change
    </PostButton>
  );
  return (
    <Panel title="Change it in words" aside={undo}>
      {question ? (
        <Question opened={opened} question={question} />
      ) : (
        <PostForm action={action} hidden={hidden} class="stack">
          <TextField
            name="words"
            label="What should change?"
            hint="Such as “make it 9am” or “only from Lee”. You get a draft to read first."
            rows={2}
            required
          />
          <div class="actions">
            <Submit>Draft the change</Submit>
          </div>
        </PostForm>
      )}
    </Panel>
  );
}

async function say(request: PostRequest, words: string): Promise<Redirect> {
  const opened = await openToEdit(request, request.field("base"));
  const { path, number } = opened;
  const input = { based_on: number, words, field: request.field("field") || undefined };
  const { cards, given_up } = await performOn(changeInWords, request, opened, input);
  if (given_up === undefined) return { redirect: path, cards };
  const typed = { action: `${path}/words`, fields: { base: String(number), words: given_up } };
  return { redirect: path, notice: "Nothing changed. Your words are back in the box.", typed };
}

export const wordsPosts = [
  post(`${ROUTE}/words`, (request) => say(request, request.field("words"))),
  post(`${ROUTE}/words/undo`, (request) => say(request, "undo")),
];
