import { z } from "zod";
import { type Content, refuse, type WireBlock } from "./workspace.js";

const text = (max: number) =>
  z.discriminatedUnion("type", [
    z.strictObject({ type: z.literal("mrkdwn"), text: z.string().min(1).max(max), verbatim: z.boolean().optional() }),
    plain(max),
  ]);
const plain = (max: number) =>
  z.strictObject({ type: z.literal("plain_text"), text: z.string().min(1).max(max), emoji: z.boolean().optional() });
const id = z.string().max(255).optional();

const dialog = z.strictObject({
  title: plain(100),
  text: plain(300),
  confirm: plain(30),
  deny: plain(30),
  style: z.enum(["primary", "danger"]).optional(),
});
const button = z.strictObject({
  type: z.literal("button"),
  text: plain(75),
  action_id: id,
  value: z.string().min(1).max(2000).optional(),
  style: z.enum(["primary", "danger"]).optional(),
  confirm: dialog.optional(),
});
const buttons = z
  .array(button)
  .min(1)
  .max(25)
  .refine((list) => new Set(list.map(({ action_id }) => action_id)).size === list.length);

const block = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("section"), block_id: id, text: text(3000) }),
  z.strictObject({ type: z.literal("header"), block_id: id, text: plain(150) }),
  z.strictObject({ type: z.literal("divider"), block_id: id }),
  z.strictObject({ type: z.literal("context"), block_id: id, elements: z.array(text(3000)).min(1).max(10) }),
  z.strictObject({ type: z.literal("actions"), block_id: id, elements: buttons }),
]);
const blockList = z.array(block).max(50);

const input = z.strictObject({
  type: z.literal("input"),
  block_id: id,
  label: plain(2000),
  hint: plain(2000).optional(),
  optional: z.boolean().optional(),
  element: z.strictObject({
    type: z.literal("plain_text_input"),
    action_id: id,
    multiline: z.boolean().optional(),
    initial_value: z.string().min(1).max(3000).optional(),
  }),
});
const view = z
  .strictObject({
    type: z.literal("modal"),
    callback_id: id,
    title: plain(24),
    submit: plain(24).optional(),
    close: plain(24).optional(),
    private_metadata: z.string().max(3000).optional(),
    blocks: z.array(z.union([block, input])).max(100),
  })
  .refine(({ submit, blocks }) => submit || blocks.every(({ type }) => type !== "input"));

const home = z.strictObject({
  type: z.literal("home"),
  private_metadata: z.string().max(3000).optional(),
  blocks: z.array(block).max(100),
});

export function checkView(sent: unknown) {
  if (!view.or(home).safeParse(sent).success) refuse("invalid_arguments");
}

/** Slack does not say how it adds up a message's blocks. It is known to refuse about 12,000 characters of text. */
export const textLength = (blocks: unknown): number =>
  Object.entries(blocks ?? {}).reduce(
    (sum, [key, value]) => sum + (typeof value === "object" ? textLength(value) : key === "text" ? value.length : 0),
    0,
  );

/** Checks a message against Block Kit's documented limits. */
export function checkContent(rawText: string | undefined, blocks: unknown = [], sizeOf = textLength): Content {
  if (!blockList.safeParse(blocks).success) refuse("invalid_blocks");
  if (sizeOf(blocks) > 12_000) refuse("msg_blocks_too_long");
  const checked = blocks as WireBlock[];
  if (!rawText && checked.length === 0) refuse("no_text");
  return { rawText: rawText?.slice(0, 40_000) ?? "", blocks: checked };
}
