// What everyone should know: the host's announcement, the news, and whom a tournament is waiting for.

import { h, name } from "../common/dom.js";
import { ageOf, timing } from "../common/time.js";
import { inTurn } from "./programme.js";

/** @import { Lobby } from "protocol" */

const LINES_AT_ONCE = 2;
const LONG_ANNOUNCEMENT = 90;

/**
 * @param {Lobby} lobby
 * @param {number} heardAt When the lobby arrived.
 * @param {import("./programme.js").Moment} moment
 * @param {boolean} isTelevision It has one line for each sentence, which is cut short as a name is.
 */
export function notices(lobby, heardAt, { now, turn }, isTelevision) {
  const { announcement } = lobby;
  // These have places of their own.
  const placed = lobby.paused ? ["announcement", "paused"] : ["announcement"];
  const lines = [
    ...lobby.notices.filter(({ kind }) => !placed.includes(kind)),
    ...lobby.tournaments.flatMap((bracket) => bracket.waits),
  ].map((it) => {
    const time = h("time", {}, timing(it, ageOf(lobby, heardAt, now)));
    return h("li", {}, h("span", {}, isTelevision ? name(it.text) : it.text), time);
  });
  const shown =
    lines.length > LINES_AT_ONCE
      ? Array.from({ length: LINES_AT_ONCE }, (_, i) => inTurn(lines, LINES_AT_ONCE * turn + i))
      : lines;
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
        h("ul", {}, shown),
        lines.length > shown.length && h("p", {}, `and ${lines.length - shown.length} more`),
      ),
  ];
}
