// Every page works without this. What is typed in a form comes back until the server has taken it or it is discarded.
import * as store from "./typing-store.js";

const FIELDS = "[name]:is(input, textarea, select):not([type=hidden], [type=file], [data-secret], .picker)";
const TEXT_FIELDS = "textarea, input:not([type=hidden], [type=file], [type=checkbox])";
/** A credential in a field that is not meant for one. Erring here costs only a question before leaving. */
const CREDENTIALS = [
  /(token|secret|passw(or)?d|\bpwd|\bpass|authorization|api[ _.-]*key)["']? *([:=]|is\b) *["']?[^\s"'{]/i,
  /\bpassword +\S*[\d!$%^*+?@#]|\bbearer +[\w.~+/-]{8}|:\/\/[^\s/:@]+:[^\s/@]+@/i,
  /\b(xox[a-z]-|xapp-|sk-|gh[a-z]_|github_pat_|lin_api_|errand_)[\w-]{12}|(?<![\w-])[a-z]{4}(-[a-z]{4}){3}(?![\w-])/,
];

const elsewhere = document.querySelector("#unsaved");
/** The forms that were typed in on this page, and whether the browser has a copy. */
const touched = new Map();

const keeps = (form) => form?.getAttribute("method") === "post" && form.querySelector(TEXT_FIELDS);
const fieldsOf = (form) => new Map([...form.querySelectorAll(FIELDS)].map((field) => [field.name, field]));
const baseOf = (form) => form.querySelector(":scope > [name=base]");
const changesIn = ({ was, now }) => Object.keys({ ...was, ...now }).filter((at) => (was[at] ?? "") !== (now[at] ?? ""));

/** The same on every visit, whichever version the form edits. */
function nameOf(form) {
  const carried = form.querySelectorAll(":scope > [type=hidden]:not([name^=_], [name=base]), [name=_workspace]");
  return JSON.stringify([form.getAttribute("action"), ...[...carried].map(({ value }) => value)]);
}

function titleOf(form) {
  const heading = form.closest(".panel")?.querySelector("h2")?.textContent;
  return [document.title.replace(/^\(\d+\) | · Errand$/g, ""), heading].filter(Boolean).join(" · ");
}

function typedIn(field) {
  return field.type === "checkbox" && !field.checked ? "" : field.value;
}

function drawnIn(field) {
  if (field.type === "checkbox") return field.defaultChecked ? field.value : "";
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

function valuesOf(form, readField) {
  return Object.fromEntries([...fieldsOf(form)].map(([name, field]) => [name, readField(field)]));
}

/** What says that a value is a key can be its field's name, or the field before it. */
function holdsCredential(values) {
  const texts = [Object.values(values).join(": "), ...Object.entries(values).map((pair) => pair.join(": "))];
  return texts.some((text) => CREDENTIALS.some((pattern) => pattern.test(text)));
}

/** What each form held before anything was typed, where that is not what this page drew. */
const beginnings = new WeakMap();

/** A copy has an `id` once it is sent, by which later pages tell what became of it. */
function keep(form, id) {
  const copy = {
    id,
    was: beginnings.get(form) ?? valuesOf(form, drawnIn),
    now: valuesOf(form, typedIn),
    base: baseOf(form)?.value,
    held: form.querySelector("[name=_held]")?.value,
    page: form.querySelector("[name=_back]").value,
    title: titleOf(form),
  };
  const isChanged = changesIn(copy).length > 0;
  const isKept =
    isChanged && ![copy.was, copy.now, [copy.held]].some(holdsCredential) && store.write(nameOf(form), copy);
  if (!isKept) store.forget(nameOf(form));
  if (isChanged) touched.set(form, isKept);
  else touched.delete(form);
}

function discard(form) {
  touched.delete(form);
  store.forget(nameOf(form));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function notice(words, texts, actions) {
  const shown = texts.filter(Boolean).map((text) => element("pre", {}, text));
  const row = element("div", { className: "unsaved row" }, element("span", {}, ...words));
  if (shown.length > 0) row.append(element("details", {}, element("summary", {}, "What you typed"), ...shown));
  for (const [label, act] of Object.entries(actions)) {
    const onclick = () => {
      row.remove();
      act();
    };
    row.append(element("button", { type: "button", className: "button", onclick }, label));
  }
  return row;
}

function fill(form, copy, drawnBase) {
  const [fields, homeless] = [fieldsOf(form), []];
  for (const name of changesIn(copy)) {
    const [field, value] = [fields.get(name), copy.now[name] ?? ""];
    if (!field || (field.options && ![...field.options].some((option) => option.value === value))) {
      homeless.push(value);
      continue;
    }
    if (field.type === "checkbox") field.checked = value !== "";
    else field.value = value;
    field.closest("details")?.setAttribute("open", "");
  }
  const undo = () => {
    discard(form);
    form.reset();
    beginnings.delete(form);
    if (drawnBase) baseOf(form).value = drawnBase;
  };
  form.prepend(notice(["You typed this earlier. It is not saved or sent yet."], homeless, { Discard: undo }));
}

/** A form that had gained or lost fields is drawn again by the server, which saves nothing. */
function redraw(form, { now, base, held }) {
  const values = Object.entries({ ...now, base, _held: held, change: "redraw", _form: nameOf(form) });
  const sender = element(
    "form",
    { method: "post", action: form.getAttribute("action"), hidden: true },
    ...[...form.querySelectorAll(":scope > [name^=_]")].map((carried) => carried.cloneNode()),
    ...values.map(([name, value]) => element("input", { type: "hidden", name, value })),
  );
  document.body.append(sender);
  sender.submit();
}

function bringBack(form, copy) {
  const [drawn, changes] = [valuesOf(form, drawnIn), changesIn(copy)];
  const differs = (values) => changes.some((name) => (values[name] ?? "") !== (drawn[name] ?? ""));
  if (!differs(copy.now)) return discard(form);
  if (!differs(copy.was) && !copy.held) return fill(form, copy);
  const putBack = () => {
    if (copy.held) return redraw(form, copy);
    // Saved against the version that it began from, it cannot undo what has changed since.
    const drawnBase = baseOf(form)?.value;
    if (drawnBase) baseOf(form).value = copy.base;
    beginnings.set(form, copy.was);
    fill(form, copy, drawnBase);
  };
  const texts = changes.map((name) => copy.now[name]);
  const actions = { "Put it back": putBack, Discard: () => discard(form) };
  const since = differs(copy.was) ? " This form has changed since." : "";
  form.prepend(notice([`You typed something here earlier, and it is not saved.${since}`], texts, actions));
}

function restore({ person, cipherKey, sent, handling, taken }) {
  store.openFor(person, cipherKey);
  const forms = new Map([...document.forms].filter(keeps).map((form) => [nameOf(form), form]));
  for (const [name, copy] of store.list()) {
    if (handling.split(" ").includes(copy.id)) continue;
    const form = forms.get(name);
    if (taken.split(" ").includes(copy.id)) store.forget(name);
    else if (!form) {
      const words = ["Not saved yet: what you typed in ", element("a", { href: copy.page }, copy.title)];
      const texts = changesIn(copy).map((field) => copy.now[field]);
      elsewhere.append(notice(words, texts, { Discard: () => store.forget(name) }));
    } else if (name === sent) {
      // The server drew it again, with what was typed.
      beginnings.set(form, copy.was);
      keep(form);
    } else bringBack(form, copy);
  }
  const refused = forms.get(sent);
  if (!refused || !holdsCredential(valuesOf(refused, typedIn))) return;
  // It has no copy, so leaving it still has to be asked about.
  beginnings.set(refused, {});
  keep(refused);
}

function watch() {
  for (const type of ["input", "change"]) addEventListener(type, ({ target: { form } }) => keeps(form) && keep(form));
  addEventListener("click", ({ target }) => target.closest("[data-discards]") && discard(target.closest("form")));
  addEventListener("formdata", ({ target: form, formData }) => {
    if (form.getAttribute("action")?.endsWith("/sign-out")) {
      store.forgetAll();
      touched.clear();
    }
    if (!keeps(form)) return;
    formData.set("_form", nameOf(form));
    const id = store.read(nameOf(form))?.id ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    keep(form, id);
    if (touched.get(form)) formData.set("_copy", id);
    touched.delete(form);
  });
  addEventListener("beforeunload", (event) => {
    // Another tab may have saved or discarded the same form, and so dropped this one's copy.
    for (const form of [...touched.keys()]) keep(form);
    if ([...touched.values()].includes(false)) event.preventDefault();
  });
}

if (elsewhere) {
  restore(elsewhere.dataset);
  watch();
} else document.querySelector("#typing-kept").hidden = !store.hasAny();
