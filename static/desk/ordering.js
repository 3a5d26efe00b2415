// An entry of the outline is reordered by its grip: dragged, or with the arrow keys.

import { all, byId, on, send } from "app";

const EDGE = 40;
let drag, steps;

const place = (note, beside, after) => send({ move: "table/place_note", now: true, fields: { note, beside, after } });

// Each press waits for the last one's redraw, which names the entry's new neighbours.
on("keydown", "#outline .grip", (grip, event) => {
  const side = { ArrowUp: "above", ArrowDown: "below" }[event.key];
  if (!side) return;
  event.preventDefault();
  const { note } = grip.parentNode.dataset;
  steps = Promise.resolve(steps).then(async () => {
    const beside = byId(`row-${note}`)?.dataset[side];
    if (!beside) return;
    const { shown } = await place(note, beside, side === "below");
    byId("announcer").textContent = shown ? `Moved ${side === "below" ? "down" : "up"}.` : "";
    if (document.activeElement === document.body) byId(`row-${note}`)?.querySelector(".grip").focus();
  });
});

function unmark() {
  for (const row of all("[data-ui-drop]")) delete row.dataset.uiDrop;
}

on("pointerdown", "#outline .grip", (grip, { pointerId, button }) => {
  if (button) return;
  grip.setPointerCapture(pointerId);
  drag = { row: grip.parentNode };
  drag.row.dataset.uiDragged = "";
});
on("pointermove", "body", (_, { clientY: y }) => {
  if (!drag) return;
  const list = byId("outline-list"), { top, bottom } = list.getBoundingClientRect();
  list.scrollTop += y < top + EDGE ? -12 : y > bottom - EDGE ? 12 : 0;
  const rows = [...drag.row.parentNode.children];
  const over = rows.find((row) => y < row.getBoundingClientRect().bottom) ?? rows.at(-1);
  unmark();
  drag.over = over !== drag.row && over;
  if (drag.over) over.dataset.uiDrop = rows.indexOf(over) > rows.indexOf(drag.row) ? "after" : "before";
});
on("pointerup pointercancel", "body", (_, { type }) => {
  if (!drag) return;
  const { row, over } = drag;
  if (over && type === "pointerup") place(row.dataset.note, over.dataset.note, over.dataset.uiDrop === "after");
  delete row.dataset.uiDragged;
  drag = null;
  unmark();
});
