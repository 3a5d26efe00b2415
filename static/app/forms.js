// Forms: reading one as a move's fields, keeping its draft, and showing only the parts that apply.

import { all, emit, on, when } from "./dom.js";
import { Kept } from "./keeping.js";

let formDrafts;
const restoredForms = new WeakMap();
const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const controlsOf = (form) => [...form.elements].filter((control) => control.name && !control.matches("button, fieldset"));
// Not form.id or form.reset: a control may have either name.
const idOf = (form) => form.getAttribute("id");

// "a[]" gathers a list, "a.b" nests, a lone checkbox is true or false, and an empty number or choice is left out.
export function readForm(form, submitter = null) {
  const fields = {};
  for (const control of [...controlsOf(form), ...(submitter?.name ? [submitter] : [])]) {
    const listed = control.name.endsWith("[]");
    const flag = control.type === "checkbox" && !listed;
    if (control.matches(":disabled") || (isTick(control) && !control.checked && !flag)) continue;
    if (control.value === "" && control.matches("[type=number], [type=radio], select, [data-optional]")) continue;
    let value = flag ? control.checked : control.value;
    if (control.type === "number" || "json" in control.dataset) value = control.type === "number" ? Number(value) : JSON.parse(value);
    const path = control.name.replace("[]", "").split(".");
    const key = path.pop();
    const holder = path.reduce((parent, name) => (parent[name] ??= {}), fields);
    holder[key] = listed ? [...(holder[key] ?? []), value] : value;
  }
  return fields;
}

export function clearForm(form) {
  HTMLFormElement.prototype.reset.call(form);
  formDrafts.delete(idOf(form));
  emit("cleared", form);
  showWhatApplies();
}

// Parts that apply in different cases may use the same names.
const draftKeyOf = (control) =>
  [
    control.closest("[data-when]")?.dataset.when,
    control.name,
    isTick(control) ? control.value : controlsOf(control.form).filter((each) => each.name === control.name).indexOf(control),
  ].join(" ");

function keepDraft(form) {
  const values = controlsOf(form).map((control) => [draftKeyOf(control), isTick(control) ? control.checked : control.value]);
  formDrafts.set(idOf(form), Object.fromEntries(values));
}

function restoreDrafts() {
  for (const form of all("form[data-keep]")) {
    if (restoredForms.get(form) === idOf(form)) continue;
    restoredForms.set(form, idOf(form));
    const draft = formDrafts.get(idOf(form)) ?? {};
    for (const control of controlsOf(form).filter((each) => draftKeyOf(each) in draft)) {
      control[isTick(control) ? "checked" : "value"] = draft[draftKeyOf(control)];
    }
  }
}

// <fieldset data-when="dweller=ghost|people"> is there only while its form has one of those values.
function showWhatApplies() {
  for (const part of all("[data-when]")) {
    const [name, wanted] = part.dataset.when.split("=");
    const value = readForm(part.closest("form"))[name];
    part.hidden = part.disabled = ![value].flat().some((each) => wanted.split("|").includes(String(each)));
  }
}

// A morph leaves a control that was once touched as it was. These mirror the server, so they follow it.
function followServer() {
  for (const form of all("form[data-auto]:not([data-ui-busy])")) {
    const typing = form.contains(document.activeElement) && !document.activeElement.matches("select, [type=checkbox], [type=radio]");
    if (!typing) HTMLFormElement.prototype.reset.call(form);
  }
}

function stepNumber(stepper) {
  const input = stepper.parentNode.querySelector("input");
  input.stepUp(Number(stepper.dataset.step));
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

export function startForms() {
  formDrafts = new Kept("form");
  for (const type of ["input", "change"]) {
    on(type, "form[data-keep]", keepDraft);
    on(type, "form", showWhatApplies);
  }
  on("click", "button[data-step]", stepNumber);
  when("drawn", () => {
    restoreDrafts();
    followServer();
    showWhatApplies();
  });
}
