// Arranging the fleet, and then waiting for the opponent.

import { board, boxAround } from "../../common/board.js";
import { step } from "../../common/cells.js";
import { chartFleet } from "../../common/chart.js";
import { h } from "../../common/dom.js";
import { shipIcon } from "../../common/ships.js";
import { actionButton, findAction } from "../actions.js";
import { goalTip, placingTip } from "../model/tips.js";
import { Dragging } from "../parts/dragging.js";
import { ARROWS, characterOf, isOnControl } from "../parts/keys.js";
import { sentence } from "../parts/sentence.js";
import { message } from "../parts/strip.js";
import { cellButtons } from "../parts/waters.js";
import { button, code, qrCode, tool } from "../parts/widgets.js";
import { offerNewGame } from "../sheets/new-game.js";
import { offerInvitation } from "../sheets/player-menu.js";

/**
 * @import { FleetDraft } from "../model/fleet-draft.js"
 * @import { Context } from "../context.js"
 * @import { Seat } from "../state/seat.js"
 */

/** An Enter this soon was meant for the page before. `.guarded` does the same for taps. */
const GUARD_MS = 400;

export class Placing {
  /**
   * @param {Context} context
   * @param {Seat} seat
   */
  constructor(context, seat) {
    this.context = context;
    this.seat = seat;
    this.dragging = new Dragging(seat.draft, context.redraw);
    this.armedAt = performance.now() + GUARD_MS;
    /** Once offered, Invite keeps its place, so that an arrival moves no button. */
    this.wasOpen = false;
  }

  /** Whether anyone may take the other seat. */
  get isOpen() {
    return this.seat.record.view.waiting?.why === "opponent";
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { seat } = this;
    if (!seat.canArrange || event.timeStamp < this.armedAt) return false;
    const { draft } = seat;
    const [arrow, letter] = [ARROWS[event.key], characterOf(event)];
    if (arrow) draft.moveTo(step(draft.fleet[draft.chosen].at, ...arrow, draft.rules.size), 0);
    else if (letter === "R") draft.turn();
    else if (letter === "N") draft.chooseNext();
    else if (letter === "S") draft.shuffle();
    else if (event.key === "Enter" && !isOnControl(event) && !event.repeat) seat.sendFleet();
    else return false;
    this.sayWhere();
    return true;
  }

  sayWhere() {
    const { rules, fleet, chosen, problem } = this.seat.draft;
    const { at, direction } = fleet[chosen];
    this.context.speak(`${rules.ships[chosen].name}, ${at} ${direction}. ${problem ?? ""}`);
  }

  draw() {
    const { seat } = this;
    const { draft } = seat;
    const picture = seat.canArrange
      ? [board(draft.chart, { under: berth(draft) }), this.cells()]
      : board(chartFleet(draft.rules, draft.fleet), { label: "Your fleet" });
    const lead = seat.record.view.head_start_terms;
    return [
      h("div", { class: "waters far" }, h("div", { class: "frame", translate: "no" }, picture)),
      h(
        "div",
        { key: seat.isReady, class: "controls" },
        lead && h("p", { class: "head-start" }, sentence(`Head start: ${lead}.`)),
        seat.isReady ? this.waiting() : this.tools(),
      ),
    ];
  }

  messages() {
    return message("goal", goalTip(this.seat), { isQuiet: true });
  }

  cells() {
    const { dragging } = this;
    const { draft } = this.seat;
    /** @param {string} cell */
    const describe = (cell) => {
      const ship = draft.rules.ships[draft.shipAt(cell)];
      const label = `${cell}, ${ship?.name ?? "water"}`;
      return { "aria-label": label, tabindex: -1, "data-ship": Boolean(ship) };
    };
    /** @param {string} cell */
    const tap = (cell) => {
      if (!dragging.hasMoved) draft.tap(cell);
      dragging.hasMoved = false;
      this.sayWhere();
    };
    const group = { "aria-label": "Your waters", ...dragging.handlers };
    return cellButtons(draft.rules.size, group, describe, tap);
  }

  tools() {
    const { seat } = this;
    const { draft, record, canArrange } = seat;
    const { problem } = draft;
    const disabled = !canArrange;
    const ships = draft.rules.ships.map((ship, index) =>
      button(shipIcon(ship), () => Object.assign(draft, { chosen: index }), {
        "aria-label": ship.name,
        "aria-pressed": index === draft.chosen,
        "--length": ship.length,
      }),
    );
    const advice =
      placingTip(seat) ??
      `${draft.rules.ships[draft.chosen].name}: drag it, tap it to rotate, or tap a square.`;
    const isHeld = seat.isSendingFleet && !this.context.isOnline;
    const invite = () => offerInvitation(this.context, record.code);
    this.wasOpen ||= this.isOpen;
    return [
      h("div", { class: "dock" }, ships),
      h("p", { class: problem ? "advice problem" : "advice" }, problem ?? advice),
      h(
        "div",
        { class: "trigger" },
        this.wasOpen && tool("qr", "Invite", invite, { disabled: !this.isOpen }),
        tool("turn", "Rotate", () => draft.turn(), { disabled }),
        tool("shuffle", "Shuffle", () => draft.shuffle(), { disabled }),
        button(isHeld ? "Sends when connected" : "Ready", () => seat.sendFleet(), {
          class: "primary large guarded",
          disabled: disabled || Boolean(problem),
        }),
      ),
    ];
  }

  waiting() {
    const { context, seat } = this;
    const { code: game, view } = seat.record;
    const change = actionButton(context, findAction(view, "unready"), { class: "guarded" });
    if (!this.isOpen) {
      const news = view.waiting?.text ?? "The battle begins when both fleets are ready.";
      return [h("p", { class: "advice" }, sentence(news)), change];
    }
    const playComputer = () => offerNewGame(context, { computer: true });
    return h(
      "div",
      { class: "invitation" },
      qrCode(context, { game }, "QR code that joins this game"),
      h(
        "div",
        { class: "stack" },
        h("p", {}, "A friend can scan this, or type the code ", code(game)),
        button("Play the computer", playComputer, { class: "guarded" }),
        change,
      ),
    );
  }
}

/**
 * A frame on the water round the chosen ship.
 * @param {FleetDraft} draft
 */
function berth(draft) {
  const hull = draft.hull(draft.chosen);
  return h("rect", { class: "berth", rx: 2, ...boxAround(hull[0], hull[hull.length - 1]) });
}
