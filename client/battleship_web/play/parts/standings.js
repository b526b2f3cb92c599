// Who has won what, tonight and of all time, with the way to past nights and the player's record.

import { h } from "../../common/dom.js";
import { showNights, showRecord } from "../sheets/history.js";
import { files, honours, standingsTable } from "./results.js";
import { button, section } from "./widgets.js";

/**
 * @import { Lobby, Ok } from "protocol"
 * @import { Context } from "../context.js"
 */

export class Standings {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    /** @type {Ok | null} */
    this.allTime = null;
    /** @type {Ok["ranked_by"]} Tonight's standings come with the lobby, but not this sentence. */
    this.tonightsOrder = undefined;
  }

  async showAllTime() {
    this.allTime = await this.context.attempt({ type: "standings", span: "all-time" });
  }

  async loadTonightsOrder() {
    this.tonightsOrder = null;
    const answer = await this.context.session.connection.ask({ type: "standings" }).catch(() => {});
    this.tonightsOrder = answer?.ranked_by ?? null;
    this.context.redraw();
  }

  /** @param {Lobby} lobby */
  draw({ standings, computer_standings, awards, omitted }) {
    const { context, allTime } = this;
    if (standings.length > 0 && this.tonightsOrder === undefined) this.loadTonightsOrder();
    const tonight = { standings, computer_standings, awards, ranked_by: this.tonightsOrder };
    const showTonight = () => Object.assign(this, { allTime: null });
    return [
      section(
        "Standings",
        h(
          "div",
          { class: "actions" },
          button("Tonight", showTonight, { "aria-pressed": !allTime }),
          button("All time", () => this.showAllTime(), { "aria-pressed": Boolean(allTime) }),
        ),
        standingsTable(context, allTime ?? tonight, allTime ? 0 : omitted.standings),
        h(
          "div",
          { key: "history", class: "actions" },
          button("Past nights", () => showNights(context)),
          button("Your record", () => showRecord(context)),
        ),
      ),
      honours(context, allTime ?? tonight),
      files(context, { span: allTime ? "all-time" : "tonight" }),
    ];
  }
}
