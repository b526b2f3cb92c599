// The rows that lists are made of: someone's place in a ranking, and two who meet.

import { h } from "../../common/dom.js";
import { lookOf, person, TEAM_LOOKS } from "./people.js";

/**
 * @import { Placing, Standing } from "protocol"
 * @import { Night } from "../state/night.js"
 */

/**
 * @param {Night} night
 * @param {Standing | Placing} standing
 */
export function rankedRow(night, standing) {
  const { name, place, wins, losses } = standing;
  const data = {
    "data-player": name,
    "data-wins": wins,
    "data-losses": losses,
    "data-state": "state" in standing && standing.state,
    "data-leads": place === 1 && wins > 0,
  };
  return h(
    "li",
    { key: `/${name}`, class: "ranked", ...data },
    h("span", { class: "place" }, wins + losses > 0 && place),
    person(night, name, lookOf(night, name, "badge" in standing ? standing.badge : null)),
    h("span", { class: "tally" }, h("b", { key: wins }, wins), `–${losses}`),
  );
}

/**
 * @param {Night} night
 * @param {{ players: (string | null)[], winner: string | null, outcome?: string | null,
 *   round?: number, game: string | null, note?: string | null }} meeting Only a team battle has a note.
 */
export function pairing(night, { players, winner, outcome, round, game, note }) {
  const entrant = (/** @type {string | null} */ name, /** @type {number} */ seat) => {
    if (name === null)
      return h("p", { class: "quiet" }, outcome === "bye" && "goes straight through");
    const result = { "data-winner": winner === name, "data-loser": !!winner && winner !== name };
    return h(
      "p",
      { "data-player": name, ...result },
      person(night, name, note ? TEAM_LOOKS[seat] : undefined),
    );
  };
  const data = { "data-round": round, "data-outcome": outcome, "data-live": !!game && !winner };
  return h("div", { class: "pairing", ...data }, players.map(entrant));
}
