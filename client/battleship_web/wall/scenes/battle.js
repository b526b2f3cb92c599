// The featured game: two oceans, what stands between them, and who is ahead.

import { h } from "../../common/dom.js";
import { shipIcon } from "../../common/ships.js";
import { count, named } from "../../common/text.js";
import { CONFETTI } from "../parts/confetti.js";
import { invitation } from "../parts/join.js";
import { GUTTER, ocean } from "../parts/ocean.js";
import { emblem, lookOfSeat, person } from "../parts/people.js";
import { fitted } from "../parts/text.js";
import { crew, gunners } from "./teams.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Night } from "../state/night.js"
 * @import { Playback } from "../state/playback.js"
 */

// In rem, as in the stylesheet.
const MIDDLE = { narrow: 6, wide: 14, result: 23 };
const AROUND_AN_OCEAN = 8.6;
const HURRY_SECONDS = 5;
const CROSSHAIR = h(
  "svg",
  { viewBox: "-10 -10 20 20", "aria-hidden": true },
  h("circle", { r: 5.5 }),
  h("path", { d: "M0-9v6M0 9V3M-9 0h6M9 0H3" }),
);

/**
 * @param {Night} night
 * @param {Playback} playback
 * @param {GameRecord} record
 * @param {{ width: number, height: number }} room In rem.
 * @param {boolean} isWhole
 */
export function battle(night, playback, record, room, isWhole) {
  const { teams, phase, turn, winner } = record.view;
  const middle = teams && record.isOver ? "result" : isWhole ? "wide" : "narrow";
  const across = room.height === Infinity ? room.width : (room.width - MIDDLE[middle]) / 2;
  const side = Math.min(across, room.height - AROUND_AN_OCEAN) - GUTTER;
  const colours = [0, 1].map((seat) => lookOfSeat(night, record, seat).colour);
  const layout = { "--side": `${side}rem`, "--middle": `${MIDDLE[middle]}rem` };
  const data = { "data-game": record.code, "data-phase": phase, "data-turn": turn };
  const sides = colours.map((colour, seat) =>
    h(
      "section",
      {
        class: "side",
        "--colour": colour,
        "--enemy": colours[1 - seat],
        ...seatData(record, seat),
      },
      plate(night, record, seat, side),
      ocean(night, record, seat, side, playback.gunfire),
      record.isPlacing &&
        h("p", { class: "placing" }, record.view.players[seat].ready ? "Ready!" : "Hiding ships…"),
      fleet(record, seat),
      h("p", { class: "caption" }, fitted(caption(night, record, seat, playback.isBusy))),
    ),
  );
  return h(
    "article",
    { key: record.code, class: `battle ${middle}`, ...layout, ...data },
    sides[0],
    h(
      "div",
      { class: "middle" },
      record.isOver ? teams && verdict(night, record) : turnClock(night, record, colours),
      teams && gunners(night, record, side),
      middle === "wide" && invitation(night.line, teams ? "Scan to join" : "Scan to play"),
    ),
    sides[1],
    odds(phase === "battle" ? playback.chance : null, colours),
    record.isOver && !teams && verdict(night, record),
    winner !== null && isWhole && CONFETTI,
  );
}

/**
 * Whole seconds left of a turn or of placing, or null.
 * @param {Night} night
 * @param {GameRecord} record
 */
export function secondsLeft(night, record) {
  const left = record.isOver ? null : record.timeLeft(night.connection.now());
  return left ? Math.ceil(left) : null;
}

/** @param {number | null} seconds */
export function isHurried(seconds) {
  return seconds !== null && seconds <= HURRY_SECONDS;
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
function seatData({ view: { players, to_move, winner } }, seat) {
  return {
    "data-seat": seat,
    "data-player": players[seat].name,
    "data-offline": !players[seat].online,
    "data-to-move": to_move === seat,
    "data-winner": winner === seat,
  };
}

/**
 * @param {Night} night
 * @param {GameRecord} record
 * @param {number} seat
 * @param {number} side In rem.
 */
function plate(night, record, seat, side) {
  const { players, teams, bell, head_start, extra_turn, to_move, score } = record.view;
  const note = [
    !players[seat].online && !record.isOver && "Offline",
    bell && bell.near && count(bell.hits[seat], "hit"),
    extra_turn && to_move === seat && "Extra turn",
    head_start && head_start.seat === seat && "Head start",
    score[0] + score[1] > (record.isOver ? 1 : 0) && count(score[seat], "win"),
  ].find(Boolean);
  return h(
    "h2",
    { class: "plate" },
    person(night, players[seat].name, lookOfSeat(night, record, seat)),
    teams ? crew(night, teams[seat], side / 2) : note && h("small", {}, note),
  );
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
function fleet(record, seat) {
  const ships = record.ships(seat);
  const afloat = ships.filter(({ sunk }) => !sunk).length;
  // Where the rules name the ship that was hit, it burns.
  const struck = record.volleysBy(1 - seat).flatMap((volley) => volley.ships || []);
  const inRack = (/** @type {(typeof ships)[number]} */ ship) => {
    const hits = struck.filter((name) => name === ship.name && !ship.sunk);
    return h(
      "div",
      {},
      shipIcon(ship),
      h(
        "p",
        { "data-damage": hits.length },
        hits.map(() => h("i")),
      ),
    );
  };
  const label = { role: "img", "aria-label": `Ships afloat: ${afloat}` };
  return h("div", { class: "fleet", "data-afloat": afloat, ...label }, ships.map(inRack));
}

/**
 * Under an ocean: how the aiming at it is going, or else what the last volley there did.
 * @param {Night} night
 * @param {GameRecord} record
 * @param {number} seat
 * @param {boolean} isFiring
 */
function caption(night, record, seat, isFiring) {
  const shooter = 1 - seat;
  const picks = night.picks.get(record.code);
  if (picks && picks.awaited[shooter] && record.view.to_move === shooter && !isFiring) {
    const ready = `${picks.ready[shooter]} of ${picks.awaited[shooter]} ready`;
    return `${named(record.name(shooter))} is aiming here: ${ready}`;
  }
  const last = record.volleysBy(shooter).pop();
  return last ? last.brief : "";
}

/**
 * The seconds left, in the colour of whoever must fire, and an arrow to where they will.
 * @param {Night} night
 * @param {GameRecord} record
 * @param {string[]} colours
 */
function turnClock(night, record, colours) {
  const { to_move, status } = record.view;
  const seconds = secondsLeft(night, record);
  const state = { "data-way": to_move, "data-hurry": isHurried(seconds) };
  return h(
    "div",
    { class: "turn", "--colour": to_move === null ? null : colours[to_move], ...state },
    h(
      "time",
      { key: isHurried(seconds) && seconds, "data-clock": true },
      seconds && seconds < 100 ? seconds : CROSSHAIR,
    ),
    h("i", { class: "arrow" }),
    h("p", { "data-status": true }, fitted(status)),
  );
}

/**
 * @param {number | null} chance The first seat's.
 * @param {string[]} colours
 */
function odds(chance, colours) {
  // Only a finished game is certain.
  const shown = Math.min(99, Math.max(1, Math.round(100 * (chance === null ? 0.5 : chance))));
  const bar = { "--share": shown / 100, "--colour": colours[0], "--enemy": colours[1] };
  return h(
    "div",
    { class: "odds", "data-odds": chance !== null && shown, ...bar },
    h("i"),
    chance !== null &&
      [`${shown}%`, "Chance of winning", `${100 - shown}%`].map((text) => h("b", {}, text)),
  );
}

/**
 * @param {Night} night
 * @param {GameRecord} record One that is over.
 */
function verdict(night, record) {
  const { winner, status, reason, ending, teams } = record.view;
  const look = winner !== null && lookOfSeat(night, record, winner);
  return h(
    "div",
    { key: "verdict", class: "verdict", "--colour": look && look.colour },
    look && emblem(teams ? { ...look, emblem: "🏆" } : look),
    h("h2", { "data-status": true }, fitted(look ? `${status}!` : status)),
    reason !== "fleet sunk" && h("p", {}, ending),
  );
}
