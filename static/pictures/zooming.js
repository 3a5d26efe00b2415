// A picture grows within its window, which scrolls. Two fingers, a trackpad's pinch and the buttons zoom it.

import { all, on, when } from "app";

const MOST = 8;
const watched = new WeakSet();
let held;

const zoomOf = (frame) => Number(frame.style.getPropertyValue("--zoom") || 1);

function spotUnder(frame, x, y) {
  const { left, top, width, height } = frame.firstElementChild.getBoundingClientRect();
  return [(x - left) / width, (y - top) / height];
}

// Leaves that spot of the picture under (x, y).
function zoomAbout(frame, [across, down], x, y, zoom) {
  frame.style.setProperty("--zoom", Math.max(1, Math.min(MOST, zoom)));
  const { left, top, width, height } = frame.firstElementChild.getBoundingClientRect();
  frame.scrollBy(left + across * width - x, top + down * height - y);
}

const zoomBy = (frame, x, y, factor) => zoomAbout(frame, spotUnder(frame, x, y), x, y, zoomOf(frame) * factor);

function between([one, other]) {
  const [x, y] = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
  return { x, y, gap: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1 };
}

function takeHold({ touches, currentTarget: frame }) {
  const fingers = touches.length === 2 && between(touches);
  held = fingers && { spot: spotUnder(frame, fingers.x, fingers.y), scale: zoomOf(frame) / fingers.gap };
}

function stretch(event) {
  if (!held || event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const { x, y, gap } = between(event.touches);
  zoomAbout(event.currentTarget, held.spot, x, y, held.scale * gap);
}

// Browsers report a trackpad's pinch as the wheel with Ctrl.
function wheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomBy(event.currentTarget, event.clientX, event.clientY, Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100));
}

// The window takes the picture's shape, and keeps it as the picture grows. Another picture starts unzoomed.
function fit(image) {
  const frame = image.closest(".plate-window");
  if (!image.complete || !image.naturalWidth || frame.fitted === image.src) return;
  frame.fitted = image.src;
  frame.style.setProperty("--shape", image.naturalWidth / image.naturalHeight);
  frame.style.removeProperty("--zoom");
}

// On the pictures alone: listeners that may cancel would slow the scrolling of the whole page.
function watchAll() {
  all(".plate-sheet > img").forEach(fit);
  for (const frame of all(".plate-window").filter((each) => !watched.has(each))) {
    watched.add(frame);
    for (const type of ["touchstart", "touchend"]) frame.addEventListener(type, takeHold, { passive: true });
    frame.addEventListener("touchmove", stretch, { passive: false });
    frame.addEventListener("wheel", wheel, { passive: false });
  }
}

on("click", "[data-magnify]", (button) => {
  const frame = button.closest(".plate").firstElementChild, { left, top, width, height } = frame.getBoundingClientRect();
  zoomBy(frame, left + width / 2, top + height / 2, button.dataset.magnify);
});
on("load", ".plate-sheet > img", fit);
when("drawn", watchAll);
watchAll();
