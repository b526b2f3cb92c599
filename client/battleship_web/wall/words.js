// The wall's sentences about a game, as lists of text and names.

import { name } from "./dom.js";

const DETAILS = {
  clock: "on time",
  claimed: "by absence",
  "no-show": "by a no-show",
  withdrew: "by withdrawal",
  awarded: "by the host's award",
};

export function rulesTitle(rules) {
  const title = rules.name.replace("-", " ").replace(/\b./g, (letter) => letter.toUpperCase());
  return [title, ...rules.house_rules.map((rule) => rule.replace("_", " "))].join(", ");
}

export function status(game) {
  if (game.phase === "over") return result(game);
  if (game.phase !== "battle") return "Placing fleets";
  return [name(game.players[game.to_move].name), game.shots > 1 ? ` fires ${game.shots}` : " to fire"];
}

export function lastAnswer(game) {
  const volley = game.volleys[game.volleys.length - 1];
  if (!volley || game.phase === "over") return null;
  const { cells, hits, sunk } = volley;
  const sinkings = sunk.length > 1 ? `${sunk.length} ships sunk` : sunk[0] && `${sunk[0]} sunk`;
  if (game.rules.salvo) return `${hits} of ${cells.length} hit${sinkings ? `, ${sinkings}` : ""}`;
  return `${cells[0]}: ${sinkings ?? (hits ? "hit" : "miss")}`;
}

function result({ players, winner, reason, detail, volleys }) {
  if (winner === null) return "Cancelled";
  const shots = volleys.filter(({ by }) => by === winner).flatMap(({ cells }) => cells).length;
  const how = { "fleet sunk": `in ${shots} shots`, resigned: "by resignation" }[reason];
  return [name(players[winner].name), ` wins ${how ?? DETAILS[detail] ?? "by forfeit"}`];
}
