// What lies over the whole wall for a moment: an arena's last seconds, and the room's reactions.

import { h } from "../../common/dom.js";
import { nextBell } from "../programme.js";
import { person } from "./people.js";

/**
 * @import { Lobby } from "protocol"
 * @import { Cheer } from "../state/commentary.js"
 * @import { Night } from "../state/night.js"
 */

const COUNTED_SECONDS = 10;

/**
 * The number that the room should be shouting, or 0.
 * @param {Night} night
 * @param {Lobby} lobby
 */
export function lastSecond(night, lobby) {
  const bell = nextBell(night, lobby);
  return bell && !bell.bracket.paused && bell.left <= COUNTED_SECONDS ? Math.ceil(bell.left) : 0;
}

/**
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Cheer[]} cheers
 */
export function overlays(night, lobby, cheers) {
  const second = lastSecond(night, lobby);
  // Each is far from the one before.
  const cheer = (/** @type {Cheer} */ { id, name, emoji }) =>
    h(
      "li",
      { key: id, "data-reaction": emoji, "--across": `${(id * 37) % 100}%` },
      h("div", {}, h("b", {}, emoji), h("p", { class: "chip" }, person(night, name))),
    );
  return [
    second > 0 &&
      h("div", { key: "second", class: "last-second" }, h("b", { key: second }, second)),
    h("ul", { key: "cheers", class: "cheers" }, cheers.map(cheer)),
  ];
}
