// What only a team battle has: the teams filling up, their crews, and the best gunners.

import { h } from "../../common/dom.js";
import { count } from "../../common/text.js";
import { invitation } from "../parts/join.js";
import { crowd, emblem, lookOf, lookOfSeat, person } from "../parts/people.js";
import { fitted } from "../parts/text.js";

/**
 * @import { Team } from "protocol"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Night } from "../state/night.js"
 */

// In rem, as in the stylesheet.
const BETWEEN_TEAMS = 27;
const ABOVE_A_CREW = 8.5;
const EMBLEM = 1.7;
const GUNNER = 2.15;
/** What the clock and the invitation take of the room between two oceans of this size. */
const aroundTheGunners = (/** @type {number} */ side) => 5.5 + 0.29 * side;

/**
 * Before the start: both teams, either side of the QR code.
 * @param {Night} night
 * @param {GameRecord} record
 * @param {{ width: number, height: number }} room In rem.
 */
export function muster(night, record, { width, height }) {
  const across = height === Infinity ? width - 2 : (width - BETWEEN_TEAMS) / 2;
  const teams = (record.view.teams || []).map(({ name, members }, seat) => {
    const names = members.map((member) => member.name);
    const isComputer = record.view.players[seat].computer !== null;
    return h(
      "section",
      { class: "team", "data-team": name, "--colour": lookOfSeat(night, record, seat).colour },
      h("h2", {}, fitted(name)),
      h("p", {}, isComputer ? "The computer" : count(names.length, "player")),
      crowd(night, names, { width: across, height: height - ABOVE_A_CREW }),
    );
  });
  const steps = ["Join a team", "Pick squares on your phone", "The most-picked are fired"];
  return h(
    "article",
    { key: `muster/${record.code}`, class: "muster" },
    teams[0],
    h(
      "div",
      { class: "middle" },
      invitation(night.line, "Scan to join"),
      h(
        "ol",
        { class: "steps" },
        steps.map((step, index) => h("li", {}, h("b", {}, index + 1), fitted(step))),
      ),
    ),
    teams[1],
  );
}

/**
 * The emblems of those on a team who are here.
 * @param {Night} night
 * @param {Team} team
 * @param {number} width In rem.
 */
export function crew(night, { members }, width) {
  const here = members.filter(({ online }) => online);
  const room = Math.floor(width / EMBLEM);
  const shown = here.length > room ? here.slice(here.length - Math.max(0, room - 2)) : here;
  const more = here.length - shown.length;
  const member = (/** @type {{ name: string }} */ { name }) =>
    h("span", { key: name, "data-member": name }, emblem(lookOf(night, name)));
  return h("span", { class: "crew" }, shown.map(member), more > 0 && h("small", {}, `+${more}`));
}

/**
 * @param {Night} night
 * @param {GameRecord} record
 * @param {number} side An ocean's, in rem.
 */
export function gunners(night, record, side) {
  const room = Math.max(0, (record.isOver ? side : side - aroundTheGunners(side)) / GUNNER);
  const scorers = record.view.gunners.filter(({ points }) => points > 0).slice(0, room);
  const rows = scorers.map(({ name, points, seat, place }) => {
    const data = { "data-gunner": name, "data-points": points, "data-leads": place === 1 };
    return h(
      "li",
      { key: name, class: "ranked", "--team": lookOfSeat(night, record, seat).colour, ...data },
      person(night, name),
      h(
        "span",
        { class: "tally" },
        h("b", { key: points }, points),
        record.isOver && ` hit${points === 1 ? "" : "s"}`,
      ),
    );
  });
  return (
    rows.length > 0 &&
    h(
      "section",
      { key: "gunners", class: "gunners" },
      h("h3", {}, "Best gunners"),
      h("ol", {}, rows),
    )
  );
}
