import type {
  Button as ButtonElement,
  ConfirmationDialog,
  KnownBlock,
  MrkdwnElement,
  PlainTextElement,
} from "@slack/web-api";
import { type Block, type Button, type Caution, lineText } from "../../assistant/messages/card.js";
import { oneLine } from "../../common/words.js";
import { LIMITS } from "./limits.js";
import { mrkdwnOf } from "./mrkdwn.js";

export const PRESS_ACTION = /^press:/;

function mrkdwn(text: string): MrkdwnElement {
  return { type: "mrkdwn", text, verbatim: true };
}

export function smallPrint(note: string): KnownBlock[] {
  return mrkdwnOf([note]).map((text) => ({ type: "context", elements: [mrkdwn(text)] }));
}

function plain(text: string, limit: number): PlainTextElement {
  return { type: "plain_text", text: oneLine(text, limit) || "…", emoji: false };
}

function dialogOf({ question, consequence, yes }: Caution): ConfirmationDialog {
  return {
    title: plain(question, LIMITS.confirmTitle),
    text: plain(consequence, LIMITS.confirmText),
    confirm: plain(yes, LIMITS.confirmLabel),
    deny: plain("Go back", LIMITS.confirmLabel),
    style: "danger",
  };
}

function buttonRows(buttons: Button[], position: number): KnownBlock[] {
  const elements = buttons
    .map(
      ({ label, press, style, caution }, index): ButtonElement => ({
        type: "button",
        action_id: `press:${position}:${index}`,
        text: plain(label, LIMITS.buttonLabel),
        value: JSON.stringify(caution?.agreed ?? press),
        ...(style && { style }),
        ...(caution && { confirm: dialogOf(caution) }),
      }),
    )
    .filter(({ value = "" }) => value.length <= LIMITS.buttonValue);
  const rows: KnownBlock[] = [];
  for (let start = 0; start < elements.length; start += LIMITS.buttonsPerRow) {
    rows.push({ type: "actions", elements: elements.slice(start, start + LIMITS.buttonsPerRow) });
  }
  return elements.length < buttons.length ? [...rows, ...smallPrint("A button is too large for Slack to show.")] : rows;
}

export function blocksOf({ lines, note, heading, buttons = [] }: Block, position: number): KnownBlock[] {
  if (heading) {
    const text = oneLine(lines.map(lineText).join(" "), LIMITS.header);
    return [{ type: "header", text: { type: "plain_text", text, emoji: false } }];
  }
  const sections = mrkdwnOf(lines).map((text): KnownBlock => ({ type: "section", text: mrkdwn(text) }));
  return [...sections, ...smallPrint(note ?? ""), ...buttonRows(buttons, position)];
}

/** Notes become lines, and a block without buttons runs on into the next. */
export function merge(blocks: Block[]): Block[] {
  const merged: Block[] = [];
  for (const { lines, note, buttons } of blocks) {
    const own = note ? [...lines, note] : [...lines];
    const open = merged.at(-1);
    if (!open || open.buttons?.length) {
      merged.push({ lines: own, buttons });
      continue;
    }
    for (const line of ["", ...own]) open.lines.push(line);
    open.buttons = buttons;
  }
  return merged;
}

function fits(blocks: Block[], room: number): KnownBlock[] | undefined {
  const rendered = blocks.flatMap(blocksOf);
  return rendered.length <= room ? rendered : undefined;
}

/** As many whole blocks as fit, and then how many do not. */
function truncate(blocks: Block[], limit: number): KnownBlock[] {
  const room = limit - 1;
  let kept = 0;
  for (let tooMany = blocks.length; tooMany - kept > 1; ) {
    const middle = Math.floor((kept + tooMany) / 2);
    if (fits(merge(blocks.slice(0, middle)), room)) kept = middle;
    else tooMany = middle;
  }
  if (kept === 0) {
    const start = blocks.slice(0, 1).flatMap(blocksOf).slice(0, room);
    return [...start, ...smallPrint("The rest does not fit here.")];
  }
  const more = (blocks.length - kept).toLocaleString("en-US");
  const shown = merge(blocks.slice(0, kept)).flatMap(blocksOf);
  return [...shown, ...smallPrint(`…and ${more} more, which Slack has no room for here.`)];
}

/** For a modal or the Home tab, which cannot go on in a second message. Always within Slack's limits. */
export function viewBlocks(blocks: Block[]): KnownBlock[] {
  const limit = LIMITS.viewBlocks;
  return fits(blocks, limit) ?? fits(merge(blocks), limit) ?? truncate(blocks, limit);
}
