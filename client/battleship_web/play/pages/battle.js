// The player's own battle: aim on the target grid, then fire.

import { step } from "../../common/cells.js";
import { h } from "../../common/dom.js";
import { act, findAction } from "../actions.js";
import { ARROWS, CellTyping, characterOf, isOnControl } from "../parts/keys.js";
import { once } from "../parts/once.js";
import { targetGrid } from "../parts/target-grid.js";
import { chartOf, describePeg, waters } from "../parts/waters.js";
import { button, icon } from "../parts/widgets.js";
import { briefAnswer, count, who } from "../words.js";
import { claimButton } from "./game-menu.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 * @import { Seat } from "../state/seat.js"
 */

const ownWaters = once((/** @type {GameRecord} */ record) => waters(record, record.near));

export class Battle {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.typing = new CellTyping();
    this.isPencilling = false;
    /** Once offered, the button stays, so that nothing moves between turns. */
    this.hasHints = false;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Seat} seat
   */
  onKey(event, seat) {
    const { aim } = seat;
    const { size } = seat.record.view.rules;
    const [arrow, character] = [ARROWS[event.key], characterOf(event)];
    const isPress = (event.key === "Enter" || event.key === " ") && !isOnControl(event);
    if (seat.isFiring || (isPress && event.repeat)) return isPress;
    if (arrow) this.point(seat, step(aim.cursor, ...arrow, size));
    else if (character === "P" && !seat.record.view.rules.marks_cells) seat.pencil.mark(aim.cursor);
    else if (character) this.point(seat, this.typing.take(character, size));
    else if (event.key === "Backspace") aim.takeBack();
    else if (!isPress) return false;
    else if (event.key === "Enter" && aim.isFull) seat.fire();
    else this.tap(seat, aim.cursor);
    return true;
  }

  /**
   * @param {Seat} seat
   * @param {string | null} cell Null while a cell is half typed, or mistyped.
   */
  point({ aim }, cell) {
    if (!cell) {
      // The aim followed the typing as far as A1, which is not what A11 meant.
      if (aim.shots === 1) aim.takeBack();
      return;
    }
    aim.point(cell);
    /** @type {HTMLElement | null} */ (document.querySelector(`.cells [value="${cell}"]`))?.focus();
  }

  /**
   * @param {Seat} seat
   * @param {string} cell
   */
  tap(seat, cell) {
    if (this.isPencilling) {
      seat.aim.cursor = cell;
      seat.pencil.mark(cell);
    } else if (!seat.isFiring && !seat.aim.toggle(cell)) {
      this.context.notify(`You have ${count(seat.aim.shots, "shot")}. Tap one to take it back.`);
    }
  }

  /** @param {Seat} seat */
  draw(seat) {
    const { record } = seat;
    const { rules, turn } = record.view;
    const hint = findAction(record.view, "hint");
    this.hasHints ||= Boolean(hint);
    const askHint = async () => {
      const cells = hint && (await act(this.context, hint))?.cells;
      if (cells && seat.record.view.turn === turn && !seat.isFiring) seat.aim.suggest(cells);
    };
    const togglePencil = () => Object.assign(this, { isPencilling: !this.isPencilling });
    const tools = [
      this.hasHints && button([icon("bulb"), "Hint"], askHint, { disabled: !hint }),
      !rules.marks_cells &&
        button([icon("pencil"), "Pencil"], togglePencil, { "aria-pressed": this.isPencilling }),
      claimButton(this.context, record),
    ];
    return [
      waters(
        record,
        record.far,
        targetGrid(seat, (cell) => this.tap(seat, cell)),
      ),
      ownWaters(record),
      h(
        "div",
        { class: "controls" },
        this.explanation(seat) ?? report(record),
        h("div", { class: "actions tools" }, tools),
        button(this.fireLabel(seat), () => seat.fire(), {
          class: "fire large",
          disabled: !seat.canFire,
        }),
      ),
    ];
  }

  /**
   * What the pencil does, or what is known of the called cell under the cursor.
   * @param {Seat} seat
   */
  explanation({ record, aim, pencil }) {
    /** @param {string} text */
    const note = (text) => h("p", { class: "report" }, text);
    if (this.isPencilling) {
      const wrong = pencil.ruledOut(record.volleysBy(record.near));
      if (wrong.length > 0) return note(`The count rules out your guesses at ${wrong.join(", ")}.`);
      return note("Tap a cell to guess a hit, again for a miss, and again to rub out.");
    }
    const peg = chartOf(record, record.far).pegs.find(({ cell }) => cell === aim.cursor);
    return peg && aim.isInspecting ? note(`${peg.cell}: ${describePeg(peg)}.`) : null;
  }

  /** @param {Seat} seat */
  fireLabel({ record, aim, isFiring }) {
    if (isFiring)
      return this.context.session.connection.state === "online" ? "Firing…" : "Fires when online";
    if (!record.isMyTurn) return "Their turn";
    if (aim.isFull) return aim.shots === 1 ? `Fire at ${aim.picks[0]}` : `Fire ${aim.shots} shots`;
    return aim.shots === 1 ? "Pick a cell" : `Pick ${aim.shots - aim.picks.length} of ${aim.shots}`;
  }
}

/**
 * Each side's latest answer.
 * @param {GameRecord} record
 */
export function report(record) {
  const { volleys, rules } = record.view;
  const lines = [record.near, record.far].map((seat) => {
    const volley = record.volleysBy(seat).pop();
    if (!volley) return null;
    const kind = volley.sunk.length ? "sinking" : volley.hits ? "striking" : "";
    const line = [h("small", {}, who(record, seat)), h("b", { class: kind }, briefAnswer(volley))];
    return h("p", { key: volleys.indexOf(volley) }, line);
  });
  const counts = rules.marks_cells ? "" : " Each cell then shows how many of its salvo hit.";
  const opening =
    record.isMine && `Tap ${rules.salvo ? "cells" : "a cell"} to aim, then Fire.${counts}`;
  return h("div", { class: "report" }, volleys.length ? lines : opening);
}
