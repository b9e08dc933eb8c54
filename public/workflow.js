// The editor works without this. It puts a picked value at the cursor, shows the fields for a choice, and jumps to an error's line.
function insert(picker) {
  const { value: path, dataset, form } = picker;
  if (!path) return;
  const input = form.elements[dataset.for];
  if (dataset.kind === "path") input.value = path;
  else input.setRangeText(`{{${path}}}`, input.selectionStart, input.selectionEnd, "end");
  picker.value = "";
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
  if (dataset.kind === "path") redraw(input);
}

function redraw({ form, name }) {
  const button = form.querySelector(".redraw");
  if (!button) return;
  button.value = name;
  form.requestSubmit(button);
}

// Arrow keys change a closed list at every press, so they only browse, and Enter picks.
function whenChosen(list, act) {
  let browsing = false;
  list.addEventListener("keydown", (event) => {
    browsing = event.key !== "Enter" && event.key !== " ";
    if (event.key !== "Enter" || !list.value) return;
    event.preventDefault();
    act(list);
  });
  list.addEventListener("pointerdown", () => {
    browsing = false;
  });
  list.addEventListener("change", () => browsing || act(list));
}

for (const picker of document.querySelectorAll(".picker")) {
  const input = picker.form.elements[picker.dataset.for];
  // Someone may have begun typing before this script loaded.
  if (input !== document.activeElement) input.setSelectionRange(input.value.length, input.value.length);
  whenChosen(picker, insert);
}

for (const list of document.querySelectorAll(".editor select:has([data-shape])")) {
  const drawn = list.querySelector("[selected]")?.dataset.shape;
  whenChosen(list, () => list.selectedOptions[0].dataset.shape === drawn || redraw(list));
}

const source = document.querySelector("#source textarea");
for (const area of document.querySelectorAll("textarea.mono")) area.spellcheck = false;
for (const link of document.querySelectorAll("[data-line]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const above = source.value.split("\n").slice(0, link.dataset.line - 1);
    const offset = above.reduce((total, line) => total + line.length + 1, link.dataset.column - 1);
    source.setSelectionRange(offset, offset);
    source.focus();
  });
}

// The form below belongs to the trigger that the page was drawn for, so it must not pass for another's.
const kind = document.querySelector("select[name=kind]");
kind?.addEventListener("change", () => {
  document.querySelector(".editor").inert = !kind.selectedOptions[0].defaultSelected;
});
