// The htmx extension for writes(): text that saves itself. What was typed is a draft until the server has it.

import { makeDiff, xIndex } from "@sanity/diff-match-patch";
import { all, element, fieldsOf, moveOf, on, tagOf, when } from "./dom.js";
import { Kept } from "./keeping.js";
import { pin, pinRefusal, unpin, worry } from "./notices.js";
import { enqueue, outbox } from "./outbox.js";
import { extension } from "./requests.js";

const drafts = new Kept("text");

function typed(field) {
  const label = field.getAttribute("aria-label") ?? field.labels[0]?.textContent.trim() ?? "Text";
  const draft = drafts.get(tagOf(field)) ?? { move: moveOf(field), fields: fieldsOf(field), was: field.defaultValue, label };
  drafts.set(tagOf(field), { ...draft, text: field.value, due: false, refused: undefined });
  worry("saving", "text", true);
}

function save(tag) {
  const draft = drafts.get(tag);
  if (!draft || draft.refused) return;
  draft.due = true;
  const { move, label, text, was } = draft;
  if (![...outbox.values()].some((edit) => edit.tag === tag)) enqueue({ tag, move, label, fields: { ...draft.fields, text, was, merge: true } });
}

function settled({ edit: { tag, fields }, answer }) {
  const draft = drafts.get(tag);
  if (!draft) return;
  const saved = answer.outcome?.text ?? fields.text;
  if (draft.text !== fields.text) {
    // More was typed meanwhile. It goes on from what was sent, and the server merges that in turn.
    if (answer.ok) drafts.set(tag, { ...draft, was: saved === fields.text.trim() ? saved : fields.text });
    if (draft.due) save(tag);
  } else if (answer.ok) drafts.delete(tag);
  else drafts.set(tag, { ...draft, refused: answer.detail, theirs: answer.current, question: answer.question });
  showTrouble(tag);
}

function showTrouble(tag) {
  const { refused, question, label, text } = drafts.get(tag) ?? {};
  if (!refused) unpin(tag);
  else if (question) pin(tag, element("div", { className: "stack tight", innerHTML: question }));
  else pinRefusal(tag, label, refused, [text], "Discard it", () => drafts.delete(tag) && showTexts());
}

function chooseText(choice) {
  const tag = choice.closest(".notice").dataset.key;
  drafts.set(tag, { ...drafts.get(tag), text: choice.value, was: drafts.get(tag).theirs, refused: undefined });
  unpin(tag);
  save(tag);
}

function showTexts() {
  for (const field of all("[data-write]")) {
    const wanted = drafts.get(tagOf(field))?.text ?? field.defaultValue;
    const { value, selectionStart, selectionEnd } = field;
    const focused = field === document.activeElement;
    // The server trims a name; the space before its next word must survive that.
    if (value === wanted || (focused && field.matches("input") && value.trim() === wanted)) continue;
    field.value = wanted;
    // The caret stays after the letter that it followed.
    const carried = (place) => place && xIndex(makeDiff(value, wanted, { timeout: 0.1 }), place - 1) + 1;
    if (focused) field.setSelectionRange(carried(selectionStart), carried(selectionEnd));
  }
  // A field that has left the page can't ask to be saved.
  for (const tag of drafts.keys()) if (!drafts.get(tag).due && !all("[data-write]").some((field) => tagOf(field) === tag)) save(tag);
  worry("saving", "text", drafts.size > 0);
  worry("unsaved", "text", [...drafts.values()].some((draft) => draft.refused));
}

extension("[data-write]", {
  config_request({ sourceElement: field, sourceEvent }) {
    // A name rubbed out on the way to a new one isn't a mistake yet.
    if (sourceEvent.type !== "input" || field.value.trim() || !field.required) save(tagOf(field));
    return false;
  },
});
htmx.registerExtension("writing", {
  // Takes the server's text into a field as its default, leaving what is shown to showTexts.
  htmx_before_morph_node(_, { oldNode: field, newNode: fresh }) {
    if (!field.matches("[data-write]") || tagOf(field) !== tagOf(fresh)) return;
    if (field.defaultValue !== fresh.defaultValue) Object.assign(field, { value: field.value, defaultValue: fresh.defaultValue });
    field.readOnly = fresh.readOnly;
    return false;
  },
});
const saveAll = () => [...drafts.keys()].forEach(save);
on("input", "[data-write]", typed);
on("click", "[data-keeps]", chooseText);
document.addEventListener("visibilitychange", saveAll);
when("settled", settled);
when("drawn", showTexts);
when("queued", showTexts);
// What was refused before this page loaded is tried again, and told of afresh.
for (const draft of drafts.values()) draft.refused = undefined;
when("started", saveAll);
