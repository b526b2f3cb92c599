// What a shooter could have known before a turn: each open cell's chance of hiding a ship.

import { board, centredOn } from "../../common/board.js";
import { chartWaters } from "../../common/chart.js";
import { h } from "../../common/dom.js";
import { clocksCells } from "../../common/record.js";
import { onACell, whose } from "../words.js";

/** @import { Replay } from "../model/replay.js" */

const SHADES = ["#0b1c31", "#1d3763", "#4d3f8f", "#94408f", "#e8686a", "#fba446", "#fdec7a"].map(
  (colour, heat) => ({
    "data-heat": heat,
    "--shade": colour,
    "--figure": heat < 4 ? "#fff" : "#1d0a00",
  }),
);
const TILE = { x: -4.8, y: -4.8, width: 9.6, height: 9.6, rx: 1 };
const FIRED = edged("circle", "fired", { r: 4.6 });
const CLOCKS = edged("circle", "fired clocks", { r: 4.6 });
const BEST = edged("rect", "best-cell", { x: -4.5, y: -4.5, width: 9, height: 9, rx: 0.6 });

/** @param {Replay} replay */
export function heatMap(replay) {
  const { record, heat, move, volley } = replay;
  const target = 1 - volley.by;
  const highest = Math.max(0.01, ...heat.map(({ chance }) => chance));
  /** @param {number} chance */
  const shade = (chance) => SHADES[Math.ceil((chance / highest) * (SHADES.length - 1))];
  const tiles = heat.map(({ cell, chance }) =>
    h(
      "g",
      { key: cell, transform: centredOn(cell), ...shade(chance) },
      h("rect", TILE),
      // Only an impossible cell goes without a figure. Its sign tells it from a salvo's count.
      chance > 0 && h("text", { y: 1.2 }, onACell(chance), h("tspan", {}, "%")),
    ),
  );
  const clocks = clocksCells(volley);
  const over = [
    move?.best.map(({ cell }) => h("g", { transform: centredOn(cell) }, BEST)),
    volley.cells.map((cell) =>
      h("g", { transform: centredOn(cell) }, clocks.includes(cell) ? CLOCKS : FIRED),
    ),
  ];
  const chart = chartWaters(record.until(replay.turn), target, { asShooterKnew: true });
  const label = `Chances of a ship in ${whose(record, target)} waters before this turn`;
  return board(chart, { label, sights: false, under: tiles, over });
}

/** @param {Replay} replay */
export function heatLegend(replay) {
  /** @param {import("../../common/dom.js").Content} mark */
  const sample = (mark) =>
    h(
      "svg",
      { viewBox: "-7 -7 14 14", ...SHADES[1], "aria-hidden": true },
      h("rect", { x: -7, y: -7, width: 14, height: 14, rx: 2 }),
      mark,
    );
  const ramp = SHADES.map((shade) => h("i", shade));
  return h(
    "ul",
    { class: "legend" },
    replay.review && h("li", {}, h("span", { class: "ramp" }, ramp), "Chance"),
    !replay.volley.timed_out && h("li", {}, sample(FIRED), "Fired"),
    clocksCells(replay.volley).length > 0 && h("li", {}, sample(CLOCKS), "Clock"),
    replay.review && h("li", {}, sample(BEST), "Best"),
  );
}

/**
 * An outline over a wider dark one, since WebKit draws no shadow on a shape inside an SVG.
 * @param {string} tag
 * @param {string} kind
 * @param {Record<string, string | number>} shape
 */
function edged(tag, kind, shape) {
  return h("g", {}, h(tag, { class: "dark-edge", ...shape }), h(tag, { class: kind, ...shape }));
}
