// A knockout as a tree. On a wide screen its two halves meet at the final, in the middle.

import { h as element, name } from "../common/dom.js";

// Thirty-two names. A larger draw shows from its last thirty-two on.
const ROUNDS_SHOWN = 5;

export function knockout(bracket, isMirrored, roundsWanted) {
  const { pairings } = bracket;
  const last = pairings[pairings.length - 1].round;
  const rounds = Math.min(last, roundsWanted, ROUNDS_SHOWN);
  const sides = isMirrored ? 2 : 1;
  const columns = sides * (rounds - 1) + 1;
  const rows = Math.ceil(2 ** (rounds - 1) / sides);
  const slots = pairings.flatMap((pairing) => {
    const depth = pairing.round - 1 - (last - rounds);
    if (depth < 0) return [];
    const peers = pairings.filter(({ round }) => round === pairing.round);
    const stacked = Math.ceil(peers.length / sides);
    const index = peers.indexOf(pairing);
    const isFinal = peers.length === 1;
    const side = isFinal && isMirrored ? "middle" : index < stacked ? "left" : "right";
    const place = {
      class: `slot ${side} ${depth ? "fed" : ""} ${isFinal ? "final" : ""}`,
      "--column": side === "right" ? columns - depth : depth + 1,
      "--row": ((index % stacked) * rows) / stacked + 1,
      "--span": rows / stacked,
    };
    return element("div", place, meeting(pairing, bracket));
  });
  return element("div", { class: "tree", "--columns": columns, "--rows": rows }, slots);
}

function meeting({ round, players, game, winner, outcome }, { withdrawn, substitutions }) {
  const entrant = (player) => {
    if (player === null) return element("p", { class: "quiet" }, outcome === "bye" ? "bye" : "");
    const lost = winner !== null && winner !== player;
    const data = { "data-player": player, "data-winner": winner === player, "data-loser": lost };
    data["data-withdrawn"] = withdrawn.includes(player);
    const left = !winner && withdrawn.includes(player) && "left";
    const substitute = substitutions.some(({ by }) => by === player) && "sub";
    const note = lost && outcome !== "played" ? outcome : left || substitute;
    return element("p", data, name(player), note && element("small", {}, note));
  };
  const data = { "data-round": round, "data-outcome": outcome, "data-live": !outcome && game };
  return element("div", { class: "pairing", ...data }, players.map(entrant));
}
