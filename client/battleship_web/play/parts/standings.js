// Who has won what, tonight and of all time, with the way to past nights and the player's record.

import { h } from "../../common/dom.js";
import { Listing } from "../../common/listing.js";
import { showNights, showRecord } from "../sheets/history.js";
import { files, honours, standingsTable } from "./results.js";
import { button, section, whenLoaded } from "./widgets.js";

/**
 * @import { Lobby, Ok } from "protocol"
 * @import { Context } from "../context.js"
 */

export class Standings {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    /** @type {Listing<Ok> | null} Null while tonight's are on show. */
    this.allTime = null;
  }

  showAllTime() {
    const { session } = this.context;
    this.allTime ??= new Listing(session, (ask) => ask({ type: "standings", span: "all-time" }));
  }

  /** @param {Lobby} lobby */
  draw({ standings, computer_standings, awards, ranked_by, omitted }) {
    const { context, allTime } = this;
    const tonight = { standings, computer_standings, awards, ranked_by };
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
        allTime
          ? whenLoaded(allTime, (results) => standingsTable(context, results))
          : standingsTable(context, tonight, omitted.standings),
        h(
          "div",
          { key: "history", class: "actions" },
          button("Past nights", () => showNights(context)),
          button("Your record", () => showRecord(context)),
        ),
      ),
      honours(context, allTime ? (allTime.value ?? {}) : tonight),
      files(context, { span: allTime ? "all-time" : "tonight" }),
    ];
  }
}
