import { compile } from "css-select";
import { type CssNode, generate, ident, type List, parse, type Selector, walk } from "css-tree";
import { type AnyNode, type Element, isTag } from "domhandler";
import { DomUtils } from "htmlparser2";
import { ActionError } from "../../common/errors.js";

const MAX_SELECTOR_PARTS = 20;
export const MAX_CSS_LENGTH = 2_000_000;
const MAX_SELECTORS_LENGTH = 100_000;
const MAX_RULES = 20_000;
/** Each rule tried, and each element that it looks at, is a step. */
const MAX_STEPS = 20_000_000;

const PROPERTIES = [
  ...["display", "visibility", "content-visibility", "opacity", "font-size"],
  ...["height", "max-height", "min-height", "overflow", "padding", "padding-top", "padding-bottom", "flex"],
  ...["animation", "transition", "transform"],
] as const;
/** Other ways to set much the same thing. */
const ALIASES = new Map<string, Property>([
  ["font", "font-size"],
  ["overflow-y", "overflow"],
  ["flex-grow", "flex"],
  ["animation-name", "animation"],
  ["transition-property", "transition"],
  ["translate", "transform"],
]);
const MENTION = new RegExp([...PROPERTIES, ...ALIASES.keys()].join("|"), "i");
const HIDING = /^(none|hidden|collapse|clip)$/;
/** What is true of the page as it stands, and quick to test. Any other, such as :hover, never applies. */
const STEADY = /^(not|is|where|root|empty|checked|disabled|enabled|(first|last|only|nth)-(child|of-type))$/;

type Property = (typeof PROPERTIES)[number];
export type Style = Partial<Record<Property, string>>;
type Setting = { property: Property; value: string; weight: number };
type Rule = { selector: string; matches?: (element: Element) => boolean; settings: Setting[]; order: number };
/** It applies where all of its media queries do. */
export type Sheet = { css: string; media: string[] };
type Scope = { reach: Reach; isLayered: boolean; selectors?: string };

const WEIGHT = { important: 1e10, inline: 1e9, unlayered: 1e8, id: 1e6, class: 1e3, tag: 1 };

export function isNought(value: string | undefined): boolean {
  return /^(0+(\.0+)?|\.0+)[a-z%]*$/.test(value ?? "");
}

function settingsIn(block: List<CssNode>): Setting[] {
  return block.toArray().flatMap((node) => {
    if (node.type !== "Declaration") return [];
    const written = node.property.toLowerCase();
    const property = PROPERTIES.find((name) => name === written) ?? ALIASES.get(written);
    const value = generate(node.value).trim().toLowerCase();
    return property ? [{ property, value, weight: node.important ? WEIGHT.important : 0 }] : [];
  });
}

function selectorsIn(written: string): Selector[] {
  if (written.length > MAX_SELECTORS_LENGTH) throw tooIntricate();
  try {
    const list = parse(written, { context: "selectorList" });
    return list.type === "SelectorList" ? list.children.toArray().filter((node) => node.type === "Selector") : [];
  } catch {
    // A browser, too, passes over a rule that it cannot read.
    return [];
  }
}

/** Undefined for a selector that is not followed. */
function specificity(selector: Selector): number | undefined {
  let [total, parts, isSteady] = [0, 0, true];
  walk(selector, (node: CssNode) => {
    parts += 1;
    if (node.type === "IdSelector") total += WEIGHT.id;
    if (node.type === "ClassSelector" || node.type === "AttributeSelector") total += WEIGHT.class;
    if (node.type === "TypeSelector" && node.name !== "*") total += WEIGHT.tag;
    if (node.type === "PseudoElementSelector" || (node.type === "Combinator" && node.name === "~")) isSteady = false;
    if (node.type !== "PseudoClassSelector") return;
    isSteady &&= STEADY.test(node.name);
    if (!/^(not|is|where)$/.test(node.name)) total += WEIGHT.class;
  });
  return isSteady && parts <= MAX_SELECTOR_PARTS ? total : undefined;
}

/** A class, id or tag that every match must have, so that an element is tried against few rules. */
function keyOf(selector: Selector): string {
  const parts = selector.children.toArray();
  const last = parts.slice(parts.findLastIndex(({ type }) => type === "Combinator") + 1);
  for (const part of last) {
    if (part.type === "ClassSelector") return `.${ident.decode(part.name)}`;
    if (part.type === "IdSelector") return `#${ident.decode(part.name)}`;
  }
  return last[0]?.type === "TypeSelector" ? last[0].name.toLowerCase() : "*";
}

function tooIntricate(): ActionError {
  return new ActionError("refused", "The page has too many style rules to read. Try its feed or a plain version.");
}

type Reach = "every screen" | "some screens" | "no screen";

function reachOf(media: string, outer: Reach): Reach {
  const queries = media.split(",").map((query) => query.trim().toLowerCase());
  if (outer === "no screen" || queries.every((query) => /^(only )?(print|speech)\b/.test(query))) return "no screen";
  return queries.some((query) => /^(only )?(screen|all|)$/.test(query)) ? outer : "some screens";
}

/** Gives what a page's style sheets and an element's own `style` say about whether it is drawn. */
export function cascadeOf(sheets: Sheet[]): (element: Element) => Style {
  const rules = new Map<string, Rule[]>();
  let order = 0;
  let displayRules = 0;
  let steps = 0;
  const spend = (amount: number): void => {
    steps += amount;
    if (steps > MAX_STEPS) throw tooIntricate();
  };
  const adapter = {
    ...DomUtils,
    isTag(node: AnyNode): node is Element {
      spend(1);
      return isTag(node);
    },
  };

  function add(selector: Selector, settings: Setting[], isLayered: boolean): void {
    const weight = specificity(selector);
    if (weight === undefined) return;
    if (settings.some(({ property }) => /display|visibility/.test(property))) displayRules += 1;
    if (displayRules > MAX_RULES || order > 3 * MAX_RULES) throw tooIntricate();
    const alike = rules.get(keyOf(selector)) ?? [];
    alike.push({
      selector: generate(selector),
      order: order++,
      settings: settings.map((set) => ({ ...set, weight: set.weight + weight + (isLayered ? 0 : WEIGHT.unlayered) })),
    });
    rules.set(keyOf(selector), alike);
  }

  /** Most of a site's rules are for its other pages, so each is compiled when first tried. */
  function applies(rule: Rule, element: Element): boolean {
    try {
      rule.matches ??= compile<AnyNode, Element>(rule.selector, { adapter });
    } catch {
      // A browser, too, passes over a selector that it does not know.
      rule.matches = () => false;
    }
    return rule.matches(element);
  }

  function read(nodes: List<CssNode>, scope: Scope): void {
    const { reach, isLayered, selectors } = scope;
    if (reach === "no screen") return;
    // Text that shows on some screens is on the page.
    const settings = settingsIn(nodes).filter(
      ({ value }) => reach === "every screen" || !(HIDING.test(value) || isNought(value)),
    );
    if (selectors && settings.length > 0) {
      spend(selectors.length);
      for (const selector of selectorsIn(selectors)) add(selector, settings, isLayered);
    }
    for (const node of nodes) {
      if (node.type === "Atrule" && node.block && /^(media|supports|container|layer)$/i.test(node.name)) {
        const isLayer = node.name === "layer";
        const condition = node.prelude && !isLayer ? generate(node.prelude) : "";
        read(node.block.children, { ...scope, reach: reachOf(condition, reach), isLayered: isLayered || isLayer });
      }
      if (node.type !== "Rule" || node.prelude.type !== "Raw") continue;
      const parts = selectors ? node.prelude.value.split("&") : [node.prelude.value];
      if ((parts.length - 1) * (selectors?.length ?? 0) > MAX_SELECTORS_LENGTH) throw tooIntricate();
      read(node.block.children, { ...scope, selectors: parts.join(`:is(${selectors})`) });
    }
  }

  const telling = sheets.filter(({ css }) => MENTION.test(css));
  if (telling.reduce((sum, { css }) => sum + css.length, 0) > MAX_CSS_LENGTH) throw tooIntricate();
  for (const { css, media } of telling) {
    const sheet = parse(css, { parseValue: false, parseAtrulePrelude: false, parseRulePrelude: false });
    const reach = media.reduce<Reach>((outer, query) => reachOf(query, outer), "every screen");
    if (sheet.type === "StyleSheet") read(sheet.children, { reach, isLayered: false });
  }

  return (element) => {
    const { id, class: classes = "", style = "" } = element.attribs;
    const keys = new Set(["*", element.name, `#${id ?? ""}`, ...classes.split(/\s+/).map((name) => `.${name}`)]);
    const likely = [...keys].flatMap((key) => rules.get(key) ?? []);
    spend(likely.length);
    const matched = likely.filter((rule) => applies(rule, element)).sort((a, b) => a.order - b.order);
    const own = MENTION.test(style) ? parse(style, { context: "declarationList", parseValue: false }) : undefined;
    const inline = own?.type === "DeclarationList" ? settingsIn(own.children) : [];
    const settings = [
      ...matched.flatMap((rule) => rule.settings),
      ...inline.map((set) => ({ ...set, weight: set.weight + WEIGHT.inline })),
    ].sort((a, b) => a.weight - b.weight);
    return Object.fromEntries(settings.map(({ property, value }) => [property, value]));
  };
}
