// While no game is on: how to join, who is here, and what there is to join.

import { h } from "../../common/dom.js";
import { count, named } from "../../common/text.js";
import { invitation } from "../parts/join.js";
import { crowd, person } from "../parts/people.js";
import { atMost, fitted } from "../parts/text.js";

/**
 * @import { Bracket, Lobby } from "protocol"
 * @import { Night } from "../state/night.js"
 */

// In rem, as in the stylesheet.
const INVITATION = 26;
const AROUND_THE_CROWD = 13;
const WAITING_SHOWN = 2;
const FINALISTS_SHOWN = 4;

/**
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Bracket | undefined} open A tournament that is taking entries.
 * @param {{ width: number, height: number }} room In rem.
 */
export function welcome(night, { players, tables, omitted, ssh }, open, { width, height }) {
  const names = open ? open.entrants : players.map(({ name }) => name);
  const left = open ? 0 : omitted.players;
  const heading = open ? `Enter the ${open.title.toLowerCase()}!` : "Come and play!";
  const present = count(names.length + left, "player is", "players are");
  const subheading = names.length
    ? `${present} ${open ? "in" : "here"}`
    : "Be the first. There is nothing to install.";
  const waiting = tables.filter(({ invited }) => !invited).slice(0, WAITING_SHOWN);
  const { ticket } = night.line;
  const notes = [
    ...(open
      ? aboutTournament(open)
      : waiting.map(({ players }) => `${named(players[0])} is waiting for an opponent`)),
    ssh && `From a terminal: ${ssh.command}`,
    ticket && location.search.includes(ticket) && "Anyone with this page's link can watch.",
  ];
  const across = height === Infinity ? width : width - INVITATION;
  return h(
    "article",
    { key: "welcome", class: "welcome", "data-tournament": open && open.tournament },
    invitation(night.line, "Scan to play"),
    h(
      "div",
      {},
      h("h2", {}, fitted(heading)),
      h("p", {}, fitted(subheading)),
      crowd(night, names, { width: across, height: height - AROUND_THE_CROWD }, left),
      h(
        "ul",
        { class: "notes" },
        notes.map((note) => note && h("li", {}, fitted(note))),
      ),
    ),
  );
}

/**
 * A final that is about to start, which nobody else can enter.
 * @param {Night} night
 * @param {Bracket} final
 */
export function finalists(night, { entrants, organiser }) {
  const finalist = (/** @type {string} */ name) =>
    h("li", { "data-finalist": name }, person(night, name));
  return h(
    "article",
    { key: "finalists", class: "ceremony" },
    h("h2", {}, "The final"),
    h("ul", { class: "finalists" }, atMost(entrants, FINALISTS_SHOWN, finalist)),
    h("p", {}, fitted(`${named(organiser)} is about to start it`)),
  );
}

/** @param {Bracket} open */
function aboutTournament({ terms, time_left, organiser }) {
  const length = time_left === null ? "" : `, for ${count(Math.ceil(time_left / 60), "minute")}`;
  return [`${terms}${length}`, `${named(organiser)} starts it when everyone is in`];
}
