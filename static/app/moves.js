// The htmx extension for move(): a button or form sends its move through the outbox, and is answered where it stands.

import { fieldsOf, moveOf } from "./dom.js";
import { closeDrawer, shownPanel } from "./drawer.js";
import { changeIn, clearForm, readForm } from "./forms.js";
import { acknowledge, toast } from "./notices.js";
import { enqueue } from "./outbox.js";
import { countOn } from "./pending.js";
import { extension } from "./requests.js";

export async function send(edit) {
  const answer = await enqueue(edit);
  if (answer) toast(edit.typed ? "" : answer.detail);
  return answer ?? { ok: true };
}

export const goOn = (address, { outcome }) => location.assign(address.replace(/\{(\w+)\}/g, (_, name) => outcome[name]));

async function make(edit, form, options) {
  const [panel, editedAt] = [shownPanel(), form?.editedAt];
  const answer = await send(edit);
  if (!answer.ok) return;
  // Whatever was typed while the move was on its way stays.
  if (form && form.editedAt === editedAt) clearForm(form, "stay" in options);
  // Its reader may have gone on to another panel by now.
  if ("close" in options && shownPanel() === panel) closeDrawer();
  if (options.then) await new Promise(() => goOn(options.then, answer));
  acknowledge(answer);
}

extension('[hx-post^="moves/"]:not([data-write])', {
  config_request(ctx) {
    const { sourceElement: source, sourceEvent: event } = ctx;
    // A submit button may bring its own move and fields to its form's.
    const form = source.matches("form") ? source : source.type === "submit" ? source.form : null;
    const pressed = source === form ? event.submitter : source;
    const options = { ...form?.dataset, ...pressed?.dataset };
    const edit = { move: moveOf(source), label: options.queue, now: !("queue" in options) };
    if (event.type === "change") {
      const change = changeIn(event.target);
      if (change) send({ ...edit, ...change, now: false, fields: { ...fieldsOf(form), ...change.fields } });
      return false;
    }
    if (source === form ? "auto" in options : form && !pressed.formNoValidate && !form.reportValidity()) return false;
    edit.fields = { ...fieldsOf(form), ...(form && readForm(form, pressed)), ...fieldsOf(pressed), ...event.detail?.fields };
    if ("repeat" in options) return send({ ...edit, reads: edit.fields.by && countOn(source, edit.fields.by) }), false;
    ctx.fetch = () => make(edit, form, options).then(() => new Response());
  },
  before_response: () => false,
});
