// Questions that a move puts to its maker: "are you sure?" and "what did you throw?".

import { button, element } from "./dom.js";

const FACE_NAMES = { coin: ["Heads", "Tails"], fudge: ["1 (−)", "2 (−)", "3 ( )", "4 ( )", "5 (+)", "6 (+)"] };

// Resolves with what `content` passes to its callback, or undefined if dismissed.
function askInDialog(title, content) {
  return new Promise((resolve) => {
    const dialog = element("dialog", { class: "question", "aria-labelledby": "question" });
    const finish = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    dialog.append(element("h2", { id: "question" }, title), ...content(finish));
    dialog.addEventListener("cancel", () => finish());
    document.body.append(dialog);
    dialog.showModal();
  });
}

const choices = (...buttons) => element("div", { class: "row" }, ...buttons);

export const areYouSure = (warning) =>
  askInDialog(warning, (finish) => [choices(button("Cancel", () => finish()), button("Go ahead", () => finish(true), "primary"))]);

// Resolves with the faces, with "table" to let the server throw, or undefined to give up.
export async function askFaces(needs) {
  const faces = [];
  while (faces.length < needs.count) {
    const which = needs.count > 1 ? ` (${faces.length + 1} of ${needs.count})` : "";
    const what = needs.look === "coin" ? "Flip a coin" : `Throw a d${needs.sides}`;
    const face = await askInDialog(`${what} for ${needs.for}${which}`, (finish) => [
      needs.sides <= 20 ? faceButtons(needs, finish) : faceField(needs, finish),
      choices(button("Cancel", () => finish()), button("Let the table throw", () => finish("table"))),
    ]);
    if (typeof face !== "number") return face;
    faces.push(face);
  }
  return faces;
}

function faceButtons({ sides, look }, finish) {
  const faces = Array.from({ length: sides }, (_, at) => button(FACE_NAMES[look]?.[at] ?? `${at + 1}`, () => finish(at + 1)));
  return element("div", { class: "faces" }, ...faces);
}

function faceField({ sides }, finish) {
  const input = element("input", { type: "number", min: 1, max: sides, required: "", "aria-label": "The face thrown" });
  const submit = (event) => {
    event.preventDefault();
    finish(input.valueAsNumber);
  };
  return element("form", { class: "row", submit }, input, element("button", { class: "primary" }, "Use it"));
}
