// Sends the chosen files for a preview, and again to import them. Only the panel that takes them loads this.

import { areYouSure, byId, extension, toast } from "app";

// Kept apart from the input, which is emptied so that a file can be chosen again once it is mended.
const chosen = new WeakMap();

function attach(ctx, form, more = {}) {
  const choices = [...new FormData(form)].filter(([, value]) => value.trim());
  ctx.request.action += `?${new URLSearchParams([...choices, ...Object.entries(more)])}`;
  [ctx.sends, ctx.request.timeout] = [new FormData(), 0];
  for (const file of chosen.get(form)) ctx.sends.append("files", file);
  toast("");
}

extension("[data-files]", {
  config_request(ctx) {
    const form = ctx.sourceElement, input = form.querySelector("[type=file]");
    if (input.files.length) chosen.set(form, [...input.files]);
    input.value = "";
    const files = chosen.get(form);
    if (!files) return false;
    form.querySelector("output").value = files.length > 1 ? `${files.length} files` : files[0].name;
    byId("script-preview").textContent = "Reading…";
    attach(ctx, form);
  },
  response_error: () => byId("script-preview").replaceChildren(),
});

extension("[data-imports]", {
  config_request: (ctx) => attach(ctx, ctx.sourceElement.form, { confirm: Boolean(ctx.sourceElement.confirmed) }),
  after_request({ sourceElement: button, response, text }) {
    const answer = text.startsWith("{") ? JSON.parse(text) : {};
    if (answer.confirm) areYouSure(answer.detail).then((sure) => (button.confirmed = sure) && button.click());
    else if (response.status >= 400) return;
    else button.parentNode.textContent = "Imported. Undo, in the journal, takes it all back.";
    return false;
  },
});
