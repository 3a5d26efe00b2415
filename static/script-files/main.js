// Sends the chosen files for a preview, and again to import them. Only the panel that takes them loads this.

import { areYouSure, byId, extension, toast } from "app";

// Kept apart from the input, which is emptied so that a file can be chosen again once it is mended.
const chosen = new WeakMap();

const rowsUnder = (box) => [...box.closest("details").querySelectorAll("[name=skip]")];

function attach(ctx, form, more = {}) {
  // A whole folder goes by its name, as its rows' keys might not fit in an address.
  const folders = [...form.querySelectorAll("[data-directory]:checked")].filter((box) => box.dataset.directory);
  const covered = new Set(folders.flatMap(rowsUnder).map((box) => box.value));
  const choices = [...new FormData(form)].filter(([, value]) => value.trim() && !covered.has(value));
  choices.push(...folders.map((box) => ["skip", box.dataset.directory]));
  ctx.request.action += `?${new URLSearchParams([...choices, ...Object.entries(more)])}`;
  [ctx.sends, ctx.request.timeout] = [new FormData(), 0];
  for (const file of chosen.get(form)) ctx.sends.append("files", file);
  toast("");
}

extension("[data-files]", {
  config_request(ctx) {
    const form = ctx.sourceElement, input = form.querySelector("[type=file]");
    if (input.files.length) {
      chosen.set(form, [...input.files]);
      byId("script-preview").replaceChildren();
    }
    input.value = "";
    const files = chosen.get(form);
    if (!files) return false;
    form.querySelector("output").value = files.length > 1 ? `${files.length} files` : files[0].name;
    attach(ctx, form);
    byId("script-preview").textContent = "Reading…";
  },
  response_error: () => byId("script-preview").replaceChildren(),
});

// Leaving a row out changes no other row, so the files aren't sent again for it.
function leaveOut(event) {
  const box = event.target, all = box.closest(".import-folders details")?.querySelector("[data-directory]");
  if (box.name !== "skip" && box !== all) return;
  event.stopPropagation();
  if (box === all) for (const row of rowsUnder(all)) row.checked = all.checked;
  else if (all) all.checked = rowsUnder(all).every((row) => row.checked);
  const count = byId("script-preview").querySelectorAll("[name=skip]:not(:checked)").length;
  const button = byId("script-preview").querySelector("[data-imports]");
  button.textContent = count === 1 ? button.dataset.one : button.dataset.several.replace("#", count);
}

document.addEventListener("change", leaveOut, true);

extension("[data-imports]", {
  config_request: (ctx) => attach(ctx, ctx.sourceElement.form, { confirm: Boolean(ctx.sourceElement.confirmed) }),
  after_request({ sourceElement: button, response, text }) {
    const answer = text.startsWith("{") ? JSON.parse(text) : {};
    if (answer.confirm) areYouSure(answer.detail).then((sure) => (button.confirmed = sure) && button.click());
    else if (response.status >= 400) return;
    else {
      byId("imported").hidden = false;
      button.parentNode.replaceChildren(byId("imported"));
      if (answer.unsettled.length) byId("panel-title").scrollIntoView();
    }
    return false;
  },
});
