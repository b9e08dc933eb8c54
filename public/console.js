// Every page works without this. It puts the focus where the news is.
const replies = document.querySelector("#replies");
const composer = document.querySelector("#composer textarea");
const first = replies?.querySelector(".field input, .field textarea") ?? composer ?? replies;
first?.focus({ preventScroll: !replies });
// Going to the place that an address names, such as the latest message, takes the focus away again.
addEventListener("load", () => document.activeElement === document.body && first?.focus({ preventScroll: true }));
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
