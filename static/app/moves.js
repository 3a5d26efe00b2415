// Turns a tap on [data-move], or a form's submit, into a move.

import { post, worthRetrying } from "./api.js";
import { areYouSure, askFaces } from "./asking.js";
import { emit, fieldsOf, on, randomKey } from "./dom.js";
import { closeDrawer, shownPanel } from "./drawer.js";
import { clearForm, readForm } from "./forms.js";
import { toast } from "./notices.js";
import { enqueue, flush } from "./outbox.js";

// Resolves with the server's answer, or null if the maker backed out.
export async function send(move, given) {
  const fields = { ...given };
  if (document.getElementById("screen").dataset.handDice) fields.dice = [];
  // A wound taken just before a roll must land first.
  await flush();
  const key = randomKey();
  for (;;) {
    let answer = await post(move, fields, key);
    if (worthRetrying(answer)) answer = await post(move, fields, key);
    if (answer.needs) {
      const faces = await askFaces(answer.needs);
      if (!faces) return null;
      if (faces === "table") delete fields.dice;
      else fields.dice.push(...faces);
    } else if (answer.confirm) {
      if (!(await areYouSure(answer.detail))) return null;
      fields.confirm = true;
    } else {
      toast(answer.ok ? "" : answer.detail);
      if (answer.ok) emit("moved", answer);
      return answer;
    }
  }
}

async function sendEdit(move, fields, label) {
  const answer = await enqueue({ move, fields, label });
  if (answer) toast(answer.ok ? "" : answer.detail);
  return answer ?? { ok: true, outcome: {} };
}

// `source` is the button or form; a form's submit button may bring its own move and fields.
async function make(source, form = null, submitter = null) {
  const options = { ...source.dataset, ...submitter?.dataset };
  const pressed = submitter ?? source;
  // Counters take every tap. Anything else waits, so that a double tap doesn't act twice.
  const everyTap = !form && ("queue" in options || "repeat" in options);
  if ("uiBusy" in pressed.dataset && !everyTap) return;
  if (options.confirm && !(await areYouSure(options.confirm))) return;
  const typed = form ? readForm(form) : {};
  const fields = { ...fieldsOf(source), ...(form ? readForm(form, submitter) : {}), ...fieldsOf(submitter) };
  const panel = shownPanel();
  pressed.dataset.uiBusy = "";
  const answer = await ("queue" in options ? sendEdit(options.move, fields, options.queue) : send(options.move, fields));
  delete pressed.dataset.uiBusy;
  if (form) emit("submitted", form);
  if (!answer?.ok) return;
  // Whatever was typed while the move was on its way stays.
  const untouched = form && JSON.stringify(readForm(form)) === JSON.stringify(typed);
  if (untouched && !("stay" in options || "auto" in options)) clearForm(form);
  // Its reader may have gone on to another panel by now.
  if ("close" in options && shownPanel() === panel) closeDrawer();
  if (options.then) location.assign(options.then.replace(/\{(\w+)\}/g, (_, name) => answer.outcome[name]));
}

export function startMoves() {
  on("click", "button[data-move]", (source) => {
    if (!source.form || source.type === "button") make(source);
  });
  on("submit", "form[data-move]", (form, event) => {
    event.preventDefault();
    make(form, form, event.submitter);
  });
  on("change", "form[data-auto]", (form) => form.requestSubmit());
}
