// Typing "[[" in an entry offers the titles that could follow.

import { byId, element, here, on } from "app";
import caretIn from "textarea-caret";

const FIELDS = "[data-links] textarea";
const list = element("ul", { id: "completions", className: "card secret" });
let asking, chosen;

const begun = (field) => field.value.slice(0, field.selectionStart).slice(-122).match(/\[\[([^[\]|\n]*)$/)?.[1];

function dismiss(field) {
  asking?.abort();
  list.remove();
  for (const name of ["aria-controls", "aria-activedescendant"]) field.removeAttribute(name);
}

function choose(field, at) {
  chosen = (at + list.children.length) % list.children.length;
  [...list.children].forEach((option, index) => option.setAttribute("aria-selected", index === chosen));
  field.setAttribute("aria-controls", list.id);
  field.setAttribute("aria-activedescendant", list.children[chosen].id);
}

function complete(field, title) {
  const { selectionStart: end, value } = field, typed = begun(field);
  if (typed === undefined) return dismiss(field);
  field.setSelectionRange(end - typed.length, end + (value.slice(end).match(/^[^[\]|\n]*\]\]/)?.[0].length ?? 0));
  // Unlike setRangeText, this can be undone, and counts as typing.
  document.execCommand("insertText", false, `${title}]]`);
}

function offer(field, notes) {
  if (!notes.length || !field.matches(":focus")) return dismiss(field);
  const option = ({ title }, at) => {
    // The field keeps the focus, and a tablet its keyboard.
    const made = element("li", { id: `completion-${at}`, onmousedown: (event) => event.preventDefault(), onclick: () => complete(field, title) }, title);
    made.setAttribute("role", "option");
    return made;
  };
  list.replaceChildren(...notes.map(option));
  (field.closest("dialog") ?? document.body).append(list);
  const box = field.getBoundingClientRect(), caret = caretIn(field, field.selectionStart);
  const top = box.top + caret.top - field.scrollTop, under = top + 28, { height, offsetTop } = visualViewport;
  list.style.top = `${under + list.offsetHeight > height + offsetTop ? Math.max(0, top - list.offsetHeight) : under}px`;
  list.style.left = `${Math.max(0, Math.min(box.left + caret.left, innerWidth - list.offsetWidth - 8))}px`;
  choose(field, 0);
}

list.setAttribute("role", "listbox");
list.setAttribute("aria-label", "Entries to link to");
on("input", FIELDS, (field) => {
  const q = begun(field);
  if (q === undefined) return dismiss(field);
  asking?.abort();
  asking = new AbortController();
  fetch(`/api/v1/campaigns/${here.campaign}/lookups/table/titles?${new URLSearchParams({ q })}`, { signal: asking.signal })
    .then((response) => response.json())
    .then(({ notes = [] }) => offer(field, notes), (error) => error.name === "AbortError" || dismiss(field));
});
on("keydown", FIELDS, (field, event) => {
  if (!byId(list.id) || event.isComposing) return;
  const take = () => complete(field, list.children[chosen].textContent);
  const keys = { ArrowDown: () => choose(field, chosen + 1), ArrowUp: () => choose(field, chosen - 1), Enter: take, Tab: take, Escape: () => dismiss(field) };
  if (!keys[event.key]) return /^(Arrow|Home|End|Page)/.test(event.key) && dismiss(field);
  event.preventDefault();
  keys[event.key]();
});
on("focusout click", FIELDS, dismiss);
