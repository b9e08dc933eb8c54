// The browser's copy of what was typed and not saved. It belongs to one person at a time.
const OWNER = "typing-owner";
const PREFIX = "typing ";
const KEPT_MS = 14 * 24 * 60 * 60 * 1000;
const MAX_FORMS = 20;
const MAX_CHARACTERS = 1_000_000;

const storedKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
let person;

/** A tab left open by someone who has gone can neither read nor write. */
const isTheirs = () => localStorage.getItem(OWNER) === person;

export const hasAny = () => storedKeys().length > 0;

export function forgetAll() {
  for (const key of [OWNER, ...storedKeys()]) localStorage.removeItem(key);
}

export function forget(form) {
  if (isTheirs()) localStorage.removeItem(PREFIX + form);
}

export function read(form) {
  return isTheirs() ? JSON.parse(localStorage.getItem(PREFIX + form)) : null;
}

/** Newest first, each with its form's name. */
export function list() {
  const forms = isTheirs() ? storedKeys().map((key) => key.slice(PREFIX.length)) : [];
  return forms.map((form) => [form, read(form)]).sort(([, a], [, b]) => b.at - a.at);
}

/** False if it could not be kept. */
export function write(form, copy) {
  const text = JSON.stringify({ ...copy, at: Date.now() });
  if (!isTheirs() || text.length > MAX_CHARACTERS) return false;
  try {
    localStorage.setItem(PREFIX + form, text);
    return true;
  } catch {
    return false;
  }
}

export function openFor(id) {
  person = id;
  if (!isTheirs()) forgetAll();
  localStorage.setItem(OWNER, id);
  for (const [index, [form, { at }]] of list().entries())
    if (index >= MAX_FORMS || at < Date.now() - KEPT_MS) forget(form);
}
