// How a night ends: the podium, the champion and the awards.

import { h, name } from "../common/dom.js";
import { inTurn, lastWon } from "./programme.js";

/** @import { Bracket, Lobby, NightAward } from "protocol" */

const PLACES = ["Champion", "Second", "Third"];
const AWARDS_AT_ONCE = 3;
const CONFETTI = Array.from({ length: 28 }, (_, index) =>
  h("i", { "--across": (index * 37) % 100, "--late": (index * 13) % 28 }),
);

/**
 * @param {Bracket} bracket One that has a champion.
 * @param {NightAward[]} awards
 */
export function podium(bracket, awards) {
  return [
    h("div", { class: "confetti", "aria-hidden": true }, CONFETTI),
    h("ol", { class: "steps" }, bracket.podium.slice(0, PLACES.length).map(step)),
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
        h("h3", { class: "label" }, "★ Champion"),
        h("b", {}, name(String(won.champion))),
      ),
    turn === null || !awards.length ? awards.map(award) : award(inTurn(awards, turn)),
  ];
}

/**
 * @param {string[]} players
 * @param {number} index
 */
function step(players, index) {
  return h(
    "li",
    { "data-place": index + 1 },
    players.map((player) => h("p", { "data-player": player }, name(player))),
    h("div", {}, h("b", {}, index ? index + 1 : "★"), PLACES[index]),
  );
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
