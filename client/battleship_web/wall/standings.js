// Rows of wins and losses, for tonight's standings and for a round robin's table.

import { element, fill, name } from "./dom.js";
import { currentPage, isTelevision, rem } from "./fit.js";

const SHORTEST_ROW_REM = 1.55;
const TALLEST_ROW_REM = 2.4;

export function drawStandings(box, standings) {
  if (!standings.length) return fill(box, element("p", { class: "quiet" }, "No results yet."));
  const height = isTelevision() ? box.clientHeight : standings.length * 2 * rem();
  const room = Math.max(1, Math.floor(height / (SHORTEST_ROW_REM * rem())));
  const rows = currentPage(standings.map(standingRow), room);
  const row = Math.min(TALLEST_ROW_REM * rem(), height / rows.length);
  fill(box, element("ol", { "--row": `${row}px` }, rows));
}

export function standingRow({ name: player, wins, losses }, index) {
  return element(
    "li",
    { class: "standing", "data-player": player, "data-wins": wins, "data-losses": losses },
    element("span", { class: "rank" }, index + 1),
    name(player),
    element("span", { class: "tally" }, element("b", {}, wins), ` – ${losses}`),
  );
}
