// A tournament's panel: its entrants, then its tree or table, then its champion.

import { h as element, render as fill, name } from "../common/dom.js";
import { isTree, roundsLeft } from "./brackets.js";
import { chips } from "./chips.js";
import { isTelevision } from "./fit.js";
import { knockout } from "./knockout.js";
import { standingRow } from "./standings.js";

let drawn;

export function drawTournament(panel, bracket, isStrip) {
  panel.hidden = !bracket;
  const picture = JSON.stringify([bracket, isTelevision(), isStrip]);
  if (picture === drawn) return;
  drawn = picture;
  if (!bracket) return fill(panel);
  const rounds = isTelevision() ? Math.max(isStrip ? 3 : 4, roundsLeft(bracket)) : Infinity;
  const tree = () => knockout(bracket, isTelevision() && (isStrip || rounds > 4), rounds);
  const body = isTree(bracket) ? tree : bracket.started && bracket.table.length ? table : () => chips(bracket.entrants);
  const size = Math.min(bracket.entrants.length, isTree(bracket) ? 2 ** rounds : Infinity);
  const data = { "data-tournament": bracket.tournament };
  data["data-long"] = bracket.entrants.some((entrant) => entrant.length > 11);
  const density = size > 16 ? "dense" : size > 8 ? "full" : "sparse";
  fill(panel, element("div", { class: density, ...data }, heading(bracket), body(bracket)));
}

function heading(bracket) {
  const { champion, pairings, started } = bracket;
  const games = pairings.filter(({ outcome }) => outcome !== "bye");
  const decided = games.filter(({ outcome }) => outcome).length;
  const title = `${bracket.title} · ${bracket.terms}`;
  const tally = bracket.omitted_pairings
    ? `${games.length + bracket.omitted_pairings} games in all`
    : `${decided} of ${games.length} games decided`;
  const progress = started
    ? tally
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

function table(bracket) {
  const rows = bracket.table.map((standing, index) => {
    return standingRow(standing, index, { "data-withdrawn": bracket.withdrawn.includes(standing.name) });
  });
  const height = (most, columns) => {
    return Math.ceil(rows.length / Math.min(columns, Math.ceil(rows.length / most)));
  };
  return element("ol", { class: "table", "--rows": height(3, 3), "--stage-rows": height(12, 3) }, rows);
}
