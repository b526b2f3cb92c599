// Rows of wins and losses, for tonight's standings and for a round robin's table.

import { h as element, render as fill, name } from "../common/dom.js";
import { currentTurn, isTelevision, rem } from "./fit.js";
import { inTurn } from "./programme.js";

const SHORTEST_ROW_REM = 1.55;
const TALLEST_ROW_REM = 2.2;

export function drawStandings(box, { standings, computer_standings, omitted }) {
  const list = (title, rows) => [
    element("li", { class: "label" }, title, element("span", {}, "W – L")),
    ...rows,
  ];
  const inRows = (table) =>
    table.map((it, index) => standingRow(it, index, { "data-long": it.name.length > 12 }));
  const more = omitted.standings ? [element("li", { class: "quiet" }, `and ${omitted.standings} more`)] : [];
  const lists = [
    list("Tonight", [...inRows(standings), ...more]),
    list("With computers", inRows(computer_standings)),
  ].filter((it) => it.length > 1);
  if (!lists.length) return fill(box, element("p", { class: "quiet" }, "No results yet."));
  const height = isTelevision() ? box.clientHeight : lists.flat().length * 2 * rem();
  const room = Math.max(2, Math.floor(height / (SHORTEST_ROW_REM * rem())));
  const pages = lists.flatMap(([heading, ...rest]) => inPages(rest, room - 1).map((it) => [heading, ...it]));
  const rows = lists.flat().length <= room ? lists.flat() : inTurn(pages, currentTurn());
  const row = Math.min(TALLEST_ROW_REM * rem(), height / rows.length);
  fill(box, element("ol", { "--row": `${row}px` }, rows));
}

function inPages(rows, room) {
  const size = Math.ceil(rows.length / Math.ceil(rows.length / room));
  return rows.flatMap((_, index) => (index % size ? [] : [rows.slice(index, index + size)]));
}

export function standingRow({ name: player, wins, losses }, index, data = {}) {
  return element(
    "li",
    { class: "standing", "data-player": player, "data-wins": wins, "data-losses": losses, ...data },
    element("span", { class: "rank" }, index + 1),
    name(player),
    element("span", { class: "tally" }, element("b", {}, wins), ` – ${losses}`),
  );
}
