// A player's record of all time, and the name that opens it.

import { h, name } from "../../common/dom.js";
import { Listing } from "../../common/listing.js";
import { count, named } from "../../common/text.js";
import { badge } from "../parts/badge.js";
import { button, list, row, section, whenLoaded } from "../parts/widgets.js";

/**
 * @import { Standing, Trend } from "protocol"
 * @import { Context } from "../context.js"
 */

/**
 * A player's badge and name. A tap opens their record.
 * @param {Context} context
 * @param {string} player
 * @param {number | null} [number] Their badge's, if the lobby may not have it.
 */
export function person(context, player, number) {
  const label = [badge(context, player, number), name(player)];
  return button(label, () => showRecord(context, player), { class: "person" });
}

/**
 * @param {Context} context
 * @param {string} player
 */
export function showRecord(context, player) {
  const isOwn = player === context.session.name;
  const records = new Listing(context.session, (ask) =>
    ask({ type: "record", name: isOwn ? null : player }),
  );
  const draw = () =>
    whenLoaded(records, ({ record, computer_record, trends }) => [
      trends?.map(trend),
      record && section("Against people", tally(context, record)),
      computer_record && section("Against the computer", tally(context, computer_record)),
    ]);
  context.show({
    title: isOwn ? "Your record" : `${named(player)}'s record`,
    draw,
    listings: [records],
  });
}

/**
 * @param {Context} context
 * @param {Standing} standing
 */
function tally(context, { wins, losses, against, fewest_shots, fewest_shots_small }) {
  const sentences = [
    `Won ${wins}, lost ${losses}.`,
    fewest_shots && `Quickest win: ${count(fewest_shots, "shot")}.`,
    fewest_shots_small && `Quickest on the small board: ${count(fewest_shots_small, "shot")}.`,
  ];
  const rows = against.map((it) =>
    row(it.name, person(context, it.name), `Won ${it.wins}, lost ${it.losses}`),
  );
  return [
    rows.length > 0 && h("p", {}, sentences.filter(Boolean).join(" ")),
    list(rows, "No games yet."),
  ];
}

/**
 * One bar for each of the last games, oldest first.
 * @param {Trend} measure
 */
function trend({ title, values, verdict }) {
  const most = Math.max(...values);
  const bars = values.map((value) => h("li", { "--share": value / most }, value));
  return h(
    "section",
    { class: "panel trend" },
    h("h3", {}, title, h("small", {}, verdict)),
    h("ol", { "aria-label": "The last games, oldest first" }, bars),
  );
}
