// People as the room knows them: by a colour, an emblem and a name.

import { h } from "../../common/dom.js";
import { atMost, fitted, widthOf } from "./text.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Night } from "../state/night.js"
 * @typedef {{ colour: string, emblem: string }} Look
 */

/** For a computer, and for someone whom the lobby no longer lists. */
const PLAIN = { colour: "#9fbad0", emblem: "⚓\ufe0e" };
/** By seat. */
export const TEAM_LOOKS = ["#ff5a5f", "#45b1ff"].map((colour) => ({ ...PLAIN, colour }));
/** What a chip adds to its name, in ems. */
const AROUND_A_NAME = 3.2;

/**
 * @param {Night} night
 * @param {string} name
 * @param {number | null} [badge] From a row that carries its own.
 * @returns {Look}
 */
export function lookOf({ lobby, line: { catalogue } }, name, badge) {
  const number = typeof badge === "number" ? badge : lobby && lobby.badges[name];
  if (typeof number !== "number" || !catalogue) return PLAIN;
  const { colours, emblems } = catalogue;
  return { colour: colours[number % colours.length], emblem: emblems[number % emblems.length] };
}

/**
 * Of the player or the team in that seat.
 * @param {Night} night
 * @param {GameRecord} record
 * @param {number} seat
 * @returns {Look}
 */
export function lookOfSeat(night, { view: { teams, players } }, seat) {
  return teams ? TEAM_LOOKS[seat] : lookOf(night, players[seat].name);
}

/** @param {Look} look */
export function emblem({ colour, emblem }) {
  return h("i", { class: "emblem", "--colour": colour, "aria-hidden": true }, emblem);
}

/**
 * @param {Night} night
 * @param {string} name
 * @param {Look} [look]
 */
export function person(night, name, look = lookOf(night, name)) {
  return h("span", { class: "person", translate: "no" }, emblem(look), fitted(name));
}

/**
 * A crowd of names, as large as lets them all in. A crowd too big even so is cut short.
 * @param {Night} night
 * @param {string[]} names
 * @param {{ width: number, height: number }} room In rem.
 * @param {number} [omitted]
 */
export function crowd(night, names, room, omitted = 0) {
  const fitsAll = (/** @type {number} */ size) => howManyFit(names, room, size) === names.length;
  const size = [2, 1.6, 1.3].find(fitsAll) || 1;
  const chip = (/** @type {string} */ name) =>
    h("li", { key: `/${name}`, class: "chip", "data-player": name }, person(night, name));
  const fit = howManyFit([...names, "and 100 more"], room, size);
  // The words for the rest can be wider than a name, so they are given the room of three.
  const places = fitsAll(size) && !omitted ? names.length : Math.max(1, fit - 2);
  return h("ul", { class: "crowd", "--size": `${size}rem` }, atMost(names, places, chip, omitted));
}

/**
 * @param {string[]} names
 * @param {{ width: number, height: number }} room
 * @param {number} size Of the text, in rem.
 */
function howManyFit(names, { width, height }, size) {
  let [row, across] = [1, 0];
  return names.filter((name) => {
    const wide = Math.min(width, size * (widthOf(name) + AROUND_A_NAME));
    if (across + wide > width) [row, across] = [row + 1, 0];
    across += wide;
    return row * 2.3 * size <= height;
  }).length;
}
