// Puts pins in their places, since the page's policy allows no style attribute, and aims a new one.

import { all, on, send, when } from "app";

const spotOf = ({ elements: { x, y } }) => ({ x: Number(x.value), y: Number(y.value) });

function put(mark, x, y) {
  mark.style.setProperty("--x", x);
  mark.style.setProperty("--y", y);
  mark.dataset.uiPlaced = "";
}

function placeAll() {
  for (const pin of all(".plate-pin")) put(pin, ...pin.dataset.at.split(" "));
  for (const aim of all(".plate-aim")) put(aim, ...Object.values(spotOf(aim.closest("form"))));
}

on("click", "[data-aim] .plate-sheet", (sheet, { clientX, clientY }) => {
  const [{ left, top, width, height }, { x, y }] = [sheet.getBoundingClientRect(), sheet.closest("form").elements];
  [x.value, y.value] = [(clientX - left) / width, (clientY - top) / height];
  x.dispatchEvent(new Event("input", { bubbles: true }));
});
on("input", "form", placeAll);
on("click", "[data-move-pin]", ({ dataset, form }) => send({ move: "table/move_pin", fields: { ...JSON.parse(dataset.movePin), ...spotOf(form) }, now: true }));
when("drawn", placeAll);
placeAll();
