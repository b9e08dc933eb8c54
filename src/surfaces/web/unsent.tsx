import type { JSX } from "hono/jsx/jsx-runtime";

const LABEL_PREFIX = "_label.";

/** The text in a form that could not be handled at all, each with its field's label. */
export type Unsent = { label: string; text: string }[];

/** Lets a field's text be shown again when its page can't be. A secret field has none. */
export function SentLabel({ name, label }: { name: string; label: string }): JSX.Element {
  return <input type="hidden" name={LABEL_PREFIX + name} value={label} />;
}

export function unsentIn(fields: Record<string, string>): Unsent {
  return Object.entries(fields).flatMap(([name, text]) => {
    const label = fields[LABEL_PREFIX + name];
    return label && text.trim() ? [{ label, text }] : [];
  });
}

export function UnsentView({ unsent }: { unsent: Unsent }): JSX.Element | null {
  if (unsent.length === 0) return null;
  return (
    <section id="unsent" class="stack">
      <h2>Your text, to copy</h2>
      {unsent.map(({ label, text }) => (
        <label class="field">
          <span class="field-label">{label}</span>
          <textarea readonly rows={text.length > 80 || text.includes("\n") ? 6 : 2}>{`\n${text}`}</textarea>
        </label>
      ))}
    </section>
  );
}
