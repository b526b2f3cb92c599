// The sheets that look back: past nights, and the player's own record.

import { h, name } from "../../common/dom.js";
import { FinishedGames } from "../parts/game-rows.js";
import { files, honours, rowToSee, standingsTable } from "../parts/results.js";
import { button, list, row, section } from "../parts/widgets.js";
import { count } from "../words.js";

/**
 * @import { PastNight, Standing } from "protocol"
 * @import { Context } from "../context.js"
 */

const PAGE_OF_NIGHTS = 50;
const DAY = new Intl.DateTimeFormat([], { dateStyle: "full" });

/**
 * @param {Context} context
 * @param {PastNight[]} [newer] Those that are on show already.
 */
export async function showNights(context, newer = []) {
  const before = newer[newer.length - 1]?.night;
  const older = (await context.attempt({ type: "nights", before }))?.nights;
  if (!older) return;
  const nights = [...newer, ...older];
  const rows = nights.map((it) => rowToSee(dayOf(it), it.title, () => showNight(context, it)));
  const draw = () => [
    list(rows, "No game has finished yet."),
    older.length === PAGE_OF_NIGHTS &&
      button("Show older nights", () => showNights(context, nights), { class: "plain" }),
  ];
  context.show({ title: "Past nights", draw });
}

/**
 * @param {Context} context
 * @param {PastNight} past
 */
async function showNight(context, past) {
  const { night } = past;
  const results = await context.attempt({ type: "standings", night });
  if (!results) return;
  const games = new FinishedGames(context, night);
  const draw = () => [
    section("Standings", standingsTable(context, results)),
    honours(context, results),
    section("Games", games.draw()),
    files(context, { night: String(night) }),
  ];
  context.show({ title: dayOf(past), draw });
  games.loadOlder();
}

/** @param {PastNight} night */
function dayOf({ is_tonight, began_at }) {
  return is_tonight ? "Tonight" : DAY.format(1000 * began_at);
}

/** @param {Context} context */
export async function showRecord(context) {
  const answer = await context.attempt({ type: "record" });
  if (!answer) return;
  const draw = () => [
    answer.record && section("With people", record(answer.record)),
    answer.computer_record && section("With the computer", record(answer.computer_record)),
  ];
  context.show({ title: "Your record", draw });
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
