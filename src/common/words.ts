export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString("en-US")} ${amount === 1 ? noun : plural}`;
}

export function listOf(parts: readonly string[], joiner: "and" | "or" = "and"): string {
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} ${joiner} ${parts.at(-1)}`;
}

export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function oneLine(text: string, max: number): string {
  return clip(
    text
      .slice(0, max * 8)
      .replace(/\s+/g, " ")
      .trim(),
    max,
  );
}

export function quote(text: string, max = 120): string {
  return `“${oneLine(text, max)}”`;
}

/** A workflow's name within a sentence. One with punctuation of its own would run into it, so it is quoted. */
export function called(name: string): string {
  return /: |[.?!…]$/.test(name) ? `“${name}”` : name;
}

/** Turns a name from a definition, such as `teammate_request`, into words. */
export function humanize(name: string): string {
  return name.replace(/[_-]+/g, " ").trim();
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function uncapitalize(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
