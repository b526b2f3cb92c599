// One side's waters: the board, the picks that gather on it, and the shots that land there.

import { board } from "../../common/board.js";
import { locate } from "../../common/cells.js";
import { chartWaters } from "../../common/chart.js";
import { h } from "../../common/dom.js";
import { person } from "./people.js";

/**
 * @import { Attributes, Content } from "../../common/dom.js"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Night } from "../state/night.js"
 * @import { Gunfire } from "../state/playback.js"
 */

/** The room for the coordinates, in rem. */
export const GUTTER = 1.6;

const SPARKS = [0, 1, 2, 3, 4, 5, 6].map((spark) => h("u", { "--spark": spark }));

/** @type {WeakMap<GameRecord, { side: number, bySeat: Content[] }>} A record never changes. */
const charted = new WeakMap();

/**
 * @param {Night} night
 * @param {GameRecord} record
 * @param {number} seat Whose ships are hidden there.
 * @param {number} side The water's width, in rem.
 * @param {Gunfire[]} gunfire
 */
export function ocean(night, record, seat, side, gunfire) {
  const { size } = record.view.rules;
  const incoming = gunfire.filter(({ volley }) => volley.by !== seat);
  const latest = incoming[incoming.length - 1];
  const sinking = latest && latest.volley.sunk.length > 0 && latest;
  const picks = !record.isOver && night.picks.get(record.code);
  // A salvo's count, in the picture's units, is never under 1rem.
  const sizes = { "--size": size, "--count": `${Math.max(6, (10 * size) / side)}px` };
  const state = { "data-target": record.view.to_move === 1 - seat, "data-rocked": !!sinking };
  return h(
    "div",
    { class: "ocean", ...sizes, "--lands": sinking && `${endOf(sinking)}ms`, ...state },
    h("div", { class: "water" }),
    charts(record, side)[seat],
    h("div", { class: "surface" }, picks && glows(picks.counts[1 - seat])),
    incoming.map(shots),
    latest && callers(night, latest, size),
    sinking && sinkingCall(sinking, size),
  );
}

/**
 * @param {GameRecord} record
 * @param {number} side
 */
function charts(record, side) {
  const known = charted.get(record);
  if (known && known.side === side) return known.bySeat;
  const bySeat = [0, 1].map((seat) => {
    const chart = chartWaters(record, seat);
    const label = `${record.name(seat)}'s waters, after ${chart.pegs.length} shots`;
    const fires = chart.pegs.filter(({ mark }) => mark === "hit" && !record.isOver);
    return [
      h(
        "div",
        { class: "surface" },
        fires.map(({ cell }) => spot(cell, "fire")),
      ),
      board(chart, { gutter: (100 * GUTTER) / side, label }),
    ];
  });
  charted.set(record, { side, bySeat });
  return bySeat;
}

/**
 * The more have picked a square, the brighter it is.
 * @param {{ [cell: string]: number }} counts
 */
function glows(counts) {
  const most = Math.max(2, ...Object.values(counts));
  return Object.keys(counts)
    .sort()
    .map((cell) => {
      const data = { "data-pick": cell, "--heat": (counts[cell] / most).toFixed(2) };
      return spot(cell, "pick", data, h("i"), h("b", { key: counts[cell] }, counts[cell]));
    });
}

/**
 * It is all drawn at once, and the stylesheet holds each part back until its time.
 * @param {Gunfire} gunfire
 */
function shots({ turn, volley: { cells, marks }, gap, flight }) {
  const each = cells.map((cell, index) =>
    h(
      "div",
      { "--fired": `${gap * index}ms`, "--lands": `${gap * index + flight}ms` },
      spot(cell, "lock"),
      spot(cell, "shell", {}, h("i", {}, h("i"))),
      spot(cell, `impact ${marks ? marks[index] : "unknown"}`, {}, h("i"), h("b"), SPARKS),
    ),
  );
  const layer = { key: turn, class: "surface shots", "--flight": `${flight}ms` };
  return flight > 0 && h("div", layer, each);
}

/**
 * The names in lights. Each comes once, as the last hit that they called lands, and next to it.
 * @param {Night} night
 * @param {Gunfire} gunfire
 * @param {number} size
 */
function callers(night, { turn, volley, gap, flight }, size) {
  const hits = volley.cells
    .map((cell, index) => ({ cell, index, name: volley.callers && volley.callers[index] }))
    .filter(({ index }) => volley.marks && volley.marks[index] === "hit");
  const taken = new Set(hits.map(({ cell }) => locate(cell).row));
  for (let row = 0; volley.sunk.length && row < size; row++) {
    const fromEdge = isCalledHigh(volley, size) ? row : size - 1 - row;
    if (fromEdge > 0 && fromEdge < 0.4 * size) taken.add(row);
  }
  const lights = hits.map((hit) => {
    const { cell, index, name } = hit;
    const theirs = hits.filter((other) => other.name === name);
    if (!name || hit !== theirs[theirs.length - 1]) return null;
    const place = { "--column": locate(cell).column, "--row": freeRow(cell, taken, size) };
    return h(
      "div",
      { class: "caller", "data-caller": name, "--lands": `${gap * index + flight}ms`, ...place },
      h("p", {}, person(night, name), theirs.length > 1 && h("b", {}, `×${theirs.length}`)),
    );
  });
  return h("div", { key: `callers/${turn}`, class: "surface shots" }, lights);
}

/**
 * The nearest that holds no hit, no other name and no call of a sinking, which is then taken.
 * @param {string} cell
 * @param {Set<number>} taken
 * @param {number} size
 */
function freeRow(cell, taken, size) {
  const { row } = locate(cell);
  const [nearest = row] = Array.from({ length: size }, (_, each) => each)
    .filter((each) => !taken.has(each))
    .sort((one, other) => Math.abs(one - row) - Math.abs(other - row));
  taken.add(nearest);
  return nearest;
}

/**
 * @param {Gunfire} gunfire
 * @param {number} size
 */
function sinkingCall({ turn, volley }, size) {
  const call = { key: `sunk/${turn}`, class: "sinking", "data-high": isCalledHigh(volley, size) };
  return h("p", call, h("b", {}, "Sunk!"), h("span", {}, volley.brief));
}

/**
 * A sinking is called across the half of the board that the wreck is not in.
 * @param {Gunfire["volley"]} volley
 * @param {number} size
 */
function isCalledHigh({ wrecks, sunk }, size) {
  const cells = wrecks.flatMap(({ name, cells }) => (sunk.includes(name) ? cells : []));
  return cells.filter((cell) => locate(cell).row < size / 2).length <= cells.length / 2;
}

/** @param {Gunfire} gunfire */
function endOf({ volley, gap, flight }) {
  return flight + gap * (volley.cells.length - 1);
}

/**
 * Something on one square.
 * @param {string} cell
 * @param {string} kind
 * @param {Attributes} [attributes]
 * @param {Content[]} content
 */
function spot(cell, kind, attributes = {}, ...content) {
  const { row, column } = locate(cell);
  const place = { "--row": row, "--column": column };
  return h("div", { key: kind + cell, class: `spot ${kind}`, ...place, ...attributes }, content);
}
