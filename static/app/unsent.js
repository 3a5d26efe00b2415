// Tells of edits that the table hasn't taken: those that wait, and those that it turned back.

import { byId, on, when } from "./dom.js";
import { Kept } from "./keeping.js";
import { pinRefusal } from "./notices.js";
import { outbox } from "./outbox.js";

const turnedBack = new Kept("refused");

function showWaiting(cause) {
  const edits = [...outbox.values()];
  const labels = edits.filter(({ now }) => !now).map(({ label, fields }) => label + (fields.name ? ` (${fields.name})` : ""));
  const times = (label) => labels.filter((each) => each === label).length;
  const listed = [...new Set(labels)].map((label) => (times(label) > 1 ? `${label} (${times(label)} times)` : label));
  const state = !cause ? "" : edits.some(({ doubted }) => doubted) ? "doubted" : "kept";
  // Once hidden, it stays so until there is something else to say.
  if (byId("waiting").dataset.state !== state) byId("waiting").hidden = !(byId("waiting").dataset.state = state);
  byId("waiting-edits").textContent = `${cause} To send later: ${listed.join("; ")}.`;
}

function showRefused({ label, reason, fields, typed }, key) {
  pinRefusal(key, label, reason, [typed, fields.name, fields.notes, fields.text], "Dismiss", () => turnedBack.delete(key));
}

on("click", "#waiting button", () => (byId("waiting").hidden = true));
when("flushed", showWaiting);
when("settled", ({ key, edit, answer, heeded }) => {
  if (!answer.detail || edit.tag || (heeded && !edit.typed)) return;
  showRefused(turnedBack.set(key, { ...edit, reason: answer.detail }).get(key), key);
});
turnedBack.forEach(showRefused);
