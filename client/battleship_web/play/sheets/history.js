// The sheets that look back at past nights.

import { h } from "../../common/dom.js";
import { Listing, PagedListing } from "../../common/listing.js";
import { finishedGames, finishedRows, gameRow } from "../parts/game-rows.js";
import { awardsAndMore, files, rowToSee, standingsTable } from "../parts/results.js";
import { sentence } from "../parts/sentence.js";
import { button, icon, list, section, whenLoaded } from "../parts/widgets.js";

/**
 * @import { PastNight } from "protocol"
 * @import { Context } from "../context.js"
 */

const PAGE_OF_NIGHTS = 50;

/** @param {Context} context */
export function showNights(context) {
  /** @type {PagedListing<PastNight>} */
  const nights = new PagedListing(context.session, PAGE_OF_NIGHTS, async (ask, last) => {
    return (await ask({ type: "nights", before: last?.night })).nights;
  });
  /** @param {PastNight} night */
  const nightRow = (night) =>
    rowToSee(night.label, sentence(night.title), () => showNight(context, night));
  const draw = () =>
    whenLoaded(nights, ({ rows, hasOlder }) => [
      list(rows.map(nightRow), "No game has finished yet."),
      hasOlder && button("Show older nights", () => nights.showOlder(), { class: "plain" }),
    ]);
  context.show({ title: "Past nights", draw, listings: [nights] });
}

/**
 * @param {Context} context
 * @param {PastNight} past
 */
function showNight(context, past) {
  const { night } = past;
  const standings = new Listing(context.session, (ask) => ask({ type: "standings", night }));
  const games = finishedGames(context, night);
  const draw = () =>
    whenLoaded(standings, (results) => [
      results.title && h("p", { class: "champion" }, icon("cup"), sentence(results.title)),
      files(context, { night: String(night) }),
      section("Standings", standingsTable(context, results)),
      awardsAndMore(context, results),
      section(
        "Games",
        finishedRows(games, (game, ended) => gameRow(context, game, ended)),
      ),
    ]);
  context.show({ title: past.label, draw, listings: [standings, games] });
}
