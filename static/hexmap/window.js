// The scrolling window on the map: zoom, keeping the party in sight, and which hex is under a finger.

import { centreOf, hexAt, positionUnder } from "./geometry.js";

const ZOOMS = 5;
const USUAL_ZOOM = 3;

export const hexmap = () => document.getElementById("hexmap");
const hexWindow = () => document.getElementById("hex-window");
const toScreen = () => document.getElementById("hexes").getScreenCTM();

// Null outside the part of the map that this page draws.
export function drawnHex(column, row) {
  const [left, top, right, bottom] = hexmap().dataset.bounds.split(" ").map(Number);
  return column >= left && column <= right && row >= top && row <= bottom ? hexAt(column, row) : null;
}

const pointUnder = (x, y) => new DOMPoint(x, y).matrixTransform(toScreen().inverse());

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

export function zoom(by) {
  const frame = hexWindow().getBoundingClientRect();
  const middle = pointUnder(frame.left + frame.width / 2, frame.top + frame.height / 2);
  hexmap().dataset.uiZoom = Math.max(0, Math.min(ZOOMS - 1, Number(hexmap().dataset.uiZoom ?? USUAL_ZOOM) + by));
  centreOn(middle);
}

// A map in a closed tab has no size, so it is centred when it first gets one.
const firstSight = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    if (!contentRect.width || !target.isConnected) continue;
    firstSight.unobserve(target);
    bringIntoSight(hexmap().dataset.party, true);
  }
});

export function followParty() {
  const { dataset } = hexmap();
  const where = `${dataset.party} ${dataset.size}`;
  if (dataset.uiFollowed === where) return;
  dataset.uiFollowed = where;
  if (hexWindow().clientWidth) bringIntoSight(dataset.party, !dataset.uiSeen);
  else firstSight.observe(hexWindow());
  dataset.uiSeen = "yes";
}
