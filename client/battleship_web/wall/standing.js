// One row of wins and losses: in a tournament's table, tonight's standings or those of all time.

import { h, name } from "../common/dom.js";

/** @import { Placing, Standing } from "protocol" */

/**
 * @param {Standing & Partial<Placing>} standing
 * @param {number} index
 */
export function standingRow(standing, index) {
  const { name: player, place = index + 1, wins, losses, tiebreak, state, note } = standing;
  const data = {
    "data-player": player,
    "data-wins": wins,
    "data-losses": losses,
    "data-state": state,
    "data-leads": place === 1 && wins > 0,
    "data-long": player.length > 12,
  };
  const remark = [note, tiebreak].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: "standing", ...data },
    h("span", { class: "rank" }, place),
    h("p", {}, name(player), remark && h("small", { class: "name quiet" }, remark)),
    h("span", { class: "state" }, state),
    h("span", { class: "tally" }, h("b", {}, wins), ` – ${losses}`),
  );
}
