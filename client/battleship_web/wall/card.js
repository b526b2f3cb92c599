// One game's card: each player above their own waters, and a line on how things stand.

import { board } from "./board.js";
import { element, name } from "./dom.js";
import { sunkShips } from "./record.js";
import { lastAnswer, rulesTitle, status } from "./words.js";

export function card(game) {
  const data = { "data-game": game.game, "data-phase": game.phase, "data-turn": game.turn };
  const score = game.score.some(Boolean) ? ` · ${game.score.join(" – ")}` : "";
  return element(
    "article",
    { class: "card panel", ...data },
    element("h2", {}, element("span", {}, rulesTitle(game.rules), score), game.game),
    game.players.map((_, seat) => side(game, seat)),
    element(
      "footer",
      {},
      element("p", { "data-status": true }, status(game)),
      element("time", { "data-clock": true }),
      element("p", { "data-answer": true }, lastAnswer(game)),
    ),
  );
}

export function showClock(node, game) {
  if (game.time_left === null || game.phase === "over") return;
  const left = Math.max(0, Math.ceil(game.time_left - (performance.now() - game.seenAt) / 1000));
  const seconds = String(left % 60).padStart(2, "0");
  node.querySelector("[data-clock]").textContent = `${Math.floor(left / 60)}:${seconds}`;
}

function side(game, seat) {
  const player = game.players[seat];
  const data = {
    "data-seat": seat,
    "data-player": player.name,
    "data-to-move": game.to_move === seat,
    "data-offline": !player.online,
    "data-winner": game.winner === seat,
  };
  const note = !player.online ? "Offline" : game.phase === "placing" && player.ready && "Ready";
  return element(
    "section",
    data,
    element("h3", {}, name(player.name)),
    element("div", { class: "waters" }, board(game, seat), note && element("b", {}, note)),
    fleet(game, seat),
  );
}

function fleet(game, seat) {
  const sunk = sunkShips(game, seat);
  const afloat = game.rules.ships.length - sunk.size;
  const ship = ({ name, length }) =>
    element("i", { "data-ship": name, "data-sunk": sunk.has(name), "--length": length });
  const label = { role: "img", "aria-label": `Ships afloat: ${afloat}` };
  return element("div", { class: "fleet", "data-afloat": afloat, ...label }, game.rules.ships.map(ship));
}
