// One player's waters: whose they are, the state of their fleet, and the board.

import { board } from "../../common/board.js";
import { ocean } from "../../common/cells.js";
import { chartWaters } from "../../common/chart.js";
import { h, name } from "../../common/dom.js";
import { shipIcon } from "../../common/ships.js";
import { count, whose } from "../words.js";
import { memoise } from "./memoise.js";

/**
 * @import { Peg } from "../../common/chart.js"
 * @import { Attributes, Content } from "../../common/dom.js"
 * @import { GameRecord } from "../../common/record.js"
 */

const charts = memoise((/** @type {GameRecord} */ record) =>
  [0, 1].map((seat) => chartWaters(record, seat)),
);

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
export function chartOf(record, seat) {
  return charts(record)[seat];
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 * @param {Content} [picture] Instead of the plain board.
 */
export function waters(record, seat, picture) {
  const player = record.view.players[seat];
  const { pegs } = chartOf(record, seat);
  const ships = record.ships(seat).map((ship) => {
    const hits = pegs.filter((peg) => peg.ship === ship.name && peg.mark === "hit").length;
    const state = ship.sunk ? "sunk" : hits ? count(hits, "hit") : "";
    return h(
      "li",
      { "data-sunk": ship.sunk, "data-damaged": !ship.sunk && hits > 0 },
      shipIcon(ship),
      h("span", {}, ship.name, state && h("i", {}, ` ${state}`)),
    );
  });
  const owner = seat === record.view.you ? "Your fleet" : name(record.name(seat));
  const isAway = player && !player.online && !player.computer;
  const cells = record.view.rules.ships.reduce((sum, ship) => sum + ship.length + 0.5, 0);
  return h(
    "section",
    { class: `waters ${seat === record.near ? "near" : "far"}` },
    h("h2", {}, owner, isAway && h("small", {}, " offline")),
    h("ul", { class: ships.length > 6 ? "roll crowded" : "roll", "--cells": cells }, ships),
    h("div", { class: "frame", translate: "no" }, picture ?? plainBoard(record, seat)),
  );
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
export function plainBoard(record, seat) {
  const chart = chartOf(record, seat);
  const struck = chart.pegs.filter((peg) => peg.ship || peg.mark === "hit").map((peg) => peg.cell);
  const shots = `${count(chart.pegs.length, "shot")}. Hits: ${struck.join(", ") || "none known"}`;
  return board(chart, { label: `Board of ${whose(record, seat)} waters, after ${shots}.` });
}

/**
 * A button over each cell of a board.
 * @param {number} size
 * @param {Attributes} attributes
 * @param {(cell: string) => Attributes} describe
 * @param {(cell: string) => unknown} onTap
 */
export function cellButtons(size, attributes, describe, onTap) {
  /** @param {{ target: HTMLButtonElement }} event */
  const onclick = ({ target }) => !target.value || onTap(target.value);
  return h(
    "div",
    { class: "cells", role: "group", "--size": size, onclick, ...attributes },
    ocean(size).map((cell) => h("button", { type: "button", value: cell, ...describe(cell) })),
  );
}

/**
 * `miss`, `hit, Cruiser`, `salvo 3, which had 2 hits`
 * @param {Peg} peg
 */
export function describePeg({ mark, ship, volley, count: hits, isClocks }) {
  const told = mark === "called" ? `salvo ${volley}, which had ${count(hits, "hit")}` : mark;
  return [told, ship, isClocks && "chosen by the clock"].filter(Boolean).join(", ");
}
