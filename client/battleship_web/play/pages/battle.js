// The player's own battle: aim on the target grid, then fire.

import { ocean, ROWS, step } from "../../common/cells.js";
import { h, name } from "../../common/dom.js";
import { act, findAction } from "../actions.js";
import { battleTip } from "../model/tips.js";
import { ARROWS, characterOf, isOnControl } from "../parts/keys.js";
import { memoise } from "../parts/memoise.js";
import { sentence } from "../parts/sentence.js";
import { message } from "../parts/strip.js";
import { targetGrid } from "../parts/target-grid.js";
import { chartOf, describePeg, waters } from "../parts/waters.js";
import { button, tool } from "../parts/widgets.js";
import { count } from "../words.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 * @import { Seat } from "../state/seat.js"
 */

const ownWaters = memoise((/** @type {GameRecord} */ record) => waters(record, record.near));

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
    /** The turn at which the player came to this page. */
    this.firstTurn = seat.record.view.turn;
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
    else if (event.key === "Enter" && aim.isFull) seat.fire();
    else this.tap(aim.cursor);
    return true;
  }

  /** @param {string} character */
  type(character) {
    const { aim, record } = this.seat;
    this.typed = ROWS.includes(character) ? character : this.typed + character;
    if (ocean(record.view.rules.size).includes(this.typed)) this.point(this.typed);
    // The aim followed the typing as far as A1, which is not what A11 meant.
    else if (aim.shots === 1) aim.takeBack();
  }

  /** @param {string} cell */
  point(cell) {
    this.seat.aim.point(cell);
    /** @type {HTMLElement | null} */ (document.querySelector(`.cells [value="${cell}"]`))?.focus();
  }

  /** @param {string} cell */
  tap(cell) {
    const { seat } = this;
    if (this.isPencilling) {
      seat.aim.cursor = cell;
      seat.pencil.mark(cell);
    } else if (!seat.isFiring && !seat.aim.toggle(cell)) {
      this.context.notify(`You have ${count(seat.aim.shots, "shot")}. Tap one to take it back.`);
    }
  }

  draw() {
    const { seat } = this;
    const { record } = seat;
    const grid = targetGrid(seat, (cell) => this.tap(cell));
    const fire = button(sentence(this.fireLabel()), () => seat.fire(), {
      class: "fire large",
      disabled: !seat.canFire,
    });
    return [
      waters(record, record.far, [grid, sinking(record, this.firstTurn)]),
      ownWaters(record),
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
        tool("pencil", "Pencil", togglePencil, { "aria-pressed": this.isPencilling }),
    ].filter(Boolean);
  }

  messages() {
    const explanation = this.explanation();
    return explanation
      ? message("explanation", sentence(explanation))
      : message("tip", battleTip(this.seat));
  }

  /** What the pencil does, or what is known of the called cell under the cursor. */
  explanation() {
    const { record, aim, pencil } = this.seat;
    if (this.isPencilling) {
      const wrong = pencil.ruledOut(record.volleysBy(record.near));
      if (wrong.length > 0) return `The count rules out your guesses at ${wrong.join(", ")}.`;
      return "Tap a cell to guess a hit, again for a miss, and again to rub out.";
    }
    const peg = chartOf(record, record.far).pegs.find(({ cell }) => cell === aim.cursor);
    return peg && aim.isInspecting ? `${peg.cell}: ${describePeg(peg)}.` : null;
  }

  fireLabel() {
    const { record, aim, isFiring } = this.seat;
    if (isFiring)
      return this.context.session.connection.state === "online" ? "Firing…" : "Fires when online";
    if (!record.isMyTurn) return record.view.extra_turn ? "Their extra turn" : "Their turn";
    if (aim.isFull) return aim.shots === 1 ? `Fire at ${aim.picks[0]}` : `Fire ${aim.shots} shots`;
    return aim.shots === 1 ? "Pick a cell" : `${aim.picks.length} of ${aim.shots} picked`;
  }
}

/**
 * Each side's latest answer.
 * @param {GameRecord} record
 */
export function report(record) {
  const lines = [record.near, record.far].map((seat) => {
    const volley = record.volleysBy(seat).pop();
    if (!volley) return null;
    const kind = volley.sunk.length ? "sinking" : volley.hits ? "striking" : "";
    return h(
      "p",
      { key: record.view.volleys.indexOf(volley) },
      h("small", {}, seat === record.view.you ? "You" : name(record.name(seat))),
      " ",
      h("b", { class: kind }, sentence(volley.brief)),
    );
  });
  return h("div", { class: "report" }, lines);
}

/**
 * A ribbon above the board, for a moment, when the player's latest volley sank something.
 * @param {GameRecord} record
 * @param {number} firstTurn What came before it is no news.
 */
function sinking({ view, near }, firstTurn) {
  const latest = view.volleys
    .slice(firstTurn)
    .filter(({ by }) => by === near)
    .pop();
  if (!latest?.sunk.length) return null;
  const ribbon = { key: view.volleys.indexOf(latest), class: "ribbon", "aria-hidden": true };
  return h("p", ribbon, `${latest.brief}!`);
}
