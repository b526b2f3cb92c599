// Games as rows of a list: open, being played, and finished.

import { h } from "../../common/dom.js";
import { PagedListing } from "../../common/listing.js";
import { actionButton, ownActions } from "../actions.js";
import { learnNames, sentence } from "./sentence.js";
import { button, list, row, whenLoaded } from "./widgets.js";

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
    actionButton(context, action, {
      key: action.title,
      "aria-label": `${action.title} ${it.title}`,
    }),
  );
  const details = [
    it.terms,
    remark && ` · ${remark}`,
    "note" in it && it.note && h("p", {}, sentence(it.note)),
  ];
  return row(it.game, sentence(it.title), details, h("div", { class: "menu" }, buttons));
}

/**
 * The games that have finished, on one night or on any.
 * @param {Context} context
 * @param {number} [night]
 * @returns {PagedListing<PastGame>}
 */
export function finishedGames({ session }, night) {
  return new PagedListing(session, PAGE_OF_GAMES, async (ask, last) => {
    const games = (await ask({ type: "games", before: last?.game, night })).games ?? [];
    learnNames(games.flatMap(({ players }) => players));
    return games;
  });
}

/**
 * @param {PagedListing<PastGame>} games
 * @param {(game: PastGame, ended: string) => Content} drawRow
 */
export function finishedRows(games, drawRow) {
  return whenLoaded(games, ({ rows, hasOlder }) => [
    list(
      rows.map((game) => drawRow(game, DATE.format(1000 * game.ended_at))),
      "No game has finished yet.",
    ),
    hasOlder && button("Show older games", () => games.showOlder()),
  ]);
}
