// A tournament's countdowns. One that has run out is not shown: the server's word is on its way.

import { timing } from "../../common/time.js";

/** @import { Bracket, Waiting } from "protocol" */

/**
 * Seconds until an arena's bell, or null if there is none to come.
 * @param {Bracket} bracket
 * @param {number} age Seconds since the lobby came.
 */
export function untilTheBell({ time_left, started, paused, over }, age) {
  if (time_left === null || over) return null;
  const left = time_left - (started && !paused ? age : 0);
  return left > 0 ? left : null;
}

/**
 * Who or what is awaited, and for how long.
 * @param {Waiting & { waited?: number }} wait
 * @param {number} age
 */
export function waitingText(wait, age) {
  const times = timing(wait, age);
  return times ? `${wait.text} ${times}.` : wait.text;
}
