// The wall's sentences about a game, as lists of text and names.

import { h as element, name } from "../common/dom.js";

const DETAILS = {
  clock: "on time",
  claimed: "by absence",
  "no-show": "by a no-show",
  withdrew: "by withdrawal",
  removed: "by forfeit",
  awarded: "by the host's award",
};

export function rulesTitle(rules) {
  const title = rules.name.replace("-", " ").replace(/\b./g, (letter) => letter.toUpperCase());
  return [title, ...rules.house_rules.map((rule) => rule.replace("_", " "))].join(", ");
}

export function status(game) {
  if (game.phase === "over") return result(game);
  if (game.phase !== "battle") return game.phase === "placing" ? "Placing fleets" : game.phase;
  return [name(game.players[game.to_move].name), game.shots > 1 ? ` fires ${game.shots}` : " to fire"];
}

export function lastAnswer(game) {
  const volley = game.volleys[game.volleys.length - 1];
  if (!volley || game.phase === "over") return null;
  const { cells, hits, sunk } = volley;
  const sinkings = sunk.length > 1 ? `${sunk.length} ships sunk` : sunk[0] && `${sunk[0]} sunk`;
  const shooter = name(game.players[volley.by].name);
  const told = (words) => element("b", { "data-told": sinkings ? "sunk" : hits ? "hit" : "miss" }, words);
  if (game.rules.salvo) return [shooter, " hit ", told(`${hits} of ${cells.length}${sinkings ? `, ${sinkings}` : ""}`)];
  return [shooter, " fired ", told(`${cells[0]}: ${sinkings || (volley.marks ? volley.marks[0] : `${hits} hit`)}`)];
}

function result({ players, winner, reason, detail, note, volleys }) {
  if (winner === null) return reason === "cancelled" ? "Cancelled" : reason;
  const shots = volleys.filter(({ by }) => by === winner).flatMap(({ cells }) => cells).length;
  const how = { "fleet sunk": `in ${shots} shots`, resigned: "by resignation" }[reason];
  const otherwise = reason === "forfeit" && !detail ? "by forfeit" : `(${detail || reason})`;
  return [name(players[winner].name), note ? " wins" : ` wins ${how || DETAILS[detail] || otherwise}`];
}
