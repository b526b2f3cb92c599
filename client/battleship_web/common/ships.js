// Ships seen from above, bow to the right, ten units to a cell.

import { h } from "./dom.js";

/** @import { Ship } from "protocol" */

/**
 * A ship from (0, 0) to (10 × length, 10).
 * @param {Ship} ship
 */
export function shipArt({ name, length }) {
  const size = 10 * length;
  if (name === "Submarine" && length > 1) return submarine(size);
  if (length >= 5) return carrier(size);
  return length === 1 ? boat() : warship(size);
}

/**
 * A picture of one ship by itself, for a list of a fleet.
 * @param {Ship & { sunk?: boolean }} ship
 */
export function shipIcon(ship) {
  const viewBox = `0 0 ${10 * ship.length} 10`;
  const attributes = { viewBox, "aria-hidden": true, "--length": ship.length };
  return h(
    "svg",
    { class: "ship ship-icon", "data-sunk": ship.sunk, ...attributes },
    shipArt(ship),
  );
}

/** @param {number} size */
function warship(size) {
  const middle = size / 2 - 1;
  const bridge = size / 10 + 1.4;
  return [
    path("hull", `M3 1.4H${size - 11}q7 .2 10.4 3.6q-3.4 3.4-10.4 3.6H3Q.8 8.6.8 5T3 1.4z`),
    path("deck", `M3.4 2.4H${size - 11}q5.4.2 8.4 2.6q-3 2.4-8.4 2.6H3.4Q1.9 7.6 1.9 5t1.5-2.6z`),
    block("house", middle - bridge, 3, 1.7 * bridge, 4),
    block("fitting", middle + 0.7 * bridge - 1.7, 3.6, 0.9, 2.8),
    size > 20 && block("fitting", middle - bridge + 1.2, 4, 2.6, 2),
    turret(size - 8, 1),
    size > 20 && turret(6.2, -1),
    size > 30 && turret(size - 14, 1),
    size > 30 && turret(11, -1),
  ];
}

/** @param {number} size */
function carrier(size) {
  return [
    path("hull", `M1 2.4 9 2l2-1.2H${size - 16}l3 1.4 12 1.2v3.2l-12 1.2-2 1.4H8L1 7.6z`),
    path("runway", `M2.2 3.6H${size - 2.2}v2.8L${size - 15} 7.8H8.4L2.2 6.8z`),
    path("markings", `M4 5.2H${size - 4}`),
    block("house", size / 2 - 1, 0.9, 8, 2.4),
    [12, 16, 20].map((x) => path("house", `M${x} 1.3l1.3 2h-2.6z`)),
  ];
}

/** @param {number} size */
function submarine(size) {
  return [
    path("hull", `M1.2 2.2h1.4L5 4.2v1.6L2.6 7.8H1.2zM${size - 9} 1h1.8v8h-1.8z`),
    path("hull", `M1.4 5Q6 2 12 2H${size - 6}q5 .2 5 3t-5 3H12Q6 8 1.4 5z`),
    path("runway", `M6 5q3-1.5 7-1.5H${size - 6}q3 0 3 1.5t-3 1.5H13Q9 6.5 6 5z`),
    block("house", size / 2 - 1.5, 3.7, 6, 2.6),
    block("fitting", size / 2 + 2, 4.5, 1, 1),
  ];
}

function boat() {
  return [
    path("hull", "M1.6 2.2H5Q8 2.4 9.4 5 8 7.6 5 7.8H1.6Q.8 5 1.6 2.2z"),
    block("house", 2.8, 3.5, 3.2, 3),
    block("fitting", 4.8, 4, 0.7, 2),
  ];
}

/**
 * @param {number} x
 * @param {1 | -1} facing
 */
function turret(x, facing) {
  return [
    path("barrels", `M${x} 4.4h${3.4 * facing}M${x} 5.6h${3.4 * facing}`),
    block("house", x - 1.5, 3.5, 3, 3),
  ];
}

/**
 * @param {string} part
 * @param {string} d
 */
function path(part, d) {
  return h("path", { class: part, d });
}

/**
 * @param {string} part
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
function block(part, x, y, width, height) {
  return h("rect", { class: part, x, y, width, height, rx: Math.min(width, height) / 3 });
}
