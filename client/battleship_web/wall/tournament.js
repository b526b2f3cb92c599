// A tournament's panel: its entrants, then its tree or table, then its champion.

import { element, fill, name } from "./dom.js";
import { isTelevision } from "./fit.js";
import { knockout } from "./knockout.js";
import { standingRow } from "./standings.js";
import { rulesTitle } from "./words.js";

const FORMATS = { knockout: "Knockout", "round-robin": "Round robin" };
let drawn;

export function drawTournament(panel, bracket) {
  panel.hidden = !bracket;
  const picture = JSON.stringify([bracket, isTelevision()]);
  if (picture === drawn) return;
  drawn = picture;
  if (!bracket) return fill(panel);
  const tree = () => knockout(bracket, isTelevision());
  const body = !bracket.started ? entrants : bracket.format === "knockout" ? tree : table;
  const size = bracket.entrants.length;
  const data = { "data-tournament": bracket.tournament, "data-format": bracket.format };
  const density = size > 16 ? "dense" : size > 8 ? "full" : "sparse";
  fill(panel, element("div", { class: density, ...data }, heading(bracket), body(bracket)));
}

function heading(bracket) {
  const { champion, pairings, started } = bracket;
  const games = pairings.filter(({ outcome }) => outcome !== "bye");
  const decided = games.filter(({ outcome }) => outcome).length;
  const title = `${FORMATS[bracket.format]} · ${rulesTitle(bracket.rules)}`;
  const progress = started
    ? `${decided} of ${games.length} games decided`
    : `Open for entries · ${bracket.tournament}`;
  return element(
    "header",
    {},
    element("h2", { class: "label" }, title),
    champion
      ? element("p", { "data-champion": champion }, "★ ", name(champion), " is champion")
      : element("p", { class: "quiet" }, progress),
  );
}

function entrants(bracket) {
  const entrant = (player) => element("li", { "data-player": player }, name(player));
  return element("ul", { class: "chips" }, bracket.entrants.map(entrant));
}

function table(bracket) {
  const rows = bracket.table.map((standing, index) => {
    const row = standingRow(standing, index);
    row.toggleAttribute("data-withdrawn", bracket.withdrawn.includes(standing.name));
    return row;
  });
  const height = (most, columns) => {
    return Math.ceil(rows.length / Math.min(columns, Math.ceil(rows.length / most)));
  };
  return element("ol", { class: "table", "--rows": height(3, 6), "--stage-rows": height(10, 4) }, rows);
}
