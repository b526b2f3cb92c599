// Who has won what, tonight and of all time, with the way to past nights and the player's record.

import { h } from "../../common/dom.js";
import { Listing } from "../../common/listing.js";
import { showNights } from "../sheets/history.js";
import { showRecord } from "../sheets/record.js";
import { awardsAndMore, files, standingsTable } from "./results.js";
import { button, section, whenLoaded } from "./widgets.js";

/**
 * @import { Lobby, Ok } from "protocol"
 * @import { Context } from "../context.js"
 */

export class Standings {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    /** @type {"tonight" | "all-time"} */
    this.span = "tonight";
    /** @type {Listing<Ok> | null} Null while the lobby's own rows are on show. */
    this.listing = null;
  }

  /**
   * @param {Standings["span"]} span
   * @param {boolean} isWhole The lobby has only the top of tonight's.
   */
  show(span, isWhole) {
    const whole = new Listing(this.context.session, (ask) => ask({ type: "standings", span }));
    Object.assign(this, { span, listing: isWhole ? whole : null });
  }

  /** @param {Lobby} lobby */
  draw({ standings, computer_standings, awards, ranked_by, omitted, has_history }) {
    const { context, span, listing } = this;
    const tonight = { standings, computer_standings, awards, ranked_by };
    return [
      section(
        "Standings",
        (has_history || span !== "tonight") &&
          h(
            "div",
            { class: "actions" },
            button("Tonight", () => this.show("tonight", false), {
              "aria-pressed": span === "tonight",
            }),
            button("All time", () => this.show("all-time", true), {
              "aria-pressed": span === "all-time",
            }),
          ),
        listing
          ? whenLoaded(listing, (all) => standingsTable(context, all))
          : standingsTable(context, tonight),
        !listing &&
          omitted.standings > 0 &&
          button(`Show ${omitted.standings} more`, () => this.show("tonight", true)),
        h(
          "div",
          { key: "history", class: "actions" },
          button("Past nights", () => showNights(context)),
          button("Your record", () => showRecord(context, context.session.name)),
        ),
      ),
      awardsAndMore(context, listing ? (listing.value ?? {}) : tonight),
      files(context, { span }),
    ];
  }
}
