// One seat's waters as a picture, ten units to a cell.

import { element, shape } from "./dom.js";
import { marks } from "./record.js";

const ROWS = "ABCDEFGHIJ";
const GRID = [...ROWS.slice(1)].map((_, i) => `M${10 * i + 10} 0v100M0 ${10 * i + 10}h100`).join("");
const square = (size) => ({ x: -size / 2, y: -size / 2, width: size, height: size, rx: 1.2 });

// Each has a shape of its own, for those who cannot tell the colours apart.
const PEGS = {
  miss: () => shape("circle", { r: 1.7 }),
  hit: () => shape("path", { d: "M-2.7-2.7 2.7 2.7M-2.7 2.7 2.7-2.7" }),
  sunk: () => shape("rect", square(8.4)),
  called: (count) => [shape("circle", { r: 4.1 }), shape("text", {}, count)],
};

export function board(game, seat) {
  const pegs = marks(game, seat).sort((one, other) => one.last - other.last);
  const label = `${game.players[seat].name}'s waters, after ${pegs.length} shots`;
  return shape(
    "svg",
    { class: "board", viewBox: "0 0 100 100", role: "img", "aria-label": label },
    shape("rect", { class: "sea", width: 100, height: 100, rx: 1.5 }),
    shape("path", { class: "grid", d: GRID }),
    game.revealed[seat]?.map((placement, index) => hull(placement, game.rules.ships[index])),
    coordinates(new Set(pegs.map(({ cell }) => cell))),
    pegs.map(peg),
  );
}

export function legend() {
  const entry = (words, kind, drawing) =>
    element("li", {}, shape("svg", { class: kind, viewBox: "-6 -6 12 12" }, drawing), words);
  return [
    entry("Miss", "miss", PEGS.miss()),
    entry("Hit", "hit", PEGS.hit()),
    entry("Sunk", "sunk", PEGS.sunk()),
    entry("Last shot", "", sight()),
    entry("Hits in its salvo", "called", PEGS.called(2)),
  ];
}

function peg({ cell, mark, count, last }) {
  const [x, y] = centre(cell);
  const data = { "data-cell": cell, "data-mark": mark, "data-count": count, "data-last": last };
  const place = { class: mark, transform: `translate(${x} ${y})` };
  return shape("g", { ...place, ...data }, PEGS[mark](count), last && sight());
}

function sight() {
  return shape("rect", { class: "sight", ...square(10.4) });
}

function hull({ at, direction }, { length }) {
  const [x, y] = centre(at);
  const d = `M${x} ${y}${direction === "across" ? "h" : "v"}${10 * (length - 1)}`;
  return shape("path", { class: "hull", d, "data-revealed": at });
}

/** Written faintly in the edge cells, where they cost no room, until a peg takes the place. */
function coordinates(taken) {
  const cells = [...ROWS].flatMap((row, i) => [[`${row}1`, row], [`A${i + 1}`, i + 1]]);
  return cells
    .filter(([cell, text]) => !taken.has(cell) && text !== 1)
    .map(([cell, text]) => {
      const [x, y] = centre(cell);
      return shape("text", { class: "coordinate", x, y }, text);
    });
}

function centre(cell) {
  return [10 * Number(cell.slice(1)) - 5, 10 * ROWS.indexOf(cell[0]) + 5];
}
