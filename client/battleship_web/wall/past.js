// The games that have finished tonight, and the standings of all time.

import { h, render } from "../common/dom.js";
import { inTurn } from "./programme.js";
import { standingRow } from "./standing.js";

/**
 * @import { Lobby, PastGame, Standing } from "protocol"
 * @import { Content } from "../common/dom.js"
 */

const ROWS_ON_A_TELEVISION = 10;
const ROWS_ON_A_PHONE = 3;

/** The lobby carries neither, so they are asked for again whenever it has changed. */
export class Past {
  /** @param {(type: string, fields: object) => Promise<any>} ask Gives nothing if refused. */
  constructor(ask) {
    this.ask = ask;
    /** @type {Lobby | null} */
    this.askedAt = null;
    /** @type {{ title: string, rows: Content[], footnote?: string }[]} */
    this.lists = [];
    this.drawn = "";
  }

  /** @param {Lobby} lobby */
  async refresh(lobby) {
    if (lobby === this.askedAt) return;
    this.askedAt = lobby;
    const [finished, allTime] = await Promise.all([
      this.ask("games", {}),
      this.ask("standings", { span: "all-time" }),
    ]);
    if (!finished || !allTime) {
      this.askedAt = null;
      return;
    }
    const tonight = gamesIn([...lobby.standings, ...lobby.computer_standings]);
    /** @type {PastGame[]} */
    const won = finished.games.filter((/** @type {PastGame} */ game) => game.winner);
    /** @type {Standing[]} */
    const standings =
      gamesIn(allTime.standings) > gamesIn(lobby.standings) ? allTime.standings : [];
    this.lists = [
      { title: "Finished", rows: won.slice(0, tonight).map((game) => h("li", {}, game.title)) },
      { title: "All time", rows: standings.map(standingRow), footnote: allTime.ranked_by },
    ].filter(({ rows }) => rows.length);
    this.drawn = "";
  }

  /**
   * On a television, one list at a time, with as many rows as fit.
   * @param {HTMLElement} box
   * @param {number} turn
   * @param {boolean} isTelevision
   */
  draw(box, turn, isTelevision) {
    const picture = `${turn} ${box.clientHeight}`;
    if (picture === this.drawn) return;
    this.drawn = picture;
    const isOneAtATime = isTelevision && this.lists.length > 0;
    const lists = isOneAtATime ? [inTurn(this.lists, turn)] : this.lists;
    let most = isTelevision ? ROWS_ON_A_TELEVISION : ROWS_ON_A_PHONE;
    do {
      render(
        box,
        lists.map(({ title, rows, footnote }) => [
          h("h3", { class: "label" }, title),
          h("ol", {}, rows.slice(0, most)),
          footnote && h("p", { class: "quiet" }, footnote),
        ]),
      );
    } while (box.scrollHeight > box.clientHeight && --most > 0);
  }
}

/** @param {Standing[]} standings */
function gamesIn(standings) {
  return standings.reduce((sum, { wins }) => sum + wins, 0);
}
