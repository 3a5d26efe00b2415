// Tabs, and forms that go step by step. Both remember their place over a reload.

import { all, byId, on, when } from "./dom.js";
import { Kept } from "./keeping.js";

const places = new Kept("step");

function showTab(tab) {
  for (const each of all("[role=tab]", tab.parentNode)) {
    each.setAttribute("aria-selected", each === tab);
    each.tabIndex = each === tab ? 0 : -1;
    byId(each.getAttribute("aria-controls"))?.toggleAttribute("data-ui-shown", each === tab);
  }
}

const tabPlace = (list) => `${location.pathname} ${list.id}`;

function chooseTab(tab) {
  sessionStorage.setItem(tabPlace(tab.parentNode), tab.id);
  showTab(tab);
}

function arrowToTab({ parentNode: list, nextElementSibling: next, previousElementSibling: last }, { key }) {
  const tab = { ArrowRight: next ?? list.firstElementChild, ArrowLeft: last ?? list.lastElementChild }[key];
  tab?.click();
  tab?.focus();
}

function showStep(form, at = places.get(form.getAttribute("id")) ?? 0) {
  const steps = all(".step", form);
  steps.forEach((step, index) => step.toggleAttribute("data-ui-shown", index === at));
  form.dataset.uiStep = at === 0 ? "first" : at === steps.length - 1 ? "last" : "middle";
  return steps[at];
}

function turnStep(form, by) {
  const steps = all(".step", form);
  const current = showStep(form);
  if (by > 0 && !all("input, select, textarea", current).every((control) => control.reportValidity())) return;
  const at = Math.max(0, Math.min(steps.length - 1, steps.indexOf(current) + by));
  places.set(form.getAttribute("id"), at);
  showStep(form).querySelector("h2").focus();
  scrollTo(0, 0);
}

on("click", "[role=tab]", chooseTab);
on("keydown", "[role=tab]", arrowToTab);
on("click", "[data-turn]", (control) => turnStep(control.form, Number(control.dataset.turn)));
// Enter does nothing when it is held down, or confirms an input method's word, which Safari tells only by 229.
// In an early step it means "next", not "finish".
on("keydown", "button, input", (control, event) => {
  const idle = event.repeat || event.isComposing || event.keyCode === 229;
  if (event.key !== "Enter" || !(idle || control.matches("[data-steps]:not([data-ui-step=last]) input"))) return;
  event.preventDefault();
  if (!idle) turnStep(control.form, 1);
});
when("cleared", places.delete);
when("drawn", () => {
  for (const list of all("[role=tablist]")) {
    showTab(byId(sessionStorage.getItem(tabPlace(list))) ?? list.firstElementChild);
  }
  all("form[data-steps]").forEach((form) => showStep(form));
});
