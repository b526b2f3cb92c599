// A knockout as a tree whose two halves meet at the final, in the middle.

import { element, name } from "./dom.js";

// Thirty-two names. A larger draw shows from its last thirty-two on.
const ROUNDS_SHOWN = 5;

export function knockout(bracket) {
  const { pairings } = bracket;
  const last = pairings[pairings.length - 1].round;
  const rounds = Math.min(last, ROUNDS_SHOWN);
  const columns = 2 * rounds - 1;
  const rows = Math.max(1, 2 ** (rounds - 2));
  const slots = pairings.flatMap((pairing) => {
    const depth = pairing.round - 1 - (last - rounds);
    if (depth < 0) return [];
    const peers = pairings.filter(({ round }) => round === pairing.round);
    const half = Math.ceil(peers.length / 2);
    const index = peers.indexOf(pairing);
    const side = peers.length === 1 ? "final" : index < half ? "left" : "right";
    const place = {
      class: `slot ${side} ${depth ? "fed" : ""} ${half === 1 ? "level" : ""}`,
      "--column": side === "right" ? columns - depth : depth + 1,
      "--row": ((index % half) * rows) / half + 1,
      "--span": rows / half,
    };
    return element("div", place, meeting(pairing, bracket.withdrawn));
  });
  return element("div", { class: "tree", "--columns": columns, "--rows": rows }, slots);
}

function meeting({ round, players, game, winner, outcome }, withdrawn) {
  const entrant = (player) => {
    if (player === null) return element("p", { class: "quiet" }, outcome === "bye" ? "bye" : "");
    const lost = winner !== null && winner !== player;
    const data = { "data-player": player, "data-winner": winner === player, "data-loser": lost };
    const note = lost && outcome === "forfeit" ? "forfeit" : !winner && withdrawn.includes(player) && "left";
    return element("p", data, name(player), note && element("small", {}, note));
  };
  const data = { "data-round": round, "data-outcome": outcome, "data-live": !outcome && game };
  return element("div", { class: "pairing", ...data }, players.map(entrant));
}
