import { on, when } from "app";
import { drawTiles } from "./drawing.js";
import { positionOf } from "./geometry.js";
import { brush, endStroke, extendStroke, paint, painting, startStroke } from "./painting.js";
import { cursorHex, drawMarks, followFlag, moveCursor, pick, showPicked } from "./picking.js";
import { allowPinch } from "./pinch.js";
import { drawRoutes } from "./routes.js";
import { bringIntoSight, drawnHex, followParty, hexUnder, hexWindow, hexmap, zoom } from "./window.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function refresh() {
  if (drawTiles()) drawRoutes();
  if (!hexmap()) return;
  allowPinch(hexWindow());
  followParty();
  followFlag();
  if (!painting()) drawMarks();
  showPicked();
}

function pressKey(_, event) {
  if (event.key in ARROWS) {
    const [column, row] = positionOf(cursorHex());
    const hex = drawnHex(column + ARROWS[event.key][0], row + ARROWS[event.key][1]) ?? cursorHex();
    moveCursor(hex);
    bringIntoSight(hex);
  } else if (event.key === "Enter" || event.key === " ") {
    if (brush()) paint([cursorHex()]);
    else pick(cursorHex());
  } else return;
  event.preventDefault();
}

on("click", "#hex-window", (_, { clientX, clientY }) => {
  const hex = !brush() && hexUnder(clientX, clientY);
  if (hex) pick(hex);
});
on("keydown", "#hex-window", pressKey);
on("pointerdown", "#hex-window svg", startStroke);
// A second finger makes it a pinch, and no stroke.
on("pointerdown", "#hex-window", (_, { isPrimary }) => !isPrimary && painting() && endStroke(false).then(refresh));
on("pointermove", "#hex-window", extendStroke);
on("pointerup", "#hex-window", () => painting() && endStroke(true).then(refresh));
on("pointercancel", "#hex-window", () => painting() && endStroke(false).then(refresh));
on("click", "[data-zoom]", ({ dataset }) => zoom(Number(dataset.zoom)));
on("click", "[data-find-party]", () => {
  bringIntoSight(hexmap().dataset.party, true);
  pick(hexmap().dataset.party);
});
on("click", "[role=tab]", refresh);
when("drawn", refresh);
when("connected", refresh);
when("queued", refresh);
refresh();
