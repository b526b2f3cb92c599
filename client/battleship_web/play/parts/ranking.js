// A table of wins and losses, for a night or a tournament.

import { h } from "../../common/dom.js";
import { person } from "../sheets/record.js";
import { sentence } from "./sentence.js";

/**
 * @import { Placing, Standing } from "protocol"
 * @import { Context } from "../context.js"
 */

/** @type {{ [state: string]: string }} */
const STATES = { playing: "Playing", waiting: "Waiting for a game", withdrawn: "Has left" };

/**
 * @param {Context} context
 * @param {(Standing | Placing)[]} standings
 */
export function ranking(context, standings) {
  const rows = standings.map((standing) => {
    const { name, place, wins, losses, tiebreak } = standing;
    const badge = "badge" in standing ? standing.badge : null;
    const { state, note } = "state" in standing ? standing : { state: null, note: null };
    return h(
      "tr",
      { key: name, class: name === context.session.name && "own" },
      h("td", { "data-first": place === 1 && wins > 0 }, place),
      h(
        "th",
        { scope: "row" },
        person(context, name, badge),
        state && h("small", { "data-state": state }, STATES[state]),
        [note, tiebreak].map((words) => words && h("small", {}, sentence(words))),
      ),
      h("td", {}, wins),
      h("td", {}, losses),
    );
  });
  const heads = ["Place", "Player", "Won", "Lost"].map((head) => h("th", { scope: "col" }, head));
  const table = h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
  return h("div", { class: "panel ranking" }, table);
}
