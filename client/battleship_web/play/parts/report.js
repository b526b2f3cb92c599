// What the latest shots did, in words: beside the boards, and across one when a ship goes down.

import { h } from "../../common/dom.js";
import { count } from "../../common/text.js";
import { who } from "../words.js";
import { sentence } from "./sentence.js";

/**
 * @import { Volley } from "protocol"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 */

/**
 * Everything that each side has done in its latest turn, or run of turns.
 * @param {GameRecord} record
 */
export function report(record) {
  const lines = [record.near, record.far].flatMap((seat) => {
    const run = record.latestRun(seat);
    const hits = run.reduce((sum, volley) => sum + volley.hits, 0);
    const shots = run.flatMap(({ cells }) => cells).length;
    const sinkings = run.filter(({ sunk }) => sunk.length > 0).map(({ brief }) => brief);
    const isIncoming = record.isMine && seat === record.far;
    const tally = `${isIncoming ? "They" : who(record, seat)} hit with ${hits} of ${shots}`;
    const isLatest = run.includes(record.view.volleys[record.view.turn - 1]);
    const told =
      run.length > 1 ? [tally, ...(isLatest ? sinkings : [])] : run.map(({ brief }) => brief);
    const side = isIncoming ? "incoming" : "outgoing";
    return told.map((text) => {
      const outcome = sinkings.includes(text) ? "sinking" : hits > 0 ? "hit" : "miss";
      const key = `${record.volleysBy(seat).length} ${seat} ${text}`;
      return h("p", { key, class: side, "data-outcome": outcome }, sentence(text));
    });
  });
  return h("div", { class: "report" }, lines);
}

/**
 * For a moment, a ribbon above the far board for a sinking or a called hit, and a red flash round
 * the screen when the player's own fleet is hit.
 * @param {Context} context
 * @param {GameRecord} record
 */
export function flashes(context, record) {
  const [fired, taken] = [record.far, record.near].map((seat) => context.landingOn(record, seat));
  const called = fired ? hitsCalledBy(fired, context.session.name) : 0;
  const cheers = [
    fired?.sunk.length && `${fired.brief}!`,
    called > 0 && `You called ${called === 1 ? "a hit" : count(called, "hit")}!`,
  ].filter(Boolean);
  const blow = record.isMine && taken;
  return [
    fired && cheers.length > 0 && flash(fired, "ribbon", cheers.join(" ")),
    blow && blow.sunk.length > 0 && flash(blow, "ribbon loss", blow.brief),
    blow && blow.hits > 0 && flash(blow, "struck"),
  ];
}

/**
 * @param {Volley} volley Each new one starts the animation afresh.
 * @param {string} look
 * @param {string} [words] A screen reader has been told them already.
 */
function flash({ cells }, look, words) {
  return h("p", { key: `${look}/${cells}`, class: look, "aria-hidden": true }, words);
}

/**
 * How many of a volley's hits that player called, as far as the rules let it be known yet.
 * @param {Volley} volley
 * @param {string} player
 */
export function hitsCalledBy({ callers, marks }, player) {
  return marks?.filter((mark, index) => mark === "hit" && callers?.[index] === player).length ?? 0;
}
