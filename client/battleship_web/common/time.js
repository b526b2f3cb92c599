// Counting on from the times that the server gave.

/** @import { Bracket, Lobby } from "protocol" */

/**
 * `1:05`
 * @param {number} seconds
 */
export function minutes(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * Seconds that the server's clocks have run since a lobby arrived.
 * @param {Lobby} lobby
 * @param {number} heardAt
 * @param {number} now See `Connection.now`.
 */
export function ageOf({ notices }, heardAt, now) {
  return notices.some(({ kind }) => kind === "paused") ? 0 : Math.max(0, now - heardAt) / 1000;
}

/**
 * Seconds until an arena's bell, or null if there is none to come or it is overdue.
 * @param {Bracket} bracket
 * @param {number} age Seconds since the lobby came.
 */
export function untilTheBell({ time_left, started, paused, over }, age) {
  if (time_left === null || over) return null;
  const left = time_left - (started && !paused ? age : 0);
  return left > 0 ? left : null;
}

/**
 * `They forfeit in 0:45`, or nothing if there is no countdown or it has run out.
 * @param {{ time_left: number | null, deadline: string | null }} wait
 * @param {number} age Seconds since the server told of it.
 */
export function timing({ time_left, deadline }, age) {
  return time_left !== null && time_left > age ? `${deadline} ${minutes(time_left - age)}` : "";
}
