// A hex's route joins those of the hexes beside it.

import { everyPosition, groundAt, shape } from "./drawing.js";
import { centreAt } from "./geometry.js";

// Where two kinds meet, the link is of the humbler.
const ROUTE_RANKS = ["path", "road", "railway"];
const routed = (position) => ROUTE_RANKS.includes(groundAt(...position)?.route);

function linksFrom([column, row]) {
  const left = column - (row % 2);
  return [[column + 1, row], [left, row + 1], [left + 1, row + 1]].filter(routed).map((end) => {
    const [one, other] = [groundAt(column, row), groundAt(...end)];
    const route = ROUTE_RANKS.find((each) => each === one.route || each === other.route);
    return { ends: [[column, row], end], route, known: one.known && other.known, mixed: one.route !== other.route };
  });
}

// Three hexes that meet would make a triangle of every fork, so the link that would close one is left out.
// Known links go first: with secrets hidden, the narrator's map is then the players'.
function withoutTriangles(links) {
  const joined = new Map();
  const beside = (position) => joined.get(`${position}`) ?? joined.set(`${position}`, []).get(`${position}`);
  return links
    .sort((one, other) => other.known - one.known || one.mixed - other.mixed)
    .filter(({ ends: [start, end] }) => {
      if (beside(start).some((third) => beside(end).includes(third))) return false;
      beside(start).push(`${end}`);
      beside(end).push(`${start}`);
      return true;
    });
}

export function drawRoutes() {
  const lines = new Map(ROUTE_RANKS.flatMap((route) => [[`${route} secret uncharted`, ""], [route, ""]]));
  const positions = everyPosition().filter(routed);
  const links = withoutTriangles(positions.flatMap(linksFrom));
  const linked = new Set(links.flatMap(({ ends, known }) => ends.filter((end) => known || !groundAt(...end).known).map(String)));
  // A route with nothing in sight to join is drawn as a stub.
  const stubs = positions.filter((each) => !linked.has(`${each}`)).map((each) => ({ ...groundAt(...each), ends: [each, each] }));
  for (const { ends, route, known } of [...links, ...stubs]) {
    const kind = known ? route : `${route} secret uncharted`;
    const [start, end] = ends.map((position) => centreAt(...position));
    lines.set(kind, lines.get(kind) + (ends[0] === ends[1] ? `M${start}m-12 0h24` : `M${start}L${end}`));
  }
  const drawn = [...lines].filter(([, d]) => d);
  const paths = drawn.flatMap(([kind, d]) => ["bed", "top"].map((part) => shape("path", { class: `${kind} ${part}`, d })));
  document.getElementById("hex-routes").replaceChildren(...paths);
}
