// Turns the page's rows of letters into tiles. Only rows that changed are drawn again.

import { all } from "app";
import { centreAt, positionOf } from "./geometry.js";

// By row number, then column less one.
let grounds = new Map();

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const groundAt = (column, row) => grounds.get(row)?.[column - 1];

export const everyPosition = () => [...grounds].flatMap(([row, hexes]) => hexes.map((_, at) => [at + 1, row]));

export const groundOf = (hex) => groundAt(...positionOf(hex));

function readRow(text, letters) {
  const [row, terrain, routes, modifiers, known] = text.split(" ");
  const read = (letter, at) =>
    letters.terrain[letter] && {
      terrain: letters.terrain[letter],
      route: letters.routes[routes[at]],
      modifier: letters.modifiers[modifiers[at]],
      known: known[at] === "x",
    };
  return [Number(row), [...terrain].map(read)];
}

// What the players haven't discovered is a secret, which the narrator's Hide secrets covers.
function drawRow(text) {
  const row = Number.parseInt(text);
  const [known, uncharted] = [shape("g", {}), shape("g", { class: "secret uncharted" })];
  grounds.get(row).forEach((ground, at) => {
    if (!ground) return;
    const [x, y] = centreAt(at + 1, row);
    const group = ground.known ? known : uncharted;
    group.append(shape("use", { href: `#tile-${ground.terrain}`, x, y }));
    const sign = ground.modifier > 0 ? "+" : "−";
    if (ground.modifier) group.append(shape("text", { x, y: y - 16 }, sign + Math.abs(ground.modifier)));
  });
  return shape("g", { "data-drawn": text }, known, uncharted);
}

// Says whether anything changed.
export function drawTiles() {
  const tiles = document.getElementById("hex-tiles");
  if (!tiles) return false;
  const rows = all("[data-row]").map((row) => row.dataset.row);
  const drawn = new Map([...tiles.children].map((row) => [row.dataset.drawn, row]));
  if (rows.length === drawn.size && rows.every((row) => drawn.has(row))) return false;
  const letters = JSON.parse(document.querySelector("[data-letters]").dataset.letters);
  grounds = new Map(rows.map((row) => readRow(row, letters)));
  for (const [text, row] of drawn) if (!rows.includes(text)) row.remove();
  tiles.append(...rows.filter((row) => !drawn.has(row)).map(drawRow));
  return true;
}
