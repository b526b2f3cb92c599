// The sheets that look back: past nights, and the player's own record.

import { h, name } from "../../common/dom.js";
import { Listing, PagedListing } from "../../common/listing.js";
import { finishedGames, finishedRows, gameRow } from "../parts/game-rows.js";
import { awardsAndMore, files, rowToSee, standingsTable } from "../parts/results.js";
import { button, list, row, section, whenLoaded } from "../parts/widgets.js";
import { count } from "../words.js";

/**
 * @import { PastNight, Standing } from "protocol"
 * @import { Context } from "../context.js"
 */

const PAGE_OF_NIGHTS = 50;
const DAY = new Intl.DateTimeFormat([], { dateStyle: "full" });

/** @param {Context} context */
export function showNights(context) {
  /** @type {PagedListing<PastNight>} */
  const nights = new PagedListing(context.session, PAGE_OF_NIGHTS, async (ask, last) => {
    return (await ask({ type: "nights", before: last?.night })).nights;
  });
  /** @param {PastNight} night */
  const nightRow = (night) => rowToSee(dayOf(night), night.title, () => showNight(context, night));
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
      section("Standings", standingsTable(context, results)),
      awardsAndMore(context, results),
      section(
        "Games",
        finishedRows(games, (game, ended) => gameRow(context, game, ended)),
      ),
      files(context, { night: String(night) }),
    ]);
  context.show({ title: dayOf(past), draw, listings: [standings, games] });
}

/** @param {PastNight} night */
function dayOf({ is_tonight, began_at }) {
  return is_tonight ? "Tonight" : DAY.format(1000 * began_at);
}

/** @param {Context} context */
export function showRecord(context) {
  const records = new Listing(context.session, (ask) => ask({ type: "record" }));
  const draw = () =>
    whenLoaded(records, (answer) => [
      answer.record && section("With people", record(answer.record)),
      answer.computer_record && section("With the computer", record(answer.computer_record)),
    ]);
  context.show({ title: "Your record", draw, listings: [records] });
}

/** @param {Standing} standing */
function record({ wins, losses, against, fewest_shots, fewest_shots_small }) {
  const sentences = [
    `Won ${wins}, lost ${losses}.`,
    fewest_shots && `Your quickest win took ${count(fewest_shots, "shot")}.`,
    fewest_shots_small && `Your quickest on the small board took ${fewest_shots_small}.`,
  ];
  const rows = against.map((it) =>
    row(it.name, name(it.name), `You won ${it.wins}, and lost ${it.losses}.`),
  );
  return [
    rows.length > 0 && h("p", {}, sentences.filter(Boolean).join(" ")),
    list(rows, "No games yet."),
  ];
}
