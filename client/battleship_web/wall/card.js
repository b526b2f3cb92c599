// One game's card: each player above their own waters, and a line on how things stand.

import { board } from "../common/board.js";
import { chartWaters } from "../common/chart.js";
import { h as element, name } from "../common/dom.js";
import { shipIcon } from "../common/ships.js";
import { minutes } from "../common/time.js";

export function card(game, gutter, left) {
  const data = { "data-game": game.game, "data-phase": game.phase, "data-turn": game.turn, "data-extra-turn": game.extra_turn };
  const score = game.score.some(Boolean) ? ` · ${game.score.join(" – ")}` : "";
  return element(
    "article",
    { key: game.game, class: "card panel", ...data },
    element(
      "header",
      {},
      element("p", { "data-status": true }, name(game.status)),
      left !== null && element("time", { "data-clock": true }, minutes(left)),
      element("h2", {}, game.terms, score),
    ),
    game.players.map((_, seat) => side(game, seat, gutter)),
    element("footer", {}, element("p", { "data-answer": true }, game.ending && !game.note ? name(game.ending) : lastAnswer(game)), game.game),
    game.note && element("p", { "data-note": true }, game.note),
  );
}

function side(game, seat, gutter) {
  const player = game.players[seat];
  const data = {
    "data-seat": seat,
    "data-player": player.name,
    "data-to-move": game.to_move === seat,
    "data-offline": !player.online,
    "data-winner": game.winner === seat,
  };
  const note = !player.online ? "Offline" : game.phase === "placing" && player.ready && "Ready";
  const hits = game.bell && game.bell.near && element("small", {}, `Hits: ${game.bell.hits[seat]}`);
  const headStart = game.head_start && game.head_start.seat === seat && element("small", {}, "Head start");
  const latest = game.volleys[game.volleys.length - 1];
  const sights = Boolean(latest) && latest.by !== seat;
  const label = `${player.name}'s waters, after ${game.record.calledBy(1 - seat).size} shots`;
  const waters = board(chartWaters(game.record, seat), { gutter, sights, label });
  return element(
    "section",
    data,
    element("h3", { "data-long": player.name.length > 14 }, name(player.name), hits || headStart),
    element("div", { class: "waters" }, waters, note && element("b", {}, note)),
    fleet(game, seat),
  );
}

function fleet(game, seat) {
  const ships = game.record.ships(seat);
  const afloat = ships.filter(({ sunk }) => !sunk).length;
  const label = { role: "img", "aria-label": `Ships afloat: ${afloat}` };
  return element("div", { class: "fleet", "data-afloat": afloat, ...label }, ships.map(shipIcon));
}

function lastAnswer(game) {
  const volley = game.volleys[game.volleys.length - 1];
  if (!volley || game.phase === "over") return null;
  const told = volley.sunk.length ? "sunk" : volley.hits ? "hit" : "miss";
  return element("b", { class: "name", "data-told": told }, volley.brief);
}
