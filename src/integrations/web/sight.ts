import type { Element } from "domhandler";
import { DomUtils } from "htmlparser2";
import { isNought, type Style } from "./styles.js";

const UNSEEN = /^(script|style|no(script|embed|frames)|svg|iframe|title|textarea|datalist|audio|video|canvas|rp)$/;
export const FURNITURE = /^(nav|header|footer|aside)$/;

/** More text than a badge or a tooltip holds. */
const MIN_SECTION_LENGTH = 200;
const ENTRANCE = /anim|fade|reveal|appear|scroll|\b(aos|sal|wow|w-id)\b/i;
const RELATIVE_SIZE = /^(inherit|unset|smaller|larger|[\d.]+(em|ex|ch|%))$/;

/** For a page with a sheet that was not read: the common frameworks agree on these. */
const HIDING_CLASS = /(^|\s)(hidden|d-none|is-hidden)(\s|$)/;
const SHOWN_AT_SOME_WIDTH = /(^|\s)(\w+:|d-(sm|md|lg|xx?l)-)(block|flex|grid|inline|table|contents)/;

export function isInert({ name, attribs }: Element): boolean {
  return UNSEEN.test(name) || (name === "template" && !attribs.shadowrootmode);
}

function isSet(value: string | undefined): boolean {
  return value !== undefined && !/^(none|auto|initial|unset)\b/.test(value) && !value.split(/\s+/).every(isNought);
}

export function isUndisplayed({ name, attribs }: Element, style: Style, lacksSheets: boolean): boolean {
  if (style["content-visibility"] === "hidden") return true;
  if (style.display) return style.display === "none";
  const { class: classes = "" } = attribs;
  if (lacksSheets && HIDING_CLASS.test(classes) && !SHOWN_AT_SOME_WIDTH.test(classes)) return true;
  // React streams finished parts of a page in hidden elements with ids like S:0.
  if ("hidden" in attribs) return !attribs.id?.startsWith("S:");
  return (name === "dialog" && !("open" in attribs)) || "popover" in attribs;
}

/** A box of no height still has room if it is padded or stretched. */
export function isFlat(style: Style): boolean {
  if (!/(hidden|clip|auto|scroll)$/.test(style.overflow ?? "")) return false;
  if ([style["min-height"], style.padding, style["padding-top"], style["padding-bottom"]].some(isSet)) return false;
  return isNought(style["max-height"]) || (isNought(style.height) && !isSet(style.flex));
}

/** Layouts set a size of 0 on a row and a real one on its cells. */
export function isTiny({ name }: Element, { "font-size": size }: Style, isInTiny: boolean): boolean {
  if (size === undefined) return isInTiny && !/^(button|input|select)$/.test(name);
  return isNought(size.split(/[\s/]/, 1)[0]) || (isInTiny && RELATIVE_SIZE.test(size));
}

export function isAnimated(style: Style): boolean {
  return isSet(style.animation);
}

function holds(element: Element, names: RegExp): boolean {
  return DomUtils.existsOne(({ name }) => names.test(name), [element]);
}

/** Whether something transparent looks as if a script brings it in, as the page loads or is scrolled. */
export function mayFadeIn(element: Element, style: Style): boolean {
  const { attribs } = element;
  if (attribs["aria-hidden"] === "true") return false;
  if (isNought(style.opacity) && (isSet(style.transition) || isSet(style.transform))) return true;
  const marks = Object.entries(attribs).filter(([name]) => name === "class" || name.startsWith("data-"));
  if (ENTRANCE.test(marks.join(" "))) return true;
  return holds(element, /^h[1-6]$/) || DomUtils.textContent(element).replace(/\s+/g, " ").length > MIN_SECTION_LENGTH;
}

/** Whether something that a sheet folds away is a tab or a fold for the reader to open, or the page itself while it loads. */
export function mayOpen(element: Element, controlled: Set<string>): boolean {
  const { id = "", role, style = "", hidden } = element.attribs;
  if (hidden !== undefined || /display|height/i.test(style)) return false;
  return role === "tabpanel" || controlled.has(id) || holds(element, /^(main|h1)$/);
}

/** The ids of the elements that the page's buttons open. */
export function controlledIn(top: Element["children"]): Set<string> {
  const buttons = DomUtils.findAll(({ attribs }) => Boolean(attribs["aria-controls"]), top);
  return new Set(buttons.flatMap(({ attribs }) => attribs["aria-controls"]?.match(/\S+/g) ?? []));
}
