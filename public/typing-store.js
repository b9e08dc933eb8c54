// The browser's copy of what was typed and not saved. It belongs to one person at a time, and is encrypted with
// a key that only their signed-in pages carry. The browser's own ciphers can't finish while a page is being left.
import { xchacha20poly1305 } from "./chacha.js";
import { bytesToHex, hexToBytes, managedNonce } from "./utils.js";

const OWNER = "typing-owner";
const PREFIX = "typing ";
const KEPT_MS = 14 * 24 * 60 * 60 * 1000;
const MAX_FORMS = 20;
const MAX_CHARACTERS = 1_000_000;

const storedKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
const storedForms = () => storedKeys().map((key) => key.slice(PREFIX.length));
let person;
let cipher;

/** A tab left open by someone who has gone can neither read nor write. */
const isTheirs = () => localStorage.getItem(OWNER) === person;

export const hasAny = () => storedKeys().length > 0;

export function forgetAll() {
  for (const key of [OWNER, ...storedKeys()]) localStorage.removeItem(key);
}

export function forget(form) {
  if (isTheirs()) localStorage.removeItem(PREFIX + form);
}

/** Null also for a copy that was made under another key. */
export function read(form) {
  const sealed = isTheirs() && localStorage.getItem(PREFIX + form);
  try {
    return sealed ? JSON.parse(new TextDecoder().decode(cipher.decrypt(hexToBytes(sealed)))) : null;
  } catch {
    return null;
  }
}

/** Newest first, each with its form's name. */
export function list() {
  const copies = storedForms().map((form) => [form, read(form)]);
  return copies.filter(([, copy]) => copy).sort(([, a], [, b]) => b.at - a.at);
}

/** False if it could not be kept. */
export function write(form, copy) {
  const text = JSON.stringify({ ...copy, at: Date.now() });
  if (!isTheirs() || text.length > MAX_CHARACTERS) return false;
  try {
    localStorage.setItem(PREFIX + form, bytesToHex(cipher.encrypt(new TextEncoder().encode(text))));
    return true;
  } catch {
    return false;
  }
}

export function openFor(id, key) {
  person = id;
  cipher = managedNonce(xchacha20poly1305)(hexToBytes(key));
  if (!isTheirs()) forgetAll();
  localStorage.setItem(OWNER, id);
  const fresh = list().filter(([, { at }], index) => index < MAX_FORMS && at >= Date.now() - KEPT_MS);
  for (const form of storedForms()) if (!fresh.some(([kept]) => kept === form)) forget(form);
}
