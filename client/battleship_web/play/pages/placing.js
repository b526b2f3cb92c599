// Arranging the fleet, and then waiting for the opponent.

import { board, boxAround } from "../../common/board.js";
import { step } from "../../common/cells.js";
import { chartFleet } from "../../common/chart.js";
import { h } from "../../common/dom.js";
import { shipIcon } from "../../common/ships.js";
import { act, actionButton, findAction } from "../actions.js";
import { goalTip, placingTip } from "../model/tips.js";
import { Dragging } from "../parts/dragging.js";
import { ARROWS, characterOf, isOnControl } from "../parts/keys.js";
import { offerNewGame } from "../parts/new-game.js";
import { offerInvitation } from "../parts/player-menu.js";
import { message } from "../parts/strip.js";
import { namesIn, verbatim } from "../parts/verbatim.js";
import { cellButtons } from "../parts/waters.js";
import { button, qrCode, tool } from "../parts/widgets.js";
import { headStart } from "../words.js";

/**
 * @import { FleetDraft } from "../model/fleet-draft.js"
 * @import { Context } from "../context.js"
 * @import { Seat } from "../state/seat.js"
 */

/** An Enter this soon was meant for the page before. */
const GUARD_MS = 500;

export class Placing {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.dragging = new Dragging(context.redraw);
    this.armedAt = performance.now() + GUARD_MS;
    /** Once offered, Invite keeps its place, so that an arrival moves no button. */
    this.wasOpen = false;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Seat} seat
   */
  onKey(event, seat) {
    if (!seat.canArrange || event.timeStamp < this.armedAt) return false;
    const { draft } = seat;
    const [arrow, letter] = [ARROWS[event.key], characterOf(event)];
    if (arrow) draft.moveTo(step(draft.fleet[draft.chosen].at, ...arrow, draft.rules.size), 0);
    else if (letter === "R") draft.turn();
    else if (letter === "N") draft.chooseNext();
    else if (letter === "S") draft.shuffle();
    else if (event.key === "Enter" && !isOnControl(event) && !event.repeat) seat.sendFleet();
    else return false;
    this.sayWhere(draft);
    return true;
  }

  /** @param {FleetDraft} draft */
  sayWhere({ rules, fleet, chosen, problem }) {
    const { at, direction } = fleet[chosen];
    this.context.speak(`${rules.ships[chosen].name}, ${at} ${direction}. ${problem ?? ""}`);
  }

  /** @param {Seat} seat */
  draw(seat) {
    const { draft } = seat;
    const picture = seat.canArrange
      ? [board(draft.chart, { under: berth(draft) }), this.cells(draft)]
      : board(chartFleet(draft.rules, draft.fleet), { label: "Your fleet" });
    const lead = headStart(seat.record);
    return [
      h("div", { class: "waters far" }, h("div", { class: "frame", translate: "no" }, picture)),
      h(
        "div",
        { key: seat.isReady, class: "controls" },
        lead && h("p", { class: "head-start" }, verbatim(lead, namesIn(seat.record))),
        seat.isReady ? this.waiting(seat) : this.tools(seat),
      ),
    ];
  }

  /** @param {Seat} seat */
  messages(seat) {
    return message("goal", goalTip(seat));
  }

  /** @param {FleetDraft} draft */
  cells(draft) {
    const { dragging } = this;
    /** @param {string} cell */
    const describe = (cell) => {
      const ship = draft.rules.ships[draft.shipAt(cell)];
      return {
        "aria-label": `${cell}, ${ship?.name ?? "water"}`,
        tabindex: -1,
        "data-ship": Boolean(ship),
      };
    };
    /** @param {string} cell */
    const tap = (cell) => {
      if (!dragging.hasMoved) draft.tap(cell);
      dragging.hasMoved = false;
      this.sayWhere(draft);
    };
    return cellButtons(
      draft.rules.size,
      { "aria-label": "Your waters", ...dragging.handlers(draft) },
      describe,
      tap,
    );
  }

  /** @param {Seat} seat */
  tools(seat) {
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
      `${draft.rules.ships[draft.chosen].name}: drag it, tap it to turn, or tap the water.`;
    const isHeld = seat.isSendingFleet && this.context.session.connection.state !== "online";
    const invite = () => offerInvitation(this.context, record.code);
    this.wasOpen ||= isOpen(seat);
    return [
      h("div", { class: "dock" }, ships),
      h("p", { class: problem ? "advice problem" : "advice" }, problem ?? advice),
      h(
        "div",
        { class: "trigger" },
        this.wasOpen && tool("qr", "Invite", invite, { disabled: !isOpen(seat) }),
        tool("turn", "Turn", () => draft.turn(), { disabled }),
        tool("shuffle", "Shuffle", () => draft.shuffle(), { disabled }),
        button(isHeld ? "Sends when online" : "Ready", () => seat.sendFleet(), {
          class: "primary large guarded",
          disabled: disabled || Boolean(problem),
        }),
      ),
    ];
  }

  /** @param {Seat} seat */
  waiting(seat) {
    const { context } = this;
    const { code: game, view } = seat.record;
    const change = actionButton(context, findAction(view, "unready"), { class: "guarded" });
    if (!isOpen(seat)) {
      const news = view.waiting?.text ?? "The battle begins when both fleets are ready.";
      return [h("p", { class: "advice" }, verbatim(news, namesIn(seat.record))), change];
    }
    const playComputer = async () => {
      const leave = findAction(view, "resign");
      if (!leave || !(await act(context, { ...leave, warning: null }))) return;
      offerNewGame(context, { computer: true });
    };
    return h(
      "div",
      { class: "invitation" },
      qrCode(context, `?game=${game}`, "QR code that joins this table"),
      h(
        "div",
        { class: "stack" },
        h("p", {}, "Scan this, or join table ", h("code", { translate: "no" }, game)),
        button("Play the computer", playComputer, { class: "guarded" }),
        change,
      ),
    );
  }
}

/**
 * Whether anyone may take the other seat.
 * @param {Seat} seat
 */
function isOpen({ record: { view } }) {
  return view.waiting?.why === "opponent";
}

/**
 * A frame on the water round the chosen ship.
 * @param {FleetDraft} draft
 */
function berth(draft) {
  const hull = draft.hull(draft.chosen);
  return h("rect", { class: "berth", rx: 2, ...boxAround(hull[0], hull[hull.length - 1]) });
}
