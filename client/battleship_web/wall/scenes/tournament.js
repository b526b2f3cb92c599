// A tournament between its games: a knockout's tree, or the standings of any other.

import { h } from "../../common/dom.js";
import { pairing, rankedRow } from "../parts/lists.js";
import { atMost, fitted } from "../parts/text.js";

/**
 * @import { Bracket } from "protocol"
 * @import { Night } from "../state/night.js"
 */

// In rem.
const HEADING = 3;
const [SHORTEST_ROW, TALLEST_ROW] = [2, 4];
const PAIRING = 3.3;
const MOST_IN_ONE_COLUMN = 8;

/**
 * @param {Night} night
 * @param {Bracket} bracket
 * @param {{ height: number }} room In rem.
 */
export function tournament(night, bracket, { height }) {
  return h(
    "article",
    { key: bracket.tournament, class: "tournament panel", "data-tournament": bracket.tournament },
    (bracket.tree ? tree : standings)(night, bracket, height - HEADING - 1),
  );
}

/**
 * Its last sixteen or, where they do not fit, its last eight.
 * @param {Night} night
 * @param {Bracket} bracket
 * @param {number} height
 */
function tree(night, bracket, height) {
  const fit = height < 8 * PAIRING ? 3 : 4;
  const rounds = bracket.rounds.map((title, index) => {
    const pairings = night.pairingsOf(bracket).filter(({ round }) => round === index + 1);
    const slots = pairings.map((each) => h("li", {}, pairing(night, each)));
    return h("section", {}, h("h2", {}, fitted(title)), h("ol", {}, slots));
  });
  const shown = rounds.slice(-fit);
  return h("div", { class: "tree", "data-rounds": shown.length }, shown);
}

/**
 * @param {Night} night
 * @param {Bracket} bracket
 * @param {number} height
 */
function standings(night, { table, omitted_rows }, height) {
  const columns = table.length > MOST_IN_ONE_COLUMN && height < Infinity ? 2 : 1;
  const room = columns * Math.floor(height / SHORTEST_ROW);
  const rows = Math.ceil(Math.min(room, table.length + Math.sign(omitted_rows)) / columns);
  const layout = { "--rows": rows, "--row": `${Math.min(TALLEST_ROW, height / rows)}rem` };
  return [
    h("h2", {}, "Standings", h("small", {}, "Won–lost")),
    h(
      "ol",
      { class: "standings", ...layout },
      atMost(table, room, (row) => rankedRow(night, row), omitted_rows),
    ),
  ];
}
