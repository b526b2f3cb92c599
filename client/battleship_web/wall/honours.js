// How a night ends: the podium, the champion and the awards.

import { h, name } from "../common/dom.js";
import { inTurn, lastWon } from "./programme.js";

/** @import { Bracket, Lobby, NightAward } from "protocol" */

const PLACES = ["Champion", "Second", "Third"];
const AWARDS_AT_ONCE = 3;
const NAMES_ON_A_STEP = 5;
const CHAMPIONS_IN_THE_MARGIN = 2;
const CONFETTI = Array.from({ length: 28 }, (_, index) =>
  h("i", { "--across": (index * 37) % 100, "--late": (index * 13) % 28 }),
);

/**
 * @param {Bracket} bracket One that is over.
 * @param {NightAward[]} awards
 */
export function podium(bracket, awards) {
  const { title, time_left, champion, status } = bracket;
  return [
    champion && h("div", { class: "confetti", "aria-hidden": true }, CONFETTI),
    h("h2", {}, time_left === null ? title : `${title} · The bell has rung`),
    champion
      ? h("ol", { class: "steps" }, bracket.podium.map(step))
      : h("p", { "data-no-champion": true }, status),
    h("ul", { class: "awards" }, awards.slice(0, AWARDS_AT_ONCE).map(award)),
  ];
}

/**
 * For the margin, whatever is on stage.
 * @param {Lobby} lobby
 * @param {number | null} turn Which award to show, or null for all of them.
 */
export function honours(lobby, turn) {
  const won = lastWon(lobby);
  const { awards } = lobby;
  return [
    won &&
      h(
        "li",
        { "data-champion": won.champion },
        h("h3", { class: "label" }, won.podium[0].length > 1 ? "★ Champions" : "★ Champion"),
        atMost(CHAMPIONS_IN_THE_MARGIN, won.podium[0], (player) => h("b", {}, name(player))),
      ),
    turn === null || !awards.length ? awards.map(award) : award(inTurn(awards, turn)),
  ];
}

/**
 * @param {string[]} players
 * @param {number} index
 */
function step(players, index) {
  if (players.length === 0) return null;
  const isShared = players.length > 1;
  return h(
    "li",
    { "data-place": index + 1, "data-shared": isShared },
    atMost(NAMES_ON_A_STEP, players, (player) => h("p", { "data-player": player }, name(player))),
    h("div", {}, h("b", {}, index ? index + 1 : "★"), PLACES[index], isShared && ", shared"),
  );
}

/**
 * @param {number} lines
 * @param {string[]} players
 * @param {(player: string) => import("../common/dom.js").Content} line
 */
function atMost(lines, players, line) {
  const shown = players.length > lines ? players.slice(0, lines - 1) : players;
  const more = players.length - shown.length;
  return [shown.map(line), more > 0 && h("p", {}, `and ${more} more`)];
}

/** @param {NightAward} given */
function award(given) {
  return h(
    "li",
    { key: given.kind, "data-award": given.kind },
    h("h3", { class: "label" }, given.title),
    h("b", {}, name(given.name)),
    h("p", { class: "quiet" }, given.detail),
  );
}
