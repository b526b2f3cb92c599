// What everyone should know: the host's announcement, and whom a tournament is waiting for.

import { h, name } from "../common/dom.js";
import { countDown } from "../common/record.js";
import { inTurn } from "./programme.js";

/** @import { Lobby, Wait } from "protocol" */

const WAITS_AT_ONCE = 2;
const LONG_ANNOUNCEMENT = 90;

/** @type {{ [why: string]: { doing: string, deadline: string } }} */
const DELAYS = {
  away: { doing: "is offline", deadline: "forfeit in" },
  practising: { doing: "is playing the computer", deadline: "practice ends in" },
  playing: { doing: "is in another game", deadline: "at most" },
};

/**
 * @param {Lobby} lobby
 * @param {number} heardAt When the lobby arrived.
 * @param {import("./programme.js").Moment} moment
 */
export function notices(lobby, heardAt, { now, turn }) {
  const { announcement, paused } = lobby;
  const waits = lobby.tournaments.flatMap((bracket) => bracket.waits || []);
  const shown =
    waits.length > WAITS_AT_ONCE
      ? Array.from({ length: WAITS_AT_ONCE }, (_, i) => inTurn(waits, WAITS_AT_ONCE * turn + i))
      : waits;
  return [
    announcement &&
      h(
        "p",
        {
          key: announcement,
          role: "status",
          dir: "auto",
          "data-announcement": true,
          "data-long": announcement.length > LONG_ANNOUNCEMENT,
        },
        announcement,
      ),
    shown.length > 0 &&
      h(
        "div",
        { class: "waits panel" },
        h(
          "ul",
          {},
          shown.map((wait) => awaited(wait, heardAt, now, paused)),
        ),
        waits.length > shown.length && h("p", {}, `and ${waits.length - shown.length} more`),
      ),
  ];
}

/**
 * `1:05`.
 * @param {number} seconds Whole ones.
 */
export function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {Wait} wait
 * @param {number} heardAt
 * @param {number} now
 * @param {boolean} isPaused
 */
function awaited(wait, heardAt, now, isPaused) {
  const { doing, deadline } = DELAYS[wait.why] || { doing: `is ${wait.why}`, deadline: "at most" };
  const waited = wait.waited + (isPaused ? 0 : Math.max(0, now - heardAt) / 1000);
  const left = countDown(wait.time_left, heardAt, now, isPaused);
  return h(
    "li",
    { "data-wait": wait.name },
    h("span", {}, name(wait.opponent), " waits for ", name(wait.name), `, who ${doing}`),
    h(
      "time",
      {},
      `${minutes(Math.floor(waited))} so far`,
      left !== null && `, ${deadline} ${minutes(Math.ceil(left))}`,
    ),
  );
}
