// The narrator's brushes. A stroke is one move, and so one thing to undo.

import { fieldsOf, send } from "app";
import { outline } from "./picking.js";
import { hexUnder } from "./window.js";

let stroke = null;

// A brush is in hand only while its tab is open.
export const brush = () => document.querySelector("[data-ui-shown] [data-brush]:checked");

export const paint = (hexes) =>
  send({ move: brush().dataset.brush, fields: { ...fieldsOf(brush()), hexes }, label: "a stroke on the map" });

export function startStroke(frame, event) {
  if (!brush() || !event.isPrimary || event.button) return;
  frame.setPointerCapture(event.pointerId);
  stroke = { hexes: new Set(), x: event.clientX, y: event.clientY };
  extendStroke(frame, event);
}

// A quick hand skips hexes between two events, so the line between them is walked.
export function extendStroke(_, { clientX: x, clientY: y, isPrimary }) {
  if (!stroke || !isPrimary) return;
  const steps = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / 8) || 1;
  for (let step = 1; step <= steps; step++) {
    const hex = hexUnder(stroke.x + ((x - stroke.x) * step) / steps, stroke.y + ((y - stroke.y) * step) / steps);
    if (!hex || stroke.hexes.has(hex)) continue;
    stroke.hexes.add(hex);
    document.getElementById("hex-marks").append(outline(hex, "wet"));
  }
  Object.assign(stroke, { x, y });
}

export async function endStroke(kept) {
  const hexes = [...(stroke?.hexes ?? [])];
  stroke = null;
  if (kept && hexes.length && brush()) await paint(hexes);
}

export const painting = () => stroke !== null;
