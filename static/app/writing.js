// Text fields that save themselves ([data-write]). What was typed is a draft until the server has it.

import { all, button, element, fieldsOf, on, when } from "./dom.js";
import { Kept } from "./keeping.js";
import { pin, unpin, worry } from "./notices.js";
import { enqueue, isQueued } from "./outbox.js";

const PAUSE = 600;
let textDrafts;
const saveTimers = new Map();
// Texts that our own saves have replaced. A late push may still carry one, and mustn't bring it back.
const outdated = new Map();

const tagOf = (field) => `${field.dataset.write} ${field.dataset.fields}`;
const fieldsTagged = (tag) => all("[data-write]").filter((field) => tagOf(field) === tag);

function typed(field) {
  const tag = tagOf(field);
  const label = field.getAttribute("aria-label") ?? field.labels[0]?.textContent.trim() ?? "Text";
  const draft = textDrafts.get(tag) ?? { move: field.dataset.write, fields: fieldsOf(field), was: field.defaultValue, label };
  textDrafts.set(tag, { ...draft, text: field.value, refused: undefined });
  clearTimeout(saveTimers.get(tag));
  if (draft.theirs !== undefined) showDraftTrouble(tag);
  // A name rubbed out on the way to a new one isn't a mistake yet.
  else if (field.value.trim() || !field.required) saveTimers.set(tag, setTimeout(saveDraft, PAUSE, tag));
  reportDrafts();
}

function saveDraft(tag) {
  clearTimeout(saveTimers.get(tag));
  saveTimers.delete(tag);
  const draft = textDrafts.get(tag);
  if (!draft || inTrouble(draft) || isQueued(tag)) return;
  enqueue({ tag, move: draft.move, label: draft.label, fields: { ...draft.fields, text: draft.text, was: draft.was } });
}

const inTrouble = (draft) => draft.theirs !== undefined || draft.refused !== undefined;

function draftSettled({ edit, answer }) {
  const { tag } = edit;
  const draft = textDrafts.get(tag);
  if (!draft) return;
  if (!answer.ok) {
    const superseded = answer.current === undefined && draft.text !== edit.fields.text;
    if (!superseded) textDrafts.set(tag, { ...draft, theirs: answer.current, refused: answer.detail });
  } else {
    const saved = answer.outcome.text ?? edit.fields.text;
    if (draft.text === edit.fields.text) textDrafts.delete(tag);
    else textDrafts.set(tag, { ...draft, was: saved });
    for (const field of fieldsTagged(tag).filter((each) => each.defaultValue !== saved)) {
      outdated.set(tag, [...(outdated.get(tag) ?? []), field.defaultValue]);
      field.defaultValue = saved;
    }
  }
  showDraftTrouble(tag);
  reportDrafts();
}

function showDraftTrouble(tag) {
  const draft = textDrafts.get(tag);
  if (!draft || !inTrouble(draft)) return unpin(tag);
  const choose = (text) => () => {
    if (text === null) textDrafts.delete(tag);
    else textDrafts.set(tag, { ...draft, text, was: draft.theirs, theirs: undefined, refused: undefined });
    unpin(tag);
    showTexts();
    saveDraft(tag);
    reportDrafts();
  };
  const quote = (whose, text) => element("figure", {}, element("figcaption", {}, whose), element("blockquote", {}, text));
  if (draft.theirs === undefined) {
    const why = element("p", {}, element("b", {}, `Not saved: ${draft.label}. `), draft.refused);
    return pin(tag, why, quote("Your text", draft.text), button("Discard it", choose(null)));
  }
  pin(
    tag,
    element("p", {}, element("b", {}, `${draft.label} was changed elsewhere while you were writing.`)),
    quote("Yours", draft.text),
    quote("The other", draft.theirs),
    element(
      "div",
      { class: "row" },
      button("Keep mine", choose(draft.text)),
      button("Keep the other", choose(null)),
      button("Keep both", choose(`${draft.theirs}\n\n${draft.text}`)),
    ),
  );
}

function reportDrafts() {
  worry("saving", "text", textDrafts.size > 0);
  worry("unsaved", "text", [...textDrafts.values()].some(inTrouble));
}

function showTexts() {
  for (const field of all("[data-write]")) {
    const wanted = textDrafts.get(tagOf(field))?.text ?? field.defaultValue;
    const focused = field === document.activeElement;
    // The server trims a name; the space before its next word must survive that.
    if (field.value === wanted || (focused && field.matches("input") && field.value.trim() === wanted)) continue;
    const { selectionStart, selectionEnd } = field;
    field.value = wanted;
    if (focused) field.setSelectionRange(selectionStart, selectionEnd);
  }
}

// Takes the server's text into a field as its default, leaving what is shown to showTexts.
export function morphText(field, fresh) {
  const tag = tagOf(field);
  if (tag !== tagOf(fresh)) return false;
  field.readOnly = fresh.readOnly;
  if (!outdated.get(tag)?.includes(fresh.defaultValue)) {
    outdated.delete(tag);
    if (field.defaultValue !== fresh.defaultValue) field.defaultValue = fresh.defaultValue;
  }
  return true;
}

export function startWriting() {
  textDrafts = new Kept("text");
  const saveAll = () => [...textDrafts.keys()].forEach(saveDraft);
  on("input", "[data-write]", typed);
  on("focusout", "[data-write]", (field) => saveDraft(tagOf(field)));
  document.addEventListener("visibilitychange", saveAll);
  when("settled", draftSettled);
  when("sent", ({ tag }) => saveTimers.has(tag) || saveDraft(tag));
  when("connected", () => outdated.clear());
  when("drawn", showTexts);
  [...textDrafts.keys()].forEach(showDraftTrouble);
  reportDrafts();
  saveAll();
}
