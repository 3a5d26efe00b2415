// The scrolling window on the map: zoom, keeping the party in sight, and which hex is under a finger.

import { centreOf, hexAt, positionUnder } from "./geometry.js";

// The width of a hex, in pixels.
const [SMALLEST, USUAL, LARGEST] = [18, 52, 104];
const ZOOM_STEP = 1.42;

let size = USUAL;
export const hexSize = () => size;

export const hexmap = () => document.getElementById("hexmap");
export const hexWindow = () => document.getElementById("hex-window");
const toScreen = () => document.getElementById("hexes").getScreenCTM();

// Null outside the part of the map that this page draws.
export function drawnHex(column, row) {
  const [left, top, right, bottom] = hexmap().dataset.bounds.split(" ").map(Number);
  return column >= left && column <= right && row >= top && row <= bottom ? hexAt(column, row) : null;
}

export const pointUnder = (x, y) => new DOMPoint(x, y).matrixTransform(toScreen().inverse());

export const hexUnder = (x, y) => drawnHex(...positionUnder(pointUnder(x, y)));

function centreOn(point, unlessInSight = false) {
  const frame = hexWindow().getBoundingClientRect();
  if (!frame.width) return;
  const { x, y } = point.matrixTransform(toScreen());
  const [across, down] = [x - frame.left - frame.width / 2, y - frame.top - frame.height / 2];
  if (unlessInSight && Math.abs(across) < frame.width / 2 - 50 && Math.abs(down) < frame.height / 2 - 50) return;
  hexWindow().scrollBy(across, down);
}

export const bringIntoSight = (hex, always = false) => centreOn(new DOMPoint(...centreOf(hex)), !always);

// Resizes the hexes, and puts the map's `point` at x, y of the screen. The size is kept on the root, which no push redraws.
export function zoomAbout(point, x, y, wanted) {
  size = Math.max(SMALLEST, Math.min(LARGEST, wanted));
  document.documentElement.style.setProperty("--hex-size", size);
  const now = point.matrixTransform(toScreen());
  hexWindow().scrollBy(now.x - x, now.y - y);
}

export function zoom(steps) {
  const frame = hexWindow().getBoundingClientRect();
  const [x, y] = [frame.left + frame.width / 2, frame.top + frame.height / 2];
  zoomAbout(pointUnder(x, y), x, y, size * ZOOM_STEP ** steps);
}

// A map in a closed tab has no size, and a card that loads under it takes some. So it is centred at each size, until it is touched.
const firstSight = new ResizeObserver((changes) => {
  if (changes.some(({ target, contentRect }) => contentRect.width && target.isConnected)) bringIntoSight(hexmap().dataset.party, true);
});
for (const touch of ["pointerdown", "wheel", "keydown"]) {
  addEventListener(touch, ({ target }) => hexmap()?.contains(target) && firstSight.disconnect(), { capture: true, passive: true });
}

export function followParty() {
  const { dataset } = hexmap();
  const where = `${dataset.party} ${dataset.size}`;
  if (dataset.uiFollowed === where) return;
  dataset.uiFollowed = where;
  if (hexWindow().clientWidth) bringIntoSight(dataset.party, !dataset.uiSeen);
  if (!hexWindow().clientWidth || !dataset.uiSeen) firstSight.observe(hexWindow());
  dataset.uiSeen = "yes";
}
