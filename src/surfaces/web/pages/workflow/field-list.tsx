import type { JSX } from "hono/jsx/jsx-runtime";
import type { Issue } from "../../../../common/errors.js";
import { isObject } from "../../../../common/json.js";
import { type Field, textOf, valueAt } from "../../../../workflow/editing/field-text.js";
import type { Readable } from "../../../../workflow/editing/readable.js";
import { describeValue } from "../../../../workflow/preview/describe.js";
import { isLiteral } from "../../../../workflow/values/values.js";
import { SelectField, TextField } from "../../forms.js";

const PICK = "pick.";
const LEAST_ROWS: Partial<Record<Field["kind"], number>> = { long: 3, lines: 2, yaml: 3, code: 8 };
const MAX_ROWS = 24;

interface FieldListProps {
  fields: Field[];
  holder: object;
  typed: Record<string, string>;
  /** With paths that start at the holder. */
  issues: Issue[];
  readable?: Readable[];
}

export function concerns({ path }: Issue, { name }: Pick<Field, "name">): boolean {
  return path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`);
}

export function within(at: string, issues: Issue[]): Issue[] {
  return issues.map(({ path, message }) => ({
    path: path.startsWith(`${at}.`) ? path.slice(at.length + 1) : path,
    message,
  }));
}

export function errorAt(name: string, issues: Issue[]): string {
  return issues
    .filter((issue) => concerns(issue, { name }))
    .map(({ path, message }) => (path === name ? message : `${path}: ${message}`))
    .join(" ");
}

/** Without a script, what was picked arrives beside its field, and goes at the end of it. */
export function withPicks(fields: Field[], posted: Record<string, string>): Record<string, string> {
  const picked = fields.flatMap(({ name, kind }) => {
    const [path, text = ""] = [posted[PICK + name], posted[name]];
    if (!path) return [];
    if (kind === "path") return [[name, path]];
    const reference = kind === "yaml" && text.trim() ? `"{{${path}}}"` : `{{${path}}}`;
    const gap = kind === "lines" ? "\n" : " ";
    return [[name, `${text}${/\S$/.test(text) ? gap : ""}${reference}`]];
  });
  return { ...posted, ...Object.fromEntries(picked) };
}

function Picker({ field, readable }: { field: Field; readable: Readable[] }): JSX.Element {
  const { name, label, kind } = field;
  return (
    <select
      class="picker"
      name={PICK + name}
      aria-label={`Insert a value into ${label}`}
      data-for={name}
      data-kind={kind}
    >
      <option value="">Insert a value…</option>
      {readable.map((group) => (
        <optgroup label={group.label}>
          {group.paths.map((path) => (
            <option value={path}>{path}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function Input({ field, holder, typed, issues, readable }: FieldListProps & { field: Field }): JSX.Element {
  const { name, kind, choices } = field;
  const label = field.optional ? `${field.label} (optional)` : field.label;
  const written = valueAt(holder, name);
  const value = typed[name] ?? textOf(field, written);
  const fallback = isObject(written) && !isLiteral(written) ? written.default : undefined;
  const hint = [field.hint, fallback !== undefined && `If that has no value: ${describeValue(fallback)}.`];
  const shared = { name, label, value, hint: hint.filter(Boolean).join(" "), error: errorAt(name, issues) };
  if (choices) {
    const unlisted = choices.some((choice) => choice.value === value) || !value ? [] : [{ value, label: value }];
    const unset = field.optional || !value ? [{ value: "", label: "Not set" }] : [];
    return <SelectField {...shared} options={[...unset, ...choices, ...unlisted]} />;
  }
  const lines = value.split("\n").length;
  // A one-line input would drop the line breaks of a value that has them.
  const least = LEAST_ROWS[kind] ?? (lines > 1 ? lines : undefined);
  const rows = least && Math.min(Math.max(least, lines + 1), MAX_ROWS);
  return (
    <div class="pickable">
      <TextField {...shared} rows={rows} mono={kind === "yaml" || kind === "code" || kind === "path"} />
      {field.reads && readable && <Picker field={field} readable={readable} />}
    </div>
  );
}

export function FieldList(props: FieldListProps): JSX.Element {
  const { fields, holder, typed, issues } = props;
  const inputs = fields.filter(({ name }) => name.startsWith("params."));
  const isFew = inputs.length <= 4 || inputs.every(({ optional }) => optional);
  const isTucked = (field: Field): boolean =>
    field.optional === true &&
    !(isFew && inputs.includes(field)) &&
    !(typed[field.name] || valueAt(holder, field.name) !== undefined || errorAt(field.name, issues));
  const draw = (field: Field): JSX.Element => <Input {...props} field={field} />;
  return (
    <>
      {fields.filter((field) => !isTucked(field)).map(draw)}
      {fields.some(isTucked) && (
        <details>
          <summary class="note">More options</summary>
          <div class="stack">{fields.filter(isTucked).map(draw)}</div>
        </details>
      )}
    </>
  );
}
