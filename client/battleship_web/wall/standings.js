// Tonight's standings, in pages if they are long.

import { h as element, render as fill } from "../common/dom.js";
import { isTelevision, rem } from "./fit.js";
import { inTurn } from "./programme.js";
import { standingRow } from "./standing.js";

const SHORTEST_ROW_REM = 1.55;
const TALLEST_ROW_REM = 2.2;

export function drawStandings(box, { standings, computer_standings, omitted }, turn) {
  const list = (title, rows) => [
    element("li", { class: "label" }, title, element("span", {}, "W – L")),
    ...rows,
  ];
  const inRows = (table) => table.map(standingRow);
  const more = omitted.standings ? [element("li", { class: "quiet" }, `and ${omitted.standings} more`)] : [];
  const lists = [
    list("Tonight", [...inRows(standings), ...more]),
    list("With computers", inRows(computer_standings)),
  ].filter((it) => it.length > 1);
  if (!lists.length) return fill(box, element("p", { class: "quiet" }, "No results yet."));
  const height = isTelevision() ? box.clientHeight : lists.flat().length * 2 * rem();
  const room = Math.max(2, Math.floor(height / (SHORTEST_ROW_REM * rem())));
  const pages = lists.flatMap(([heading, ...rest]) => inPages(rest, room - 1).map((it) => [heading, ...it]));
  const rows = lists.flat().length <= room ? lists.flat() : inTurn(pages, turn);
  const row = Math.min(TALLEST_ROW_REM * rem(), height / rows.length);
  fill(box, element("ol", { "--row": `${row}px` }, rows));
}

function inPages(rows, room) {
  const size = Math.ceil(rows.length / Math.ceil(rows.length / room));
  return rows.flatMap((_, index) => (index % size ? [] : [rows.slice(index, index + size)]));
}
