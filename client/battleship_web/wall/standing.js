// One row of wins and losses, in tonight's standings or those of all time.

import { h, name } from "../common/dom.js";

/** @import { Standing } from "protocol" */

/**
 * @param {Standing} standing
 * @param {number} index
 */
export function standingRow({ name: player, wins, losses }, index) {
  const data = { "data-player": player, "data-wins": wins, "data-losses": losses };
  return h(
    "li",
    { class: "standing", "data-long": player.length > 12, ...data },
    h("span", { class: "rank" }, index + 1),
    name(player),
    h("span", { class: "tally" }, h("b", {}, wins), ` – ${losses}`),
  );
}
