// Hexes stand point up; even rows sit half a hex to the right. The sizes match templates/hexmap.

const HEX_WIDTH = 52;
const ROW_HEIGHT = 45;

export const hexAt = (column, row) => [column, row].map((number) => String(number).padStart(2, "0")).join("");

export const positionOf = (hex) => [Number(hex.slice(0, 2)), Number(hex.slice(2))];

export const centreAt = (column, row) => [(column + (row % 2 ? 0 : 0.5)) * HEX_WIDTH, row * ROW_HEIGHT];

export const centreOf = (hex) => centreAt(...positionOf(hex));

// A point lies in the hex whose centre is nearest.
export function positionUnder({ x, y }) {
  const above = Math.floor(y / ROW_HEIGHT);
  const near = [above, above + 1].map((row) => [Math.round(x / HEX_WIDTH - (row % 2 ? 0 : 0.5)), row]);
  const gap = (position) => Math.hypot(centreAt(...position)[0] - x, centreAt(...position)[1] - y);
  return gap(near[0]) <= gap(near[1]) ? near[0] : near[1];
}
