// Every game that is not on the stage: who is playing, and the ships that each has left.

import { h } from "../../common/dom.js";
import { count } from "../../common/text.js";
import { lookOfSeat, person } from "./people.js";
import { atMost } from "./text.js";

/**
 * @import { Lobby } from "protocol"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Night } from "../state/night.js"
 */

const [ABREAST, MOST_ROWS] = [4, 3];

export class Strips {
  /** @param {Night} night */
  constructor(night) {
    this.night = night;
    /** @type {GameRecord[]} */
    this.games = [];
    this.unwatched = 0;
    this.rows = 0;
    this.under = "";
  }

  /**
   * @param {Lobby} lobby
   * @param {GameRecord} [onStage]
   */
  refresh(lobby, onStage) {
    const records = Array.from(this.night.records.values());
    const others = records.filter((it) => it !== onStage && it.view.reason !== "cancelled");
    const live = others.filter(({ isOver }) => !isOver);
    const needed = Math.min(
      MOST_ROWS,
      Math.ceil(Math.max(live.length, Math.sign(others.length)) / ABREAST),
    );
    // Rows are kept, or the boards above would change size whenever a game began or ended.
    const under = onStage && others.length ? onStage.code : "";
    this.rows = under && under === this.under ? Math.max(needed, this.rows) : needed;
    this.under = under;
    // A result stays for a while, but takes no place from a game that is on.
    const spare = Math.max(0, this.rows * ABREAST - live.length);
    const results = others.filter(({ isOver }) => isOver).slice(0, spare);
    this.games = others.filter((it) => !it.isOver || results.includes(it));
    const listed = lobby.games.length + lobby.team_battles.length + lobby.omitted.games;
    const watched = records.filter(({ isOver }) => !isOver).length;
    this.unwatched = lobby.omitted.games && Math.max(0, listed - watched);
  }

  draw() {
    const { night, games, rows, unwatched } = this;
    const strips = atMost(games, rows * ABREAST, (it) => strip(night, it), unwatched);
    return rows > 0 && h("ul", { class: "strips", "--rows": rows }, strips);
  }
}

/**
 * @param {Night} night
 * @param {GameRecord} record
 */
function strip(night, record) {
  const { players, winner, phase, turn, bell } = record.view;
  const sides = players.map(({ name, online }, seat) => {
    const look = lookOfSeat(night, record, seat);
    const ships = record.ships(seat);
    const afloat = ships.filter(({ sunk }) => !sunk).length;
    const pips = ships.map((_, index) => h("i", { "data-sunk": index >= afloat }));
    const label = { role: "img", "aria-label": `Ships afloat: ${afloat}`, "data-afloat": afloat };
    const data = { "data-player": name, "data-offline": !online, "data-winner": winner === seat };
    return h(
      "p",
      { "data-seat": seat, "--colour": look.colour, ...data },
      person(night, name, look),
      winner === seat && h("b", {}, "wins"),
      bell && bell.near && h("b", {}, count(bell.hits[seat], "hit")),
      h("span", { class: "pips", ...label }, pips),
    );
  });
  const data = { "data-game": record.code, "data-phase": phase, "data-turn": turn };
  return h("li", { key: record.code, class: "strip panel", ...data }, sides);
}
