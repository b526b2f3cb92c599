// One player's waters: whose they are, the state of their fleet, and the board.

import { board } from "../../common/board.js";
import { ocean } from "../../common/cells.js";
import { chartWaters } from "../../common/chart.js";
import { h, name } from "../../common/dom.js";
import { shipIcon } from "../../common/ships.js";
import { count } from "../../common/text.js";
import { whose } from "../words.js";
import { closeUp, effects } from "./effects.js";
import { memoise } from "./memoise.js";

/**
 * @import { Peg } from "../../common/chart.js"
 * @import { Attributes, Content } from "../../common/dom.js"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 */

/** Every shot since the other side's last turn counts as the latest. */
const charts = memoise((/** @type {GameRecord} */ record) =>
  [0, 1].map((seat) => {
    const chart = chartWaters(record, seat);
    const latest = record.latestRun(1 - seat).flatMap(({ cells }) => cells);
    for (const peg of chart.pegs) peg.isLast = latest.includes(peg.cell);
    return chart;
  }),
);

const plainBoards = memoise((/** @type {GameRecord} */ record) =>
  charts(record).map((chart, seat) => {
    const struck = chart.pegs.filter((peg) => peg.ship || peg.mark === "hit").map((it) => it.cell);
    const shots = `${count(chart.pegs.length, "shot")}. Hits: ${struck.join(", ") || "none known"}`;
    return board(chart, { label: `Board of ${whose(record, seat)} waters, after ${shots}.` });
  }),
);

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
export function chartOf(record, seat) {
  return charts(record)[seat];
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 * @param {number} seat
 * @param {Content} [picture] Instead of the plain board.
 */
export function waters(context, record, seat, picture = plainBoard(record, seat)) {
  const player = record.view.players[seat];
  const chart = chartOf(record, seat);
  const { pegs } = chart;
  const landing = context.landingOn(record, seat);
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
  const isAway = player && !player.online && !player.computer && !record.view.teams;
  const cells = record.view.rules.ships.reduce((sum, ship) => sum + ship.length + 0.5, 0);
  return h(
    "section",
    { class: `waters ${seat === record.near ? "near" : "far"}`, "data-landing": Boolean(landing) },
    h("h2", {}, owner, isAway && h("small", {}, " offline")),
    h("ul", { class: ships.length > 6 ? "roll crowded" : "roll", "--cells": cells }, ships),
    h(
      "div",
      { class: "frame", translate: "no" },
      h(
        "div",
        { class: "camera", ...(landing && closeUp(chart, landing)) },
        picture,
        effects(chart, landing),
      ),
    ),
  );
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
export function plainBoard(record, seat) {
  return plainBoards(record)[seat];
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
 * `miss`, `hit, Cruiser`, `2 of these 5 hit, sinking the Destroyer`
 * @param {GameRecord} record
 * @param {Peg} peg One on the far waters.
 */
export function describePeg(record, { mark, ship, volley, isClocks }) {
  const { hits, cells, sunk } = record.volleysBy(record.near)[volley - 1];
  const told =
    mark === "called"
      ? [`${hits} of these ${cells.length} hit`, ...sunk.map((name) => `sinking the ${name}`)]
      : [mark, ship];
  return [...told, isClocks && "chosen by the clock"].filter(Boolean).join(", ");
}
