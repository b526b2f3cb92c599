// Games as rows of a list: open, being played, and finished.

import { actionButton, ownActions } from "../actions.js";
import { verbatim } from "./verbatim.js";
import { button, list, row } from "./widgets.js";

/**
 * @import { PastGame, Table } from "protocol"
 * @import { Content } from "../../common/dom.js"
 * @import { Context } from "../context.js"
 */

const PAGE_OF_GAMES = 100;
const DATE = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Context} context
 * @param {Table | PastGame} it
 * @param {string | false} [remark]
 * @param {string[]} unwanted Kinds of action.
 */
export function gameRow(context, it, remark, ...unwanted) {
  const buttons = ownActions(it, ...unwanted).map((action) =>
    actionButton(context, action, { "aria-label": `${action.title} ${it.title}` }),
  );
  return row(it.game, verbatim(it.title, it.players), [it.terms, remark && `, ${remark}`], buttons);
}

/** Fetched a page at a time, and only when asked for. */
export class FinishedGames {
  /**
   * @param {Context} context
   * @param {number} [night]
   */
  constructor(context, night) {
    this.context = context;
    this.night = night;
    /** @type {PastGame[]} */
    this.games = [];
    this.hasOlder = true;
  }

  async loadOlder() {
    const { games: known, night } = this;
    const before = known[known.length - 1]?.game;
    const games = (await this.context.attempt({ type: "games", before, night }))?.games;
    if (!games) return;
    this.games = [...known, ...games];
    this.hasOlder = games.length === PAGE_OF_GAMES;
  }

  /** @param {(game: PastGame, ended: string) => Content} [drawRow] */
  draw(drawRow = (game, ended) => gameRow(this.context, game, ended)) {
    const rows = this.games.map((game) => drawRow(game, DATE.format(1000 * game.ended_at)));
    return [
      (rows.length > 0 || !this.hasOlder) && list(rows, "No game has finished yet."),
      this.hasOlder &&
        button(rows.length ? "Show older games" : "Show finished games", () => this.loadOlder()),
    ];
  }
}
