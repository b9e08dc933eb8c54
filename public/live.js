// Every page works without this. It keeps the counts, the tab's title and the live parts of a page up to date.
import { morph, steadily } from "./morph.js";

const POLL_MS = 3000;
const NEWS = "/console/news";
const AS_POLL = { headers: { "x-errand-poll": "1" } };
const TITLE_COUNT = /^\(\d+\) /;
const SIGNED_OUT = "You are signed out, so this page no longer updates.";
const UNREACHABLE = "Errand isn't answering, so this page may be out of date.";
const [announcer, trouble] = ["#announcer", "#trouble"].map((id) => document.querySelector(id));

const sourceOf = (part) => part.dataset.from ?? location.href;

/** All of them while any is unsettled, since an undo that is under way changes a run that has ended. */
function liveParts() {
  return document.querySelector("[data-live], [data-gone]") ? [...document.querySelectorAll("[data-part]")] : [];
}

async function load(source) {
  const response = await fetch(source, AS_POLL).catch(() => undefined);
  if (response?.status === 401) return { problem: SIGNED_OUT };
  const text = response && response.status < 500 && (await response.text().catch(() => undefined));
  return text ? { page: new DOMParser().parseFromString(text, "text/html") } : { problem: UNREACHABLE };
}

function showCounts(page) {
  const sentences = [];
  for (const fresh of page.querySelectorAll("#navigation .count")) {
    const count = document.getElementById(fresh.id);
    const rise = fresh.dataset.amount - count.dataset.amount;
    if (rise > 0 || (rise === 0 && fresh.dataset.news !== count.dataset.news)) sentences.push(fresh.dataset.news);
    if (!count.isEqualNode(fresh)) count.replaceWith(fresh);
  }
  if (sentences.length > 0) announcer.textContent = sentences.join(". ");
  document.title = (TITLE_COUNT.exec(page.title)?.[0] ?? "") + document.title.replace(TITLE_COUNT, "");
}

/** Chat has this form while it has something unread, which is read once the end is in view. */
async function markRead() {
  const form = document.querySelector("#mark-read");
  if (!form || document.hidden || document.querySelector("#latest").getBoundingClientRect().top > innerHeight) return;
  const body = new URLSearchParams(new FormData(form));
  await fetch(NEWS, { ...AS_POLL, method: "POST", body, redirect: "manual" }).catch(() => undefined);
  const { page } = await load(NEWS);
  if (page) showCounts(page);
}

async function refresh() {
  // A tab that nobody is looking at needs only its title.
  const parts = document.hidden ? [] : liveParts();
  for (const source of new Set(parts.length > 0 ? parts.map(sourceOf) : [NEWS])) {
    const { page, problem = "" } = await load(source);
    if (trouble.textContent !== problem) trouble.textContent = problem;
    if (!page) return;
    showCounts(page);
    steadily(() => {
      for (const part of parts.filter((each) => sourceOf(each) === source)) {
        const fresh = page.getElementById(part.id);
        if (fresh) morph(part, fresh);
      }
    });
  }
  await markRead();
}

let timer;
let polling = Promise.resolve();

/** One at a time, so that an older answer never replaces a newer one. */
function poll() {
  polling = polling.then(refresh).catch(reportError);
  polling.then(() => {
    clearTimeout(timer);
    timer = setTimeout(poll, POLL_MS);
  });
}

if (announcer) {
  polling = markRead();
  timer = setTimeout(poll, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
}
