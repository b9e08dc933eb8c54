/** Errand runs no scripts, so it looks for the places that they would fill in. */

import { type ChildNode, type Element, isTag, isText } from "domhandler";
import { DomUtils } from "htmlparser2";
import type { Gap } from "./content.js";
import { FURNITURE, isInert } from "./sight.js";

/** Where the common frameworks put a whole page. */
const MOUNT = /^(root|app|app-root|_+(next|nuxt|gatsby)|svelte)$/i;
const MAX_HEADING_PARTS = 10;
const LIST = /^(tbody|[ou]l|table)$/;
const BOX = /^(div|section)$|-/;
const STAND_IN = /^loading(( \S+){0,3} ?(\.{3}|…))?$|\{\{[^{}]+\}\}/i;

/** A film or a counter has nothing to read. */
function isReadFrame({ name, attribs }: Element): boolean {
  const { src, width = "", height = "", allow = "" } = attribs;
  const isFilm = "allowfullscreen" in attribs || /autoplay|picture-in-picture/.test(allow);
  const isSpeck = [width, height].some((size) => /^[01](px)?$/.test(size));
  return name === "iframe" && Boolean(src ?? attribs["data-src"]) && !isFilm && !isSpeck;
}

function isMain({ name, attribs }: Element): boolean {
  return name === "main" || MOUNT.test(name) || (name === "div" && MOUNT.test(attribs.id ?? ""));
}

/** The page's main part if that is missing, or else its first gap. `hidden` holds the elements that are not drawn. */
export function gapIn(top: ChildNode[], hidden: Set<Element>, hasScripts: boolean): Gap | undefined {
  const gaps: Gap[] = [];
  let heading = "";
  /** A heading or a "Price:" that nothing has followed yet. */
  let label = "";
  const texts: string[] = [];
  let pictures = 0;
  const titles = { seen: false, hidden: false };
  const found = (isWhole = false): void => void gaps.push({ isWhole, near: label || heading });

  function read(words: string): void {
    if (!words) return;
    if (hasScripts && STAND_IN.test(words)) found();
    label = words.endsWith(":") ? words : "";
    texts.push(words);
  }

  function awaitsText({ name, attribs }: Element): boolean {
    if (attribs["aria-busy"] === "true") return true;
    const isAddressed = attribs.id !== undefined || (name.includes("-") && !name.includes("icon"));
    return isAddressed && (LIST.test(name) || label.endsWith(":") || (label !== "" && BOX.test(name)));
  }

  function visit(element: Element): void {
    const { name, attribs, children } = element;
    if (hidden.has(element)) {
      titles.hidden ||= DomUtils.existsOne((each) => /^(main|h1)$/.test(each.name), [element]);
      if (hasScripts && Object.keys(attribs).some((attribute) => attribute.endsWith("-cloak"))) found();
      return;
    }
    if (isReadFrame(element)) found();
    titles.seen ||= name === "h1";
    if (isInert(element) || FURNITURE.test(name)) {
      titles.seen ||= DomUtils.existsOne((each) => each.name === "h1", children);
      return;
    }
    const [before, picturesBefore] = [texts.length, pictures];
    if (/^(img|input)$/.test(name)) pictures += 1;
    // Braces in a listing are meant as they stand.
    if (/^(pre|code)$/.test(name)) read("…");
    else visitAll(children);
    if (/^h[1-6]$/.test(name) && texts.length > before) {
      heading = texts.slice(before, before + MAX_HEADING_PARTS).join(" ");
      label = heading;
    }
    const isBlank = texts.length === before && pictures === picturesBefore;
    if (hasScripts && isBlank && (isMain(element) || awaitsText(element))) found(isMain(element));
  }

  function visitAll(nodes: ChildNode[]): void {
    for (const node of nodes) {
      if (isText(node)) read(node.data.trim());
      else if (isTag(node)) visit(node);
    }
  }

  visitAll(top);
  if (hasScripts && titles.hidden && !titles.seen) found(true);
  return gaps.find(({ isWhole }) => isWhole) ?? gaps[0];
}
