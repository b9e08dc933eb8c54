/** Runs in the page. Names what sticks out of the window or its panel, and text below WCAG's contrast of 4.5 to 1. */
export function flawsOnPage() {
  const channels = (color) => color.match(/[\d.]+/g).map(Number);
  function luminance(color) {
    const [red, green, blue] = channels(color)
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }
  function backdrop(element) {
    if (!element) return "rgb(255, 255, 255)";
    const color = getComputedStyle(element).backgroundColor;
    return channels(color)[3] === 0 ? backdrop(element.parentElement) : color;
  }
  function contrast(element, color) {
    const [dark, light] = [luminance(color), luminance(backdrop(element))].sort((one, other) => one - other);
    return (light + 0.05) / (dark + 0.05);
  }

  const flaws = document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways"] : [];
  for (const element of document.body.querySelectorAll("*")) {
    if (!element.checkVisibility() || element.closest(".unseen, option, [inert], :disabled")) continue;
    const style = getComputedStyle(element);
    const flaw = (what) => flaws.push(`${what}: <${element.localName}> ${element.textContent.slice(0, 40)}`);
    const box = element.getBoundingClientRect();
    const frame = element.parentElement.closest(".panel, .node, .flash, .sidebar, body").getBoundingClientRect();
    if (box.width > 0 && (box.right > frame.right + 1 || box.left < frame.left - 1)) flaw("Sticks out");

    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (hasText && style.overflowX === "visible" && element.scrollWidth > element.clientWidth + 1) flaw("Spills");
    const inks = [
      (hasText || element.matches("input, select, textarea")) &&
        (element instanceof SVGElement ? style.fill : style.color),
      element.placeholder && getComputedStyle(element, "::placeholder").color,
    ];
    if (inks.some((ink) => ink && contrast(element, ink) < 4.5)) flaw("Faint");
  }
  return flaws;
}
