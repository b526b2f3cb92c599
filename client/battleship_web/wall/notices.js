// What everyone should know: the host's announcement, the news, and whom a tournament is waiting for.

import { h, name } from "../common/dom.js";
import { ageOf, timing } from "../common/time.js";
import { inTurn } from "./programme.js";

/** @import { Lobby, Notice, Wait } from "protocol" */

const LINES_AT_ONCE = 2;
const LONG_ANNOUNCEMENT = 90;

/**
 * @param {Lobby} lobby
 * @param {number} heardAt When the lobby arrived.
 * @param {import("./programme.js").Moment} moment
 * @param {boolean} isTelevision It has one line for each sentence, which is cut short as a name is.
 */
export function notices(lobby, heardAt, { now, turn }, isTelevision) {
  const { announcement } = lobby;
  const age = ageOf(lobby, heardAt, now);
  /** @param {Notice | Wait} told */
  const line = (told) => {
    const words = h("span", {}, isTelevision ? name(told.text) : told.text);
    const time = h("time", {}, timing(told, age));
    return h("li", {}, words, time);
  };
  const calls = lobby.tournaments.flatMap((bracket) => bracket.waits);
  const news = lobby.notices.filter(({ style }) => style !== "banner");
  // However much news there is, a line is kept for calling someone to play.
  const forCalls = Math.min(calls.length, news.length ? LINES_AT_ONCE - 1 : LINES_AT_ONCE);
  const shown = [
    ...someInTurn(calls, forCalls, turn),
    ...someInTurn(news, LINES_AT_ONCE - forCalls, turn),
  ];
  const more = calls.length + news.length - shown.length;
  const list = h("ul", {}, shown.map(line));
  const rest = more > 0 && h("p", {}, `and ${more} more`);
  return [
    announcement && banner(announcement),
    shown.length > 0 && h("div", { class: "waits panel" }, list, rest),
  ];
}

/** @param {string} announcement */
function banner(announcement) {
  const data = { "data-announcement": true, "data-long": announcement.length > LONG_ANNOUNCEMENT };
  return h("p", { key: announcement, role: "status", dir: "auto", ...data }, announcement);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} room
 * @param {number} turn
 */
function someInTurn(items, room, turn) {
  if (items.length <= room) return items;
  return Array.from({ length: room }, (_, index) => inTurn(items, room * turn + index));
}
