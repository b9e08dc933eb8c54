// Brings a part of the page up to date. What is typed stays, and so does the control that is under the pointer.
import morphdom from "./morphdom.js";

const CONTROLS = "a, button, summary, input, textarea, select";
const FIELDS = "input:not([type=hidden]), textarea, select";
/** The person or a script set these, so the server knows nothing of them. */
const OWN_ATTRIBUTES = ["open", "tabindex", "aria-busy"];

/** What an element stands for. A row is known by its first button or link, so it never turns into another's row. */
function meaningOf(element) {
  const name = element.getAttribute("data-key") ?? element.getAttribute("id");
  if (name) return name;
  if (element.matches("section")) return element.getAttribute("aria-label");
  if (element.matches("a")) return element.getAttribute("href");
  if (element.matches("form")) {
    const sent = [...element.querySelectorAll("input[type=hidden]:not([name^=_])")].map(({ value }) => value);
    return element.querySelector("[data-key]")?.dataset.key ?? [element.getAttribute("action"), ...sent].join(" ");
  }
  const first = element.matches(".block, li, tr") && (element.querySelector("form") ?? element.querySelector("a"));
  return first ? meaningOf(first) : null;
}

function keysIn(root) {
  const [keys, seen] = [new Map(), new Map()];
  for (const element of root.querySelectorAll("*")) {
    const meaning = meaningOf(element);
    if (!meaning) continue;
    const name = `${element.localName} ${meaning}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    keys.set(element, `${seen.get(name)} ${name}`);
  }
  return keys;
}

/** Where `element` is in the fresh page, or else the nearest thing around it that is. */
function counterpart(element, region, fresh, keys, byKey) {
  if (element === region) return fresh;
  if (keys.has(element)) return byKey.get(keys.get(element)) ?? fresh;
  const around = counterpart(element.parentElement, region, fresh, keys, byKey);
  return [...around.children].find((child) => child.cloneNode().isEqualNode(element.cloneNode())) ?? around;
}

/** If what is in use has gone, it stays for now, dimmed. Otherwise the next row's button would take its place. */
function keepInUse(inUse, region, fresh) {
  const keys = keysIn(region);
  const byKey = new Map([...keysIn(fresh)].map(([element, key]) => [key, element]));
  // In document order, so this is the outermost.
  const [gone] = [...keys].find(([element, key]) => element.contains(inUse) && !byKey.has(key)) ?? [];
  if (!gone) return;
  const copy = gone.cloneNode(true);
  copy.setAttribute("data-gone", "");
  const parent = counterpart(gone.parentElement, region, fresh, keys, byKey);
  parent.insertBefore(copy, parent.children[[...gone.parentElement.children].indexOf(gone)] ?? null);
}

function hovered() {
  // On a touch screen, the last thing tapped counts as hovered for ever.
  if (!matchMedia("(hover: hover)").matches) return null;
  return document.querySelector(`main :is(${CONTROLS}):hover:not(#composer *)`);
}

export function morph(region, fresh) {
  const typedIn = [...region.querySelectorAll("input, textarea")].filter((box) => box.value !== box.defaultValue);
  for (const inUse of [hovered(), ...typedIn]) if (region.contains(inUse)) keepInUse(inUse, region, fresh);
  const keys = new Map([...keysIn(region), ...keysIn(fresh)]);
  const focused = region.contains(document.activeElement) ? document.activeElement : undefined;
  morphdom(region, fresh, {
    getNodeKey: (node) => keys.get(node),
    onBeforeElUpdated(old, next) {
      for (const name of OWN_ATTRIBUTES) if (old.hasAttribute(name)) next.setAttribute(name, old.getAttribute(name));
      return !old.matches(FIELDS);
    },
  });
  if (!focused || focused === document.activeElement) return;
  // Moving an element takes its focus away. If it has gone, the next Tab starts from here and not from the top.
  if (!focused.isConnected) region.tabIndex = -1;
  (focused.isConnected ? focused : region).focus({ preventScroll: true });
}

/** Makes a change, and scrolls so that the control in use stays put. Where the page is too short, it is padded. */
export function steadily(change) {
  const { style } = document.querySelector("main");
  const anchor = hovered() ?? document.querySelector(`main :is(${FIELDS}):focus:not(#composer *)`);
  const top = anchor?.getBoundingClientRect().top;
  const atEnd = innerHeight + scrollY >= document.documentElement.scrollHeight - 80;
  style.marginTop = style.marginBottom = "";
  change();
  if (!anchor?.isConnected) {
    if (atEnd && document.querySelector("#composer")) scrollTo(0, document.documentElement.scrollHeight);
    return;
  }
  const wanted = scrollY + anchor.getBoundingClientRect().top - top;
  if (wanted < 0) style.marginTop = `${-wanted}px`;
  scrollTo(scrollX, wanted);
  if (wanted - scrollY < 1) return;
  style.marginBottom = `${wanted + innerHeight}px`;
  const excess = document.documentElement.scrollHeight - innerHeight - wanted;
  style.marginBottom = `${Math.ceil(wanted + innerHeight - excess)}px`;
  scrollTo(scrollX, wanted);
}
