// A tournament's panel: its entrants, then its tree or table, then its champion.

import { h as element, render as fill, name } from "../common/dom.js";
import { isTable, isTree, roundsLeft } from "./brackets.js";
import { chips } from "./chips.js";
import { isTelevision, rem } from "./fit.js";
import { knockout } from "./knockout.js";
import { table } from "./table.js";

// What the panel's padding and heading take from a table, in rem.
const AROUND_A_TABLE = { width: 2, besideGames: 3, onStage: 4 };

export function drawTournament(panel, bracket, isStrip) {
  panel.hidden = !bracket;
  if (!bracket) return fill(panel);
  const room = isTable(bracket) && roomIn(panel, isStrip);
  const rounds = isTelevision() ? Math.max(isStrip ? 3 : 4, roundsLeft(bracket)) : Infinity;
  const tree = () => knockout(bracket, isTelevision() && (isStrip || rounds > 4), rounds);
  const body = isTree(bracket) ? tree : room ? () => table(bracket, room) : () => chips(bracket.entrants);
  const size = Math.min(bracket.entrants.length, isTree(bracket) ? 2 ** rounds : Infinity);
  const data = { "data-tournament": bracket.tournament };
  data["data-long"] = bracket.entrants.some((entrant) => entrant.length > 11);
  const density = size > 16 ? "dense" : size > 8 ? "full" : "sparse";
  fill(panel, element("div", { class: density, ...data }, heading(bracket), body()));
}

function heading(bracket) {
  const { champion, started } = bracket;
  const title = `${bracket.title} · ${bracket.terms}`;
  const progress = started ? bracket.status : `Open for entries · ${bracket.tournament}`;
  return element(
    "header",
    {},
    element("h2", { class: "label" }, title),
    champion
      ? element("p", { "data-champion": champion }, "★ ", name(bracket.status))
      : element("p", { class: "quiet" }, progress),
  );
}

function roomIn(panel, isStrip) {
  if (!isTelevision()) return { width: 0, height: Infinity };
  return {
    width: panel.clientWidth / rem() - AROUND_A_TABLE.width,
    height: panel.clientHeight / rem() - (isStrip ? AROUND_A_TABLE.besideGames : AROUND_A_TABLE.onStage),
  };
}
