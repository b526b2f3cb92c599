// A table of wins and losses, for a night or a tournament.

import { h, name } from "../../common/dom.js";

/**
 * @import { Placing, Standing } from "protocol"
 * @typedef {Omit<Standing, "against" | "fewest_shots_small">} Shared
 * @typedef {Shared & Partial<Omit<Standing & Placing, keyof Shared>>} Row A night's, or a tournament's.
 */

/**
 * @param {Row[]} standings
 * @param {string} me
 */
export function ranking(standings, me) {
  const rows = standings.map((standing) => {
    const { place, state, tiebreak, wins } = standing;
    const notes = [
      standing.note,
      standing.fewest_shots && `best ${standing.fewest_shots} shots`,
      standing.fewest_shots_small && `best ${standing.fewest_shots_small} on the small board`,
    ];
    return h(
      "tr",
      { key: standing.name, class: standing.name === me && "own" },
      h("td", { "data-first": place === 1 && wins > 0 }, place),
      h(
        "th",
        { scope: "row" },
        name(standing.name),
        state && h("small", { "data-state": state }, state),
        h("small", {}, notes.filter(Boolean).join(", ")),
        tiebreak && h("small", {}, tiebreak),
      ),
      h("td", {}, wins),
      h("td", {}, standing.losses),
    );
  });
  const heads = ["Place", "Player", "Won", "Lost"].map((head) => h("th", { scope: "col" }, head));
  const table = h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
  return h("div", { class: "panel ranking" }, table);
}
