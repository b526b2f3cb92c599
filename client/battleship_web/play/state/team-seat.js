// A member's place in a team. Their aim is their picks, which are sent as they change.

import { findAction } from "../actions.js";
import { Seat } from "./seat.js";

/** @import { GameRecord } from "../../common/record.js" */

export class TeamSeat extends Seat {
  /** The picks that the server has, and the connection on which it got them. Empty for none. */
  sent = "";

  /** A team fires by itself. */
  get canFire() {
    return false;
  }

  get isAwaited() {
    return this.record.isMyTurn && !this.aim.isFull;
  }

  /** @param {GameRecord} record */
  follow(record) {
    const { round } = this;
    super.follow(record);
    if (this.round === round) return;
    this.aim.picks = [];
    this.sent = "";
  }

  /**
   * Pick a square, or take it back. A pick too many pushes out the oldest.
   * @param {string} cell
   */
  pick(cell) {
    const { aim } = this;
    if (!aim.toggle(cell)) aim.picks = [...aim.picks.slice(1), cell];
  }

  /** The server has every pick already. */
  beatTheClock() {}

  /** The picks are sent too. The server loses them in a crash, so each new connection gets them. */
  save() {
    super.save();
    const { record, aim, context } = this;
    const { connection } = context.session;
    const wanted = aim.picks.length > 0 ? `${connection.welcomedAt} ${aim.picks}` : "";
    const isCurrent = context.isOnline && record.heardAt >= connection.welcomedAt;
    if (wanted === this.sent || !isCurrent || !findAction(record.view, "pick")) return;
    this.sent = wanted;
    const { game, turn } = record.view;
    connection.ask({ type: "pick", game, turn, cells: aim.picks }).catch(({ code, message }) => {
      // A volley that has just gone clears the picks, and a broken line sends them again.
      if (code !== "wrong_turn" && context.isOnline) context.notify(message);
    });
  }
}
