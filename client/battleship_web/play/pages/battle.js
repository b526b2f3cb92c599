// The player's own battle: aim on the target grid, then fire.

import { ocean, ROWS, step } from "../../common/cells.js";
import { h } from "../../common/dom.js";
import { count } from "../../common/text.js";
import { act, findAction } from "../actions.js";
import { battleTip } from "../model/tips.js";
import { ARROWS, characterOf, isOnControl } from "../parts/keys.js";
import { flashes, report } from "../parts/report.js";
import { sentence } from "../parts/sentence.js";
import { message } from "../parts/strip.js";
import { targetGrid } from "../parts/target-grid.js";
import { chartOf, describePeg, waters } from "../parts/waters.js";
import { button, tool } from "../parts/widgets.js";

/**
 * @import { Context } from "../context.js"
 * @import { Seat } from "../state/seat.js"
 */

export class Battle {
  /**
   * @param {Context} context
   * @param {Seat} seat
   */
  constructor(context, seat) {
    this.context = context;
    this.seat = seat;
    /** A cell's name, as far as it has been typed. */
    this.typed = "";
    this.isPencilling = false;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { seat } = this;
    const { aim } = seat;
    const { size } = seat.record.view.rules;
    const [arrow, character] = [ARROWS[event.key], characterOf(event)];
    const isPress = (event.key === "Enter" || event.key === " ") && !isOnControl(event);
    if (seat.isFiring || (isPress && event.repeat)) return isPress;
    if (arrow) this.point(step(aim.cursor, ...arrow, size));
    else if (character === "P" && !seat.record.view.rules.marks_cells) seat.pencil.mark(aim.cursor);
    else if (character) this.type(character);
    else if (event.key === "Backspace") aim.takeBack();
    else if (!isPress) return false;
    else if (event.key === "Enter" && aim.isFull && !seat.record.view.teams) seat.fire();
    else this.tap(aim.cursor);
    return true;
  }

  /** @param {string} character */
  type(character) {
    const { aim, record } = this.seat;
    this.typed = ROWS.includes(character) ? character : this.typed + character;
    if (ocean(record.view.rules.size).includes(this.typed)) this.point(this.typed);
    // The aim followed the typing as far as A1, which is not what A11 meant.
    else if (aim.shots === 1 && !record.view.teams) aim.takeBack();
  }

  /** @param {string} cell */
  point(cell) {
    const { aim, record } = this.seat;
    // A pick is seen by the whole team, so passing over a cell must not make one.
    if (record.view.teams) aim.cursor = cell;
    else aim.point(cell);
    /** @type {HTMLElement | null} */ (document.querySelector(`.cells [value="${cell}"]`))?.focus();
  }

  /** @param {string} cell */
  tap(cell) {
    const { seat } = this;
    if (this.isPencilling) {
      seat.aim.cursor = cell;
      seat.pencil.mark(cell);
    } else if (seat.canFire && seat.aim.shots === 1 && seat.aim.picks[0] === cell) seat.fire();
    else if (!seat.isFiring && !seat.aim.toggle(cell)) {
      this.context.notify(`You have ${count(seat.aim.shots, "shot")}. Tap one to take it back.`);
    }
  }

  draw() {
    const { context, seat } = this;
    const { record } = seat;
    const grid = targetGrid(seat, (cell) => this.tap(cell));
    const fire = button(sentence(this.fireLabel()), () => seat.fire(), {
      class: "fire large",
      disabled: !seat.canFire,
    });
    return [
      waters(context, record, record.far, grid),
      waters(context, record, record.near),
      flashes(context, record),
      report(record),
      h("div", { class: "trigger" }, this.tools(), fire),
    ];
  }

  /** The buttons beside Fire. They are the same all game, so that nothing moves between turns. */
  tools() {
    const { seat } = this;
    const { view, far } = seat.record;
    const hint = findAction(view, "hint");
    const askHint = async () => {
      const cells = hint && (await act(this.context, hint))?.cells;
      if (cells && seat.record.view.turn === view.turn && !seat.isFiring) seat.aim.suggest(cells);
    };
    const togglePencil = () => Object.assign(this, { isPencilling: !this.isPencilling });
    const isPractice = Boolean(view.players[far].computer) && !view.tournament;
    return [
      isPractice && tool("bulb", "Hint", askHint, { disabled: !hint }),
      !view.rules.marks_cells &&
        tool("pencil", "Notes", togglePencil, { "aria-pressed": this.isPencilling }),
    ].filter(Boolean);
  }

  messages() {
    const { record, lateFor } = this.seat;
    const isLate =
      lateFor !== null &&
      !record.view.volleys.slice(lateFor + 1).some(({ by }) => by === record.near);
    if (isLate)
      return message("late", "Time ran out before your shot got through.", { isQuiet: true });
    const explanation = this.explanation();
    return explanation
      ? message("explanation", sentence(explanation))
      : message("tip", !record.view.teams && battleTip(this.seat), { isQuiet: true });
  }

  /** What the pencil does, or what is known of the called cell under the cursor. */
  explanation() {
    const { record, aim, pencil } = this.seat;
    if (this.isPencilling) {
      const wrong = pencil.ruledOut(record.volleysBy(record.near));
      if (wrong.length > 0) return `Your notes on ${wrong.join(", ")} cannot all be right.`;
      return "Tap a square to note a ship, again for water, and again to rub out.";
    }
    const peg = chartOf(record, record.far).pegs.find(({ cell }) => cell === aim.cursor);
    return peg && aim.isInspecting ? `${peg.cell}: ${describePeg(record, peg)}.` : null;
  }

  fireLabel() {
    const { record, aim, isFiring } = this.seat;
    if (isFiring) return this.context.isOnline ? "Firing…" : "Fires when connected";
    if (!record.isMyTurn) return record.view.extra_turn ? "Their extra turn" : "Their turn";
    if (aim.isFull) return aim.shots === 1 ? `Fire at ${aim.picks[0]}` : `Fire ${aim.shots} shots`;
    return aim.shots === 1 ? "Tap a square" : `${aim.picks.length} of ${aim.shots} picked`;
  }
}
