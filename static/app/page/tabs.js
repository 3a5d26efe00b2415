// Tabs, and forms that go step by step. Both remember their place over a reload.

import { all, byId, on, when } from "./dom.js";
import { Kept } from "../sending/keeping.js";

const places = new Kept("step");

function showTab(tab) {
  for (const each of all("[role=tab]", tab.parentNode)) {
    each.setAttribute("aria-selected", each === tab);
    each.tabIndex = each === tab ? 0 : -1;
    for (const pane of each.getAttribute("aria-controls").split(" ").map(byId).filter(Boolean)) {
      pane.toggleAttribute("data-ui-shown", each === tab);
      // A pane that shares another's tab is headed by its own name.
      const name = byId(pane.getAttribute("aria-labelledby"));
      pane.dataset.uiHeading = name?.hidden ? name.textContent : "";
    }
  }
}

const tabPlace = (list) => `${location.pathname} ${list.id}`;

function chooseTab(tab) {
  sessionStorage.setItem(tabPlace(tab.parentNode), tab.id);
  showTab(tab);
  // The tabs stay in sight on a long page, and the new pane starts from its top.
  const pane = tab.parentNode.parentNode.querySelector("[role=tabpanel][data-ui-shown]");
  const above = pane?.getBoundingClientRect().top - tab.getBoundingClientRect().bottom;
  if (above < -1 && tab.closest(".sheet")) scrollBy(0, above);
}

function arrowToTab({ parentNode: list, nextElementSibling: next, previousElementSibling: last }, { key }) {
  const tab = { ArrowRight: next ?? list.firstElementChild, ArrowLeft: last ?? list.lastElementChild }[key];
  tab?.click();
  tab?.focus();
}

function showStep(form) {
  const at = stepOf(form);
  const steps = all(".step", form);
  steps.forEach((step, index) => step.toggleAttribute("data-ui-shown", index === at));
  form.dataset.uiStep = at === 0 ? "first" : at === steps.length - 1 ? "last" : "middle";
  return steps[at];
}

const stepOf = (form) => places.get(form.getAttribute("id")) ?? 0;
const stepInHistory = () => history.state?.step ?? 0;

// Each step taken has an entry in the browser's history, so that its Back goes a step back.
function matchHistory(form) {
  const at = stepOf(form);
  for (let step = stepInHistory(); step < at; ) history.pushState({ step: ++step }, "");
  if (stepInHistory() > at) history.go(at - stepInHistory());
}

// A browser would leave what is missing under the step's buttons.
function isComplete(step) {
  const missing = all("input, select, textarea", step).find((control) => !control.checkValidity());
  missing?.scrollIntoView({ block: "center" });
  return missing?.reportValidity() ?? true;
}

function turnStep(form, by) {
  if (by < 0 || (by && isComplete(showStep(form)))) {
    places.set(form.getAttribute("id"), Math.min(all(".step", form).length - 1, stepOf(form) + by));
    showStep(form).querySelector("h2").focus();
    scrollTo(0, 0);
  }
  matchHistory(form);
}

on("click", "[role=tab]", chooseTab);
on("keydown", "[role=tab]", arrowToTab);
on("click", "[data-turn]", ({ form, dataset }) => (dataset.turn > 0 ? turnStep(form, 1) : history.back()));
addEventListener("popstate", () => all("form[data-steps]").forEach((form) => turnStep(form, Math.min(1, stepInHistory() - stepOf(form)))));
// Back, from the page that a finished form led to, passes over its steps: an empty form would look like a loss.
addEventListener("pageshow", () => {
  const { step, finished } = history.state ?? {};
  if (!finished) return all("form[data-steps]").forEach(matchHistory);
  history.replaceState({ step }, "");
  history.go(-step - 1);
});
// Enter does nothing when it is held down, or confirms an input method's word, which Safari tells only by 229.
// In an early step it means "next", not "finish".
on("keydown", "button, input", (control, event) => {
  const idle = event.repeat || event.isComposing || event.keyCode === 229;
  if (event.key !== "Enter" || !(idle || control.matches("[data-steps]:not([data-ui-step=last]) input"))) return;
  event.preventDefault();
  if (!idle) turnStep(control.form, 1);
});
when("cleared", (id) => {
  if (places.get(id)) history.replaceState({ step: stepInHistory(), finished: true }, "");
  places.delete(id);
});
when("drawn", () => {
  for (const list of all("[role=tablist]")) {
    showTab(byId(sessionStorage.getItem(tabPlace(list)))?.closest("[role=tab]") ?? list.firstElementChild);
  }
  all("form[data-steps]").forEach((form) => showStep(form));
});
