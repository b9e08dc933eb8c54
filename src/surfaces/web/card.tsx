import type { JSX } from "hono/jsx/jsx-runtime";
import type { Block, Button, Card, Form, Line, Span } from "../../assistant/messages/card.js";
import { setUpPath } from "../../assistant/setup/paths.js";
import { PostButton, PostForm, Submit, TextField } from "./forms.js";
import { usePageState } from "./page-state.js";
import { PATHS } from "./paths.js";
import { outlineOf } from "./refused-form.js";

/** A form's fields are posted under this prefix, so that none can pass for the press. */
export const VALUE_PREFIX = "value.";

function SpanView({ span }: { span: Span }): JSX.Element {
  if (typeof span === "string") return <>{span}</>;
  if ("strong" in span) return <strong>{span.strong}</strong>;
  if ("code" in span) return <code>{span.code}</code>;
  if (!/^https?:\/\//i.test(span.link)) return <>{span.label}</>;
  return (
    <a href={span.link} target="_blank" rel="noopener noreferrer">
      {span.label}
    </a>
  );
}

function LineView({ line }: { line: Line }): JSX.Element {
  const spans = typeof line === "string" ? [line] : line;
  const isBullet = typeof spans[0] === "string" && spans[0].startsWith("• ");
  return (
    <p class={isBullet ? "line bullet" : "line"}>
      {spans.map((span) => (
        <SpanView span={span} />
      ))}
    </p>
  );
}

export function Lines({ lines }: { lines: Line[] }): JSX.Element {
  return (
    <>
      {lines.map((line) => (
        <LineView line={line} />
      ))}
    </>
  );
}

interface Pressable {
  /** Where presses are posted. By default their replies show at the top of this page. */
  action?: string | undefined;
}

export function PressButton({ button, action = PATHS.press }: { button: Button } & Pressable): JSX.Element {
  const { press, label } = button;
  // Elsewhere this press gives a link to the console.
  if (press.do === "set_up") {
    return (
      <a class="button" href={setUpPath(String(press.service), String(press.workflow))}>
        {label}
      </a>
    );
  }
  // It is the same button when the list around it changes.
  const key = JSON.stringify({ ...press, cursor: undefined });
  return (
    <PostButton
      action={action}
      hidden={{ press: JSON.stringify(press) }}
      data-key={key}
      look={button.style}
      about={button.about}
    >
      {label}
    </PostButton>
  );
}

export function BlockView({ block, action }: { block: Block } & Pressable): JSX.Element {
  const { lines, note, buttons = [] } = block;
  return (
    <div class="block">
      <Lines lines={lines} />
      {note && <p class="line note">{note}</p>}
      {buttons.length > 0 && (
        <div class="actions">
          {buttons.map((button) => (
            <PressButton button={button} action={action} />
          ))}
        </div>
      )}
    </div>
  );
}

export function CardView({ card, action }: { card: Card } & Pressable): JSX.Element {
  return (
    <div class="card">
      {card.blocks.map((block) => (
        <BlockView block={block} action={action} />
      ))}
    </div>
  );
}

export function FormView({ form, action = PATHS.press }: { form: Form } & Pressable): JSX.Element {
  return (
    <PostForm action={action} hidden={{ press: JSON.stringify(form.press), _outline: outlineOf(form) }} class="stack">
      <h2>{form.title}</h2>
      <Lines lines={form.intro ?? []} />
      {form.fields.map(({ name, label, hint, value, multiline, optional, secret }) => (
        <TextField
          name={VALUE_PREFIX + name}
          label={optional ? `${label} (optional)` : label}
          hint={hint}
          type={secret ? "password" : "text"}
          value={value}
          rows={multiline ? 6 : undefined}
          required={!optional}
        />
      ))}
      <div class="actions">
        <Submit look="primary">{form.submit}</Submit>
        <a class="button quiet" href={usePageState().here} data-discards="">
          Cancel
        </a>
      </div>
    </PostForm>
  );
}
