// An arena's time until the bell, and who is waiting for a game in it.

import { h } from "../common/dom.js";
import { minutes, untilTheBell } from "../common/time.js";
import { chips } from "./chips.js";

/** @import { Bracket, Lobby } from "protocol" */

const LAST_MINUTES_SECONDS = 5 * 60;
const ROOM_FOR_THE_QUEUE = 56;

/**
 * Of the tournaments that are running against the clock, the one that ends first.
 * @param {Lobby} lobby
 * @returns {Bracket | undefined}
 */
export function nextToRing({ tournaments }) {
  return tournaments
    .filter(({ started, over, time_left }) => started && !over && time_left !== null)
    .sort((one, other) => Number(one.time_left) - Number(other.time_left))[0];
}

/**
 * @param {Bracket} bracket
 * @param {number} age Seconds since it arrived.
 */
export function countdown(bracket, age) {
  const { title, paused, queue, last_games } = bracket;
  const left = untilTheBell(bracket, age) || 0;
  const isNear = left <= LAST_MINUTES_SECONDS;
  const caption = paused ? "Clock stopped" : isNear ? "Last minutes!" : "Ends in";
  const waiting = queue.length ? "Waiting for a game" : "Nobody is waiting";
  return [
    h(
      "div",
      { role: "timer", "data-near": isNear && !paused },
      h("h2", { class: "label" }, `${title} · ${caption}`),
      h("time", {}, left > 0 ? minutes(left) : "Time!"),
    ),
    h("h3", { class: "label" }, last_games ? "Last games: most hits wins" : waiting),
    chips(queue, 0, ROOM_FOR_THE_QUEUE),
  ];
}
