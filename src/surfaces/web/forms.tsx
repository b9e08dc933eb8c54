import { type Child, createContext, useContext } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { usePageState } from "./page-state.js";
import { SentLabel } from "./unsent.js";

export type Look = "primary" | "danger" | "quiet";

const Typed = createContext<Record<string, string>>({});

interface PostFormProps {
  action: string;
  hidden?: Record<string, string> | undefined;
  class?: string | undefined;
  id?: string;
  upload?: boolean;
  children?: Child;
}

/** Every POST goes through this. It names its workspace, so that switching in another tab cannot redirect it. */
export function PostForm({ action, hidden = {}, upload, children, ...rest }: PostFormProps): JSX.Element {
  const { csrf, round, here, caller, flash } = usePageState();
  const carried = { _csrf: csrf, _round: round, _back: here, _workspace: caller.workspaceId, ...hidden };
  const { typed } = flash;
  // A form is still the same form when the version that it edits has moved on.
  const wasRefused =
    typed?.action === action &&
    Object.entries(hidden).every(([name, value]) => name === "base" || typed.fields[name] === value);
  return (
    <form method="post" action={action} enctype={upload ? "multipart/form-data" : undefined} {...rest}>
      {Object.entries(carried).map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      <Typed.Provider value={wasRefused ? typed.fields : {}}>{children}</Typed.Provider>
    </form>
  );
}

interface SubmitProps {
  look?: Look | undefined;
  name?: string;
  value?: string;
  /** What a screen reader adds, where several buttons have the same words. */
  about?: string | undefined;
  autofocus?: boolean;
  /** Its name, where it shows only a sign. */
  "aria-label"?: string | undefined;
  /** What a live update knows it by, if not by all that its form sends. */
  "data-key"?: string;
  children?: Child;
}

export function Submit({ look, about, children, ...rest }: SubmitProps): JSX.Element {
  return (
    <button type="submit" class={look ? `button ${look}` : "button"} aria-description={about} {...rest}>
      {children}
    </button>
  );
}

/** A form that is only a button. */
export function PostButton({
  action,
  hidden,
  ...button
}: Pick<PostFormProps, "action" | "hidden"> & SubmitProps): JSX.Element {
  return (
    <PostForm action={action} hidden={hidden} class="inline">
      <Submit {...button} />
    </PostForm>
  );
}

interface FieldProps {
  name: string;
  label: string;
  value?: string | undefined;
  hint?: Child;
  error?: string | undefined;
  /** Worth a look, but the value is accepted. */
  advice?: string | undefined;
  required?: boolean;
  autofocus?: boolean;
}

function Labelled({ label, hint, error, advice, children }: Partial<FieldProps> & { children: Child }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class="field">
      <span class="field-label">{label}</span>
      {children}
      {hint && <span class="field-hint">{hint}</span>}
      {error && <span class="field-error">{error}</span>}
      {advice && <span class="field-advice">{advice}</span>}
    </label>
  );
}

interface TextFieldProps extends FieldProps {
  type?: "text" | "password" | "search" | "number" | "time" | "date" | "file";
  placeholder?: string;
  list?: string;
  /** Makes it a text area. */
  rows?: number | undefined;
  mono?: boolean;
  /** It can hold a key, though it is no password, so the browser keeps no copy. */
  sensitive?: boolean;
}

export function TextField({
  label,
  hint,
  error,
  advice,
  value,
  type,
  rows,
  mono,
  sensitive,
  ...rest
}: TextFieldProps): JSX.Element {
  const typed = useContext(Typed)[rest.name];
  const text = type === "password" ? undefined : (typed ?? value);
  const secret = sensitive || type === "password" ? "" : undefined;
  const shared = { ...rest, class: mono ? "mono" : undefined, autocomplete: "off", "data-secret": secret };
  const invalid = error ? "true" : undefined;
  return (
    <Labelled label={label} hint={hint} error={error} advice={advice}>
      {rows ? (
        // A browser drops the first newline of a text area.
        <textarea rows={rows} aria-invalid={invalid} {...shared}>{`\n${text ?? ""}`}</textarea>
      ) : (
        <input type={type ?? "text"} value={text} aria-invalid={invalid} {...shared} />
      )}
      {secret === undefined && type !== "search" && <SentLabel name={rest.name} label={label} />}
    </Labelled>
  );
}

interface SelectOption {
  value: string;
  label: string;
  group?: string | undefined;
  /** For a script: options that differ in this need different fields. */
  shape?: string | undefined;
}

export function SelectField({
  options,
  name,
  value,
  required,
  autofocus,
  ...labels
}: FieldProps & { options: SelectOption[] }): JSX.Element {
  const chosen = useContext(Typed)[name] ?? value;
  const draw = (option: SelectOption): JSX.Element => (
    <option value={option.value} selected={option.value === chosen} data-shape={option.shape}>
      {option.label}
    </option>
  );
  const startsGroup = (option: SelectOption): boolean => options.find(({ group }) => group === option.group) === option;
  return (
    <Labelled {...labels}>
      <select name={name} required={required} autofocus={autofocus} aria-invalid={labels.error ? "true" : undefined}>
        {options.map((option) =>
          option.group === undefined
            ? draw(option)
            : startsGroup(option) && (
                <optgroup label={option.group}>
                  {options.filter(({ group }) => group === option.group).map(draw)}
                </optgroup>
              ),
        )}
      </select>
    </Labelled>
  );
}

/** Sends "on" when ticked. */
export function Checkbox({ name, label, checked }: { name: string; label: string; checked?: boolean }): JSX.Element {
  const typed = useContext(Typed);
  const isTicked = Object.keys(typed).length > 0 ? name in typed : checked;
  return (
    <label class="check">
      <input type="checkbox" name={name} checked={isTicked} /> {label}
    </label>
  );
}
