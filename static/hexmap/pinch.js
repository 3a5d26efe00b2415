// Two fingers zoom and move the map, with or without a brush in hand. So does a trackpad's pinch.

import { hexSize, pointUnder, zoomAbout } from "./window.js";

let held = null;

function between([one, other]) {
  const [x, y] = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
  return { x, y, gap: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1 };
}

function takeHold({ touches }) {
  const fingers = touches.length === 2 && between(touches);
  held = fingers && { point: pointUnder(fingers.x, fingers.y), scale: hexSize() / fingers.gap };
}

function stretch(event) {
  if (!held || event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const { x, y, gap } = between(event.touches);
  zoomAbout(held.point, x, y, held.scale * gap);
}

// Browsers report a trackpad's pinch as the wheel with Ctrl.
function wheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  const { clientX: x, clientY: y, deltaY } = event;
  zoomAbout(pointUnder(x, y), x, y, hexSize() * Math.exp(-Math.max(-25, Math.min(25, deltaY)) / 100));
}

// On the map alone: listeners that may cancel would slow the scrolling of the whole page.
export function allowPinch(frame) {
  for (const type of ["touchstart", "touchend"]) frame.addEventListener(type, takeHold, { passive: true });
  frame.addEventListener("touchmove", stretch, { passive: false });
  frame.addEventListener("wheel", wheel, { passive: false });
}
