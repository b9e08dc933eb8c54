// Every page works without this. It keeps live parts fresh, and puts the focus where the news is.
const POLL_MS = 3000;
const drawn = new Map();

function swap(region, fresh) {
  if (!fresh || fresh.outerHTML === drawn.get(region.id)) return;
  const focused = region.contains(document.activeElement) ? document.activeElement : undefined;
  // Moving a button from under someone's pointer or keys could make them answer the wrong question.
  if (focused?.matches("input, textarea, select, button") || region.querySelector("button:hover")) return;
  drawn.set(region.id, fresh.outerHTML);
  for (const { id } of region.querySelectorAll("details[id][open]"))
    fresh.querySelector(`#${CSS.escape(id)}`)?.setAttribute("open", "");
  const atEnd = innerHeight + scrollY >= document.documentElement.scrollHeight - 80;
  region.toggleAttribute("data-live", fresh.hasAttribute("data-live"));
  region.replaceChildren(...fresh.childNodes);
  const href = focused?.getAttribute("href");
  if (href) region.querySelector(`a[href="${CSS.escape(href)}"]`)?.focus({ preventScroll: true });
  if (atEnd && document.querySelector("#composer")) scrollTo(0, document.documentElement.scrollHeight);
}

function regions() {
  return document.querySelectorAll("[data-live], [data-follow]");
}

async function poll() {
  if (!document.querySelector("[data-live]")) return;
  const options = { headers: { "x-errand-poll": "1" } };
  // The service may be restarting, and the next poll will find it.
  const response = document.hidden ? undefined : await fetch(location.href, options).catch(() => undefined);
  if (response?.status === 401) return location.reload();
  if (response?.ok) {
    const page = new DOMParser().parseFromString(await response.text().catch(() => ""), "text/html");
    for (const region of regions()) swap(region, page.getElementById(region.id));
  }
  setTimeout(poll, POLL_MS);
}

for (const region of regions()) drawn.set(region.id, region.outerHTML);
setTimeout(poll, POLL_MS);

const replies = document.querySelector("#replies");
const composer = document.querySelector("#composer textarea");
(replies?.querySelector(".field input, .field textarea") ?? composer ?? replies)?.focus({ preventScroll: !replies });
composer?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  composer.form.requestSubmit();
});

// After a button that rewrites its own card, carry on from that card.
const left = JSON.parse(sessionStorage.getItem("left"));
sessionStorage.removeItem("left");
if (left?.path === location.pathname && !replies && !location.hash) {
  scrollTo(0, left.top);
  const block = document.querySelectorAll(".block")[left.place];
  block?.setAttribute("tabindex", "-1");
  block?.focus({ preventScroll: true });
} else if (composer && !replies && !location.hash) document.querySelector("#latest")?.scrollIntoView();

// A double click sends one request. The form comes back to life in case the answer was a download.
addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const place = [...document.querySelectorAll(".block")].indexOf(form.closest(".block"));
  sessionStorage.setItem("left", JSON.stringify({ path: location.pathname, top: scrollY, place }));
  setTimeout(() => form.removeAttribute("aria-busy"), 5000);
});

document.querySelector("#browser-zone")?.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
