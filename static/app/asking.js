// Questions that a move puts to its maker: "are you sure?" and "what did you throw?". Each is a form of method "dialog".

import { byId, element, emit } from "./dom.js";

// Resolves with the value of the button pressed, or of the field filled in; with "" if dismissed.
function ask(html, slot, words) {
  const dialog = document.body.appendChild(element("dialog", { className: "question", innerHTML: html }));
  dialog.setAttribute("aria-labelledby", "question");
  dialog.querySelector(slot).append(words);
  dialog.showModal();
  emit("layered");
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      emit("layered");
      resolve(dialog.returnValue === "typed" ? dialog.querySelector("input").value : dialog.returnValue);
    };
  });
}

export const areYouSure = async (warning) => (await ask(byId("are-you-sure").innerHTML, "h2", warning)) === "yes";

// Resolves with the faces, with "table" to let the server throw, or with "" to give up.
export async function askFaces(question, count) {
  const faces = [];
  while (faces.length < count) {
    const face = await ask(question, "h2", count > 1 ? ` (${faces.length + 1} of ${count})` : "");
    if (!Number(face)) return face;
    faces.push(Number(face));
  }
  return faces;
}

document.addEventListener("htmx:confirm", async (event) => {
  event.preventDefault();
  event.detail[(await areYouSure(event.detail.ctx.confirm)) ? "issueRequest" : "dropRequest"]();
});
