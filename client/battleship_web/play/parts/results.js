// The results of a night, or of all time: standings, awards, tournaments, and the same as files.

import { h } from "../../common/dom.js";
import { person } from "../sheets/record.js";
import { ranking } from "./ranking.js";
import { sentence } from "./sentence.js";
import { button, list, listIfAny, row, section } from "./widgets.js";

/**
 * @import { Ok } from "protocol"
 * @import { Content } from "../../common/dom.js"
 * @import { Context } from "../context.js"
 * @typedef {Pick<Ok, "standings" | "computer_standings" | "awards" | "ranked_by" | "tournaments">} Results
 */

/**
 * @param {Context} context
 * @param {Results} results
 */
export function standingsTable(context, { standings, ranked_by }) {
  if (!standings?.length) return list([], "No games between people have ended yet.");
  return [ranking(context, standings), h("small", {}, ranked_by)];
}

/**
 * @param {Context} context
 * @param {Partial<Results>} results
 */
export function awardsAndMore(context, results) {
  const awards = (results.awards ?? []).map((it) =>
    rowToSee(it.title, [person(context, it.name), h("p", {}, sentence(it.detail))], () =>
      context.go(`game/${it.game}`),
    ),
  );
  const tournaments = (results.tournaments ?? []).map((it) =>
    rowToSee(it.title, it.status, () => context.go(`tournament/${it.tournament}`)),
  );
  const computer = results.computer_standings ?? [];
  return [
    listIfAny("Awards", awards),
    listIfAny("Tournaments", tournaments),
    computer.length > 0 && section("Against the computer", ranking(context, computer)),
  ];
}

/**
 * @param {string} title
 * @param {Content} detail
 * @param {() => unknown} see
 */
export function rowToSee(title, detail, see) {
  return row(title, title, detail, button("See", see, { "aria-label": `See ${title}` }));
}

/**
 * @param {Context} context
 * @param {Record<string, string>} which A `span` or a `night`.
 */
export function files({ api }, which) {
  const links = Object.entries({ standings: "Standings", games: "Games" }).map(([file, title]) =>
    h("a", { href: api.href(`api/${file}.csv`, which), download: true }, title),
  );
  return section("Download as a spreadsheet", h("div", { class: "wrapping files" }, links));
}
