// One row of wins and losses: in a tournament's table, tonight's standings or those of all time.

import { h, name } from "../common/dom.js";

/** @import { Placing, Standing } from "protocol" */

/** @param {Pick<Standing, keyof Standing & keyof Placing> & Partial<Pick<Placing, "state" | "note">>} standing */
export function standingRow(standing) {
  const { name: player, place, wins, losses, tiebreak, state, note } = standing;
  const data = {
    "data-player": player,
    "data-wins": wins,
    "data-losses": losses,
    "data-state": state,
    "data-leads": place === 1 && wins > 0,
    "data-long": player.length > 12,
  };
  // The margin's rows, which have no state, have no room for a reason.
  const remark = [note, state !== undefined && tiebreak].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: "standing", ...data },
    h("span", { class: "rank" }, place),
    h("p", {}, name(player), remark && h("small", { class: "name quiet" }, remark)),
    h("span", { class: "state" }, state),
    h("span", { class: "tally" }, h("b", {}, wins), ` – ${losses}`),
  );
}
