import type { JSX } from "hono/jsx/jsx-runtime";
import { type Issue, Refusal } from "../../../../common/errors.js";
import { isObject, type JsonObject } from "../../../../common/json.js";
import { writeJson } from "../../../../common/long-numbers.js";
import {
  type Button,
  type Editor,
  type Field,
  focusAfter,
  type Group,
  namesIn,
  objectIn,
  type Part,
  PICK,
} from "../../../../workflow/editing/form.js";
import type { Finding } from "../../../../workflow/validation/findings.js";
import { parseJson } from "../../../http/body.js";
import { SelectField, Submit, TextField } from "../../forms.js";
import type { PostRequest } from "../../page.js";

const LEAST_ROWS: Partial<Record<Field["kind"], number>> = { long: 3, lines: 2, code: 8 };
const MAX_ROWS = 24;

/** What a form holds once it has been posted. Until it is saved, it travels in the page. */
export interface Filled {
  value: JsonObject;
  /** The button that asked for the form again, or the field whose change did. */
  pressed: string;
  issues: Issue[];
}

export function fill(request: PostRequest, start: object, formOf: (held: JsonObject) => Editor): Filled {
  const held = parseJson(request.field("_held")) ?? start;
  if (!isObject(held)) throw new Refusal("invalid", "That form could not be read.");
  const entry = { typed: request.fields, pressed: request.field("change"), issues: [] };
  return { value: objectIn(formOf(held).read(entry)), pressed: entry.pressed, issues: entry.issues };
}

export function concerns({ path }: Issue, { name }: Pick<Field, "name">): boolean {
  return path === name || [".", "[", ":"].some((mark) => path.startsWith(name + mark));
}

export function within(at: string, issues: Finding[]): Finding[] {
  return issues.map(({ path, ...rest }) => ({
    path: path.startsWith(`${at}.`) ? path.slice(at.length + 1) : path,
    ...rest,
  }));
}

function wordsAt(name: string, issues: Issue[]): string {
  return issues
    .filter((issue) => concerns(issue, { name }))
    .map(({ path, message }) => (path === name ? message : `${path}: ${message}`))
    .join(" ");
}

/** What a field says of the findings that concern it. */
export function saidAt(name: string, found: Finding[]): { error: string; advice: string } {
  const [errors, advice] = [found.filter(({ isAdvice }) => !isAdvice), found.filter(({ isAdvice }) => isAdvice)];
  return { error: wordsAt(name, errors), advice: wordsAt(name, advice) };
}

export function Findings({ found }: { found: Finding[] }): JSX.Element {
  const distinct = new Map(found.map(({ message, isAdvice }) => [message, isAdvice]));
  return (
    <>
      {[...distinct].map(([message, isAdvice]) => (
        <p class={isAdvice ? "line field-advice" : "line field-error"}>{message}</p>
      ))}
    </>
  );
}

/** The issues that no field or group among these can show. */
export function unplaced(issues: Finding[], parts: Part[]): Finding[] {
  const names = namesIn(parts);
  return issues.filter((issue) => !names.some((name) => concerns(issue, { name })));
}

interface Drawing {
  issues: Finding[];
  /** The name of what has the focus. */
  focus: string;
}

function Picker({ name, label, kind, reads = [] }: Field): JSX.Element {
  return (
    <select
      class="picker"
      name={PICK + name}
      aria-label={`Insert a value into ${label}`}
      data-for={name}
      data-kind={kind}
    >
      <option value="">Insert a value…</option>
      {reads.map((group) => (
        <optgroup label={group.label}>
          {group.values.map((known) => (
            <option value={known.path}>{known.label}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function labelOf({ label, optional }: Field | Group): string {
  return optional ? `${label} (optional)` : label;
}

function Input({ field, issues, focus }: Drawing & { field: Field }): JSX.Element {
  const { name, kind, choices, hint, text: value } = field;
  const shared = { name, value, hint, label: labelOf(field), ...saidAt(name, issues), autofocus: focus === name };
  if (choices) {
    const unlisted = choices.some((choice) => choice.value === value) || !value ? [] : [{ value, label: value }];
    const unset =
      (field.optional || !value) && !choices.some((choice) => !choice.value)
        ? [{ value: "", label: field.needed ? "Choose…" : "Not set" }]
        : [];
    return <SelectField {...shared} options={[...unset, ...choices, ...unlisted]} />;
  }
  const lines = value.split("\n").length;
  // A one-line input would drop the line breaks of a value that has them.
  const least = LEAST_ROWS[kind] ?? (lines > 1 ? lines : undefined);
  const rows = least && Math.min(Math.max(least, lines + 1), MAX_ROWS);
  return (
    <div class="pickable">
      <TextField
        {...shared}
        type={kind === "date" ? "date" : "text"}
        rows={rows}
        mono={kind === "code" || kind === "path"}
      />
      {field.reads && <Picker {...field} />}
    </div>
  );
}

function Change({ name, label, sign, focus, about }: Button & { focus?: string; about?: string }): JSX.Element {
  return (
    <Submit
      name="change"
      value={name}
      look={about ? "quiet" : undefined}
      about={about}
      autofocus={focus === name}
      aria-label={sign && label}
    >
      {sign ?? label}
    </Submit>
  );
}

function Fieldset({ group, ...drawing }: Drawing & { group: Group }): JSX.Element {
  const { error, advice } = saidAt(group.name, unplaced(drawing.issues, group.parts));
  return (
    <fieldset class={group.isRow ? "part in-row" : "part"}>
      <legend class="field-label">{labelOf(group)}</legend>
      {group.hint && <p class="field-hint">{group.hint}</p>}
      <Parts parts={group.parts} {...drawing} />
      {error && <p class="field-error">{error}</p>}
      {advice && <p class="field-advice">{advice}</p>}
      {group.tools && (
        <div class="part-tools">
          {group.tools.map((button) => (
            <Change {...button} about={group.label} focus={drawing.focus} />
          ))}
        </div>
      )}
    </fieldset>
  );
}

function Parts({ parts, ...drawing }: Drawing & { parts: Part[] }): JSX.Element {
  const isTucked = (part: Part): boolean =>
    part.is !== "button" &&
    part.rare === true &&
    !(part.is === "field" && part.text) &&
    !wordsAt(part.name, drawing.issues);
  const draw = (part: Part): JSX.Element => {
    // What is wrong with a field's default is said there, and not at the field too.
    const inner = parts.filter(({ name }) => name.startsWith(`${part.name}:`));
    if (part.is === "field") return <Input field={part} {...drawing} issues={unplaced(drawing.issues, inner)} />;
    return part.is === "group" ? <Fieldset group={part} {...drawing} /> : <Change {...part} focus={drawing.focus} />;
  };
  return (
    <>
      {parts.filter((part) => !isTucked(part)).map(draw)}
      {parts.some(isTucked) && (
        <details>
          <summary class="note">More options</summary>
          <div class="stack">{parts.filter(isTucked).map(draw)}</div>
        </details>
      )}
    </>
  );
}

function changesShape(part: Part): boolean {
  return part.is === "group" ? part.parts.some(changesShape) : part.is === "field" && !!part.choices?.[0]?.shape;
}

/** The issues' paths start at the step or trigger. */
export function FieldList({
  parts,
  issues,
  filled,
}: {
  parts: Part[];
  issues: Finding[];
  filled: Filled | undefined;
}): JSX.Element {
  const focus = focusAfter(filled?.pressed ?? "", parts);
  return (
    <>
      {/* Enter presses a form's first button, which must not be one that removes a row. */}
      <button type="submit" hidden />
      {filled && <input type="hidden" name="_held" value={writeJson(filled.value)} />}
      <Parts {...{ parts, issues, focus }} />
      {parts.some(changesShape) && (
        <button type="submit" class="button quiet redraw" name="change" value="redraw">
          Show the fields for my choices
        </button>
      )}
    </>
  );
}
