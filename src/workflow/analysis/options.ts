import type { Definition } from "../format/definition.js";
import type { BuiltInOptionId, Option } from "../format/steps.js";
import { type NodeOf, outlineOf } from "./outline.js";

const BUILT_IN: Record<BuiltInOptionId, Omit<Option, "id"> & { habit: string }> = {
  file_ticket: { label: "File ticket", action: "linear.create_issue", habit: "file a ticket for" },
  archive: { label: "Archive", action: "gmail.archive", habit: "archive" },
  draft_reply: { label: "Draft reply", action: "gmail.create_draft", habit: "draft a reply to" },
  skip: { label: "Skip", habit: "skip" },
};

export function optionsOf(gate: Pick<NodeOf<"gate">, "options">): Option[] {
  return gate.options.map((option) => {
    if (typeof option !== "string") return option;
    const { habit: _habit, ...builtIn } = BUILT_IN[option];
    return { id: option, ...builtIn };
  });
}

export const BUILT_IN_OPTIONS: Option[] = optionsOf({ options: Object.keys(BUILT_IN) as BuiltInOptionId[] });

/** Those of all its gates. */
export function optionsIn(definition: Definition): Option[] {
  return outlineOf(definition).all.flatMap((node) => (node.kind === "gate" ? optionsOf(node) : []));
}

/** What choosing an option does, in order. */
export function callsOfOption({ action, params, then = [] }: Omit<Option, "id">): NonNullable<Option["then"]> {
  return action ? [{ action, params }, ...then] : [];
}

/** The actions behind an option's id, be it one of a gate's own or a built-in one. */
export function actionsOf(id: string, offered: Option[]): string[] {
  const option = offered.find((known) => known.id === id) ?? Object.entries(BUILT_IN).find(([key]) => key === id)?.[1];
  return option ? callsOfOption(option).map(({ action }) => action) : [];
}

/** The other options that one with several calls takes in, so that "never archive" stops "Label and archive" too. */
export function includedIn({ id, then = [] }: Option, offered: Option[]): string[] {
  if (then.length === 0) return [];
  const own = actionsOf(id, offered);
  return [...new Set([...offered.map((option) => option.id), ...Object.keys(BUILT_IN)])].filter((other) => {
    const actions = actionsOf(other, offered);
    return other !== id && actions.length > 0 && actions.every((action) => own.includes(action));
  });
}

export function quotedLabel(label: string): string {
  return `“${label.replaceAll("“", "‘").replaceAll("”", "’")}”`;
}

/** The verb in "Next time I'll … mail from Dana". */
export function habitOf({ id, label }: Pick<Option, "id" | "label">): string {
  const builtIn = Object.entries(BUILT_IN).find(([key, option]) => key === id && option.label === label);
  return builtIn?.[1].habit ?? `choose ${quotedLabel(label)} for`;
}
