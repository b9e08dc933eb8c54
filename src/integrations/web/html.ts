import { type ChildNode, DomHandler, type Element, isTag, isText } from "domhandler";
import { DomUtils, Parser } from "htmlparser2";
import { ActionError } from "../../common/errors.js";
import { count } from "../../common/words.js";
import { type Content, type LinePosition, tidyLines } from "./content.js";
import { gapIn } from "./gaps.js";
import { type Fetching, loadSheets, type NamedSheet } from "./linked-sheets.js";
import {
  controlledIn,
  FURNITURE,
  isAnimated,
  isFlat,
  isInert,
  isTiny,
  isUndisplayed,
  mayFadeIn,
  mayOpen,
} from "./sight.js";
import { cascadeOf, isNought, type Sheet, type Style } from "./styles.js";

const MAX_DEPTH = 1000;
const MAX_ELEMENTS = 150_000;

const FEED_TYPE = /^application\/(rss\+xml|atom\+xml|rdf\+xml|feed\+json)/i;
const BLOCK =
  /^(address|article|aside|blockquote|br|button|caption|d[dlt]|details|dialog|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|li|main|nav|[ou]l|option|p|pre|section|summary|table|tr)$/;
const HEADING = /^(h[1-6]|dt|summary|caption)$/;
const ENTRY = /^(li|tr|article|option)$/;

type Setting = { invisible: boolean; tiny: boolean; furniture: boolean; preformatted: boolean };
type Line = { text: string; place: LinePosition; isPlaced: boolean };
type Look = {
  styleOf(element: Element): Style;
  lacksSheets: boolean;
  /** Collects the elements that are not drawn. */
  hidden?: Set<Element>;
  /** Whether to take something hidden as seen. It is `faded` when it keeps its room on the page. */
  comesIn(element: Element, style: Style, how: "faded" | "folded"): boolean;
};

class BoundedHandler extends DomHandler {
  private elements = 0;

  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > MAX_DEPTH) {
      throw new ActionError("refused", `The page is nested more than ${count(MAX_DEPTH, "level")} deep.`);
    }
    if (++this.elements > MAX_ELEMENTS) {
      throw new ActionError("refused", `The page is too large: it has over ${count(MAX_ELEMENTS, "element")}.`);
    }
    super.onopentag(name, attributes);
  }

  override oncomment(): void {}
}

/** The elements with these names that the page itself holds, as opposed to its templates and pictures. */
function allNamed(nodes: ChildNode[], ...names: string[]): Element[] {
  return nodes.filter(isTag).flatMap((node) => {
    if (names.includes(node.name)) return [node];
    return isInert(node) ? [] : allNamed(node.children, ...names);
  });
}

function shapeOf({ name, attribs }: Element): string {
  return `${name}.${attribs.class?.trim().split(/\s/, 1)[0] ?? ""}`;
}

export function parseHtml(html: string): ChildNode[] {
  const handler = new BoundedHandler();
  new Parser(handler).end(html);
  return handler.root.children;
}

function baseOf(top: ChildNode[], address: string): string {
  const written = allNamed(top, "base")[0]?.attribs.href ?? "";
  return URL.canParse(written, address) ? new URL(written, address).href : address;
}

/** The feed that a page names as its own. One of comments comes last. */
export function feedNamedIn(html: string, address: string): URL | undefined {
  const top = parseHtml(html);
  const base = baseOf(top, address);
  const links = allNamed(top, "link")
    .map(({ attribs }) => attribs)
    .filter(
      ({ rel = "", type = "", href }) =>
        /\balternate\b/i.test(rel) && FEED_TYPE.test(type) && href && URL.canParse(href, base),
    );
  const { href } = links.find(({ title, href }) => !/comments/i.test(`${title} ${href}`)) ?? links[0] ?? {};
  return href ? new URL(href, base) : undefined;
}

function sheetsNamedIn(top: ChildNode[], base: string): NamedSheet[] {
  return allNamed(top, "style", "link").flatMap((element): NamedSheet[] => {
    const { rel = "", href, media = "", as, onload, disabled } = element.attribs;
    if (element.name === "style") return [{ url: base, css: DomUtils.textContent(element), media: [media] }];
    // A sheet that must not hold up the page is linked as a preload or for print, and switched on once it has come.
    const applies = /\bstylesheet\b/i.test(rel) ? !/\balternate\b/i.test(rel) : as === "style" && onload;
    if (!applies || disabled !== undefined || !href || !URL.canParse(href, base)) return [];
    return [{ url: new URL(href, base).href, media: onload ? [] : [media] }];
  });
}

function ownSheets(named: NamedSheet[]): Sheet[] {
  return named.flatMap(({ css, media }) => (css === undefined ? [] : [{ css, media }]));
}

/** Reads markup by itself, such as a feed's entry. */
export function readHtml(html: string): Content {
  const top = parseHtml(html);
  return readStyled(top, ownSheets(sheetsNamedIn(top, "")), true);
}

/** Reads a page with the style sheets that it links. Where those pass a limit, it is read without them. */
export async function readLinkedHtml(html: string, address: string, fetching: Fetching): Promise<Content> {
  const top = parseHtml(html);
  const named = sheetsNamedIn(top, baseOf(top, address));
  const loaded = await loadSheets(named, new URL(address), fetching);
  const own = ownSheets(named);
  try {
    if (loaded) return readStyled(top, loaded.sheets, !loaded.isComplete);
  } catch (error) {
    if (!(error instanceof ActionError) || loaded?.sheets.length === own.length) throw error;
  }
  return readStyled(top, own, true);
}

function readStyled(top: ChildNode[], sheets: Sheet[], mayLackSheets: boolean): Content {
  const lacksSheets = mayLackSheets && allNamed(top, "link").some(({ attribs }) => attribs.rel === "stylesheet");
  const look = { styleOf: cascadeOf(sheets), lacksSheets };
  const hasScripts = allNamed(top, "script").some(({ attribs }) => !/json/i.test(attribs.type ?? ""));
  // The first thing that such a page's script does.
  for (const { attribs } of hasScripts ? allNamed(top, "html", "body") : []) {
    if (attribs.class) attribs.class = attribs.class.replace(/(^|\s)no-js(?!\S)/, "$1js");
  }
  const controlled = controlledIn(top);
  const hidden = new Set<Element>();
  let hasGuessed = false;
  const seen = readSeen(top, {
    ...look,
    hidden,
    comesIn(element, style, how) {
      const comes = hasScripts && (how === "faded" ? mayFadeIn(element, style) : mayOpen(element, controlled));
      hasGuessed ||= comes;
      return comes;
    },
  });
  const content = {
    ...seen,
    gap: gapIn(top, hidden, hasScripts),
    written: hasScripts ? DomUtils.textContent(top) : "",
  };
  return hasGuessed ? { ...content, atFirst: readSeen(top, { ...look, comesIn: () => false }).text } : content;
}

/** The words that a reader sees, a block to a line, and the clues that they are not the page that was meant. */
function readSeen(top: ChildNode[], { styleOf, lacksSheets, hidden, comesIn }: Look): Content {
  const clues = { mainLength: 0, hasScripts: allNamed(top, "script").length > 0, asksPassword: false };
  const lines: Line[] = [];
  let pending = "";
  let heading = -1;

  function endLine(): void {
    for (const text of tidyLines(pending, lines.length)) lines.push({ text, place: [-1, heading], isPlaced: false });
    pending = "";
  }

  function write(text: string, { invisible, tiny, preformatted, furniture }: Setting): void {
    if (tiny) pending += " ";
    if (invisible || tiny) return;
    const words = preformatted ? text : text.replace(/\s+/g, " ");
    pending += words;
    if (!furniture) clues.mainLength += words.trim().length;
  }

  /** The lines of a list's entry, or of one card among several, belong together. The innermost record keeps them. */
  function bind(start: number): void {
    const own = lines.slice(start).filter(({ isPlaced }) => !isPlaced);
    const first = own[0] ? lines.indexOf(own[0], start) : -1;
    for (const line of own) {
      line.isPlaced = true;
      if (own.length > 1) line.place = [first, line === own[0] || line.place[1] >= start ? line.place[1] : first];
    }
  }

  function visit(element: Element, outer: Setting, hasTwin: boolean): void {
    const { name, attribs } = element;
    // A page that hides all of itself does so only until its scripts have run.
    const isWhole = name === "html" || name === "body";
    if (isInert(element) && name !== "iframe") return;
    const style: Style = isWhole ? {} : styleOf(element);
    const isFolded = isUndisplayed(element, style, lacksSheets) || (isFlat(style) && !isAnimated(style));
    if (!isWhole && isFolded && !comesIn(element, style, "folded")) return void hidden?.add(element);
    const { visibility = "inherit" } = style;
    const isVeiled = /^(hidden|collapse)$/.test(visibility);
    const isClear = isNought(style.opacity);
    const staysFaded = (isVeiled || isClear) && !isAnimated(style) && !comesIn(element, style, "faded");
    if (staysFaded) hidden?.add(element);
    if ((isClear && staysFaded) || name === "iframe") return;
    const setting: Setting = {
      invisible: /^(inherit|unset)$/.test(visibility) ? outer.invisible : staysFaded,
      // A sheet that was not read may give what is inside a size again.
      tiny: isTiny(element, style, outer.tiny && !lacksSheets),
      furniture: outer.furniture || FURNITURE.test(name),
      preformatted: outer.preformatted || name === "pre",
    };
    if (name === "input") {
      const type = attribs.type?.toLowerCase() ?? "";
      clues.asksPassword ||= type === "password" && !setting.invisible && !setting.furniture;
      if (/^(submit|button|reset)$/.test(type)) write(` ${attribs.value ?? ""} `, setting);
    }
    const isCard = name === "a" && element.children.some((child) => isTag(child) && BLOCK.test(child.name));
    if (!BLOCK.test(name) && !isCard) {
      if (/^t[dh]$/.test(name)) pending += " ";
      visitAll(element.children, setting);
      return;
    }
    endLine();
    const [start, outerHeading] = [lines.length, heading];
    if (HEADING.test(name)) heading = -1;
    visitAll(element.children, setting);
    endLine();
    if (HEADING.test(name)) heading = lines.length > start ? start : outerHeading;
    else if (ENTRY.test(name) || (hasTwin && lines.length - start > 1)) {
      bind(start);
      heading = outerHeading;
    }
  }

  function visitAll(nodes: ChildNode[], setting: Setting): void {
    const shapes = new Map<string, number>();
    for (const shape of nodes.filter(isTag).map(shapeOf)) shapes.set(shape, (shapes.get(shape) ?? 0) + 1);
    for (const node of nodes) {
      if (isText(node)) write(node.data, setting);
      else if (isTag(node)) visit(node, setting, shapes.get(shapeOf(node)) !== 1);
    }
  }

  visitAll(top, { invisible: false, tiny: false, furniture: false, preformatted: false });
  endLine();
  return {
    ...clues,
    title: DomUtils.textContent(allNamed(top, "title").slice(0, 1)),
    text: lines.map(({ text }) => text).join("\n"),
    places: lines.map(({ place }) => place),
  };
}
