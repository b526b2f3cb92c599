// The games that have finished tonight, and the standings of all time.

import { h, render } from "../common/dom.js";
import { Listing } from "../common/listing.js";
import { inTurn } from "./programme.js";
import { standingRow } from "./standing.js";

/**
 * @import { Lobby, Standing } from "protocol"
 * @import { Content } from "../common/dom.js"
 */

const ROWS_ON_A_TELEVISION = 10;
const ROWS_ON_A_PHONE = 3;

/**
 * @param {import("../common/listing.js").Ask} ask
 * @param {Lobby} lobby
 * @returns {Promise<{ title: string, rows: Content[], footnote?: string }[]>}
 */
async function loadLists(ask, lobby) {
  const [{ games }, allTime] = await Promise.all([
    ask({ type: "games" }),
    ask({ type: "standings", span: "all-time" }),
  ]);
  const tonight = gamesIn([...lobby.standings, ...lobby.computer_standings]);
  const won = (games || []).filter((game) => game.winner).slice(0, tonight);
  const standings = allTime.standings || [];
  const differs = gamesIn(standings) > gamesIn(lobby.standings);
  return [
    { title: "Finished", rows: won.map((game) => h("li", {}, game.title)) },
    {
      title: "All time",
      rows: differs ? standings.map(standingRow) : [],
      footnote: allTime.ranked_by,
    },
  ].filter(({ rows }) => rows.length);
}

export class Past {
  /** @param {import("../common/listing.js").Source} source */
  constructor(source) {
    this.listing = new Listing(source, (ask) =>
      loadLists(ask, /** @type {Lobby} */ (source.lobby)),
    );
    this.drawn = "";
  }

  get lists() {
    return this.listing.value || [];
  }

  /**
   * On a television, one list at a time, with as many rows as fit.
   * @param {HTMLElement} box
   * @param {number} turn
   * @param {boolean} isTelevision
   */
  draw(box, turn, isTelevision) {
    const picture = `${turn} ${box.clientHeight} ${JSON.stringify(this.lists)}`;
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
