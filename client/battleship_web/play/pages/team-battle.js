// A member's team battle: one large board, on which a tap is a pick.

import { h } from "../../common/dom.js";
import { count } from "../../common/text.js";
import { reactions } from "../parts/reactions.js";
import { flashes, report } from "../parts/report.js";
import { targetGrid } from "../parts/target-grid.js";
import { ownPoints } from "../parts/teams.js";
import { waters } from "../parts/waters.js";
import { Battle } from "./battle.js";

/**
 * @import { Team } from "protocol"
 * @import { TeamSeat } from "../state/team-seat.js"
 */

/** It is worked by keyboard as a duel is. */
export class TeamBattle extends Battle {
  /** @param {string} cell */
  tap(cell) {
    /** @type {TeamSeat} */ (this.seat).pick(cell);
  }

  draw() {
    const { context, seat } = this;
    const { record } = seat;
    const team = /** @type {Team[]} */ (record.view.teams)[record.near];
    const votes = context.session.picks.get(record.code)?.counts[record.near];
    const points = record.view.rules.marks_cells ? ownPoints(context, team) : "?";
    return [
      waters(
        context,
        record,
        record.far,
        targetGrid(seat, (cell) => this.tap(cell), votes),
      ),
      flashes(context, record),
      h(
        "div",
        { class: "controls" },
        h(
          "div",
          { class: "picking" },
          this.progress(),
          h(
            "p",
            { class: "points" },
            h("b", { key: points }, points),
            h("small", {}, points === 1 ? "point" : "points"),
          ),
        ),
        h("div", { class: "own-side" }, waters(context, record, record.near), report(record)),
        reactions(context),
      ),
    ];
  }

  /** What the player should do now, and how far the rest of the team has got. */
  progress() {
    const { record, aim } = this.seat;
    const picks = this.context.session.picks.get(record.code);
    const [ready, awaited] = [picks?.ready[record.near], picks?.awaited[record.near]];
    const lacking = aim.shots - aim.picks.length;
    const task =
      lacking === 0
        ? "Locked on"
        : aim.picks.length > 0
          ? `Tap ${lacking} more`
          : `Tap ${count(lacking, "square")}`;
    const team = record.isMyTurn
      ? Boolean(awaited) && `${ready} of ${awaited} ready`
      : "For your team's next turn";
    return h("p", { "data-full": lacking === 0 }, h("b", {}, task), h("small", {}, team));
  }
}
