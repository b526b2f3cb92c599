// Who has won what.

import { h, name } from "../../common/dom.js";
import { named } from "../words.js";
import { button, list, row, section } from "./widgets.js";

/**
 * @import { Ok, Standing } from "protocol"
 * @import { Context } from "../context.js"
 */

export class Standings {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    /** @type {Ok | null} Tonight's come with the lobby. */
    this.allTime = null;
  }

  async showAllTime() {
    this.allTime = await this.context.attempt({ type: "standings", span: "all-time" });
  }

  draw() {
    const { context, allTime } = this;
    const { lobby, name: me } = context.session;
    const shown = allTime ?? lobby;
    const [people, computer] = [shown?.standings ?? [], shown?.computer_standings ?? []];
    const omitted = allTime ? 0 : lobby?.omitted.standings;
    const showTonight = () => {
      this.allTime = null;
    };
    const awards = (shown?.awards ?? []).map((award) =>
      row(
        award.kind,
        award.title,
        `${named(award.name)}: ${award.detail}`,
        button("See", () => context.go(`game/${award.game}`), {
          "aria-label": `See ${award.title}`,
        }),
      ),
    );
    return [
      section(
        "Standings",
        h(
          "div",
          { class: "switch" },
          button("Tonight", showTonight, { "aria-pressed": !allTime }),
          button("All time", () => this.showAllTime(), { "aria-pressed": Boolean(allTime) }),
        ),
        people.length > 0
          ? ranking(people, me)
          : list([], "No games between people have ended yet."),
        Boolean(omitted) && h("p", { class: "quiet" }, `and ${omitted} more`),
      ),
      awards.length > 0 && section("Awards", list(awards, "")),
      computer.length > 0 && section("With the computer", ranking(computer, me)),
    ];
  }
}

/**
 * @param {Standing[]} standings
 * @param {string} me
 */
export function ranking(standings, me) {
  const heads = ["Place", "Player", "Won", "Lost"].map((head) => h("th", { scope: "col" }, head));
  const rows = standings.map((standing, index) => {
    const rivalry = standing.against.find((other) => other.name === me);
    const notes = [
      standing.fewest_shots && `best ${standing.fewest_shots} shots`,
      rivalry && `${rivalry.wins}–${rivalry.losses} against you`,
    ];
    return h(
      "tr",
      { class: standing.name === me && "own" },
      h("td", {}, index + 1),
      h(
        "th",
        { scope: "row" },
        name(standing.name),
        h("small", {}, notes.filter(Boolean).join(", ")),
      ),
      h("td", {}, standing.wins),
      h("td", {}, standing.losses),
    );
  });
  const table = h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
  return h("div", { class: "panel ranking" }, table);
}
