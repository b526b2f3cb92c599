// The story of a finished game: who was winning, each move's grade, and what was there to know.

import { h } from "../../common/dom.js";
import { Replay } from "../model/replay.js";
import { heatLegend, heatMap } from "../parts/heat-map.js";
import { characterOf } from "../parts/keys.js";
import { plainBoard } from "../parts/waters.js";
import { bar, button, iconButton, section } from "../parts/widgets.js";
import { winningGraph } from "../parts/winning-graph.js";
import { answer, briefAnswer, named, percent, who, whose } from "../words.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 * @import { Review } from "../model/replay.js"
 */

const GRADES = /** @type {const} */ (["best", "sound", "weak", "wasted"]);

export class ReviewPage {
  /**
   * @param {Context} context
   * @param {string} code
   */
  constructor(context, code) {
    this.context = context;
    this.code = code;
    /** @type {Review | null} */
    this.review = null;
    /** @type {Replay | null} */
    this.replay = null;
    this.problem = "";
    this.load();
  }

  async load() {
    this.problem = "";
    try {
      const ok = await this.context.session.connection.ask({ type: "review", game: this.code });
      this.review = /** @type {Review} */ (ok);
    } catch (refusal) {
      this.problem = /** @type {Error} */ (refusal).message;
    }
    this.context.redraw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { replay } = this;
    if (!replay) return false;
    /** @type {{ [key: string]: number | null | undefined }} */
    const turns = {
      ArrowLeft: replay.turn - 1,
      ArrowRight: replay.turn + 1,
      Home: 0,
      End: Infinity,
      M: replay.move.next_mistake,
      T: replay.review.turning_point,
    };
    const turn = turns[characterOf(event) || event.key];
    if (typeof turn === "number") replay.goTo(turn);
    return turn !== undefined;
  }

  draw() {
    const { context, code, review } = this;
    const record = context.session.records.get(code);
    if (record?.view.turn && review) this.replay ??= new Replay(record, review);
    const names = record?.view.players.map(({ name }) => named(name)).join(" v ");
    return [
      bar(context, "Review", record ? `${names} · ${record.view.terms}` : code),
      this.replay ? this.story(this.replay) : this.wait(record),
    ];
  }

  /** @param {GameRecord | undefined} record */
  wait(record) {
    if (record?.isOver && !record.view.turn)
      return h("p", { class: "empty" }, "No shot was fired.");
    const value = this.context.session.progress.get(this.code);
    const content = this.problem
      ? [h("p", { role: "alert" }, this.problem), button("Try again", () => this.load())]
      : [h("p", {}, "Weighing every shot…"), h("progress", { value, "aria-label": "Progress" })];
    return h("div", { class: "page stack centred" }, content);
  }

  /** @param {Replay} replay */
  story(replay) {
    const { record } = replay;
    const seats = record.isMine ? [record.near, record.far] : [0, 1];

    const after = record.until(replay.turn + 1);
    const hasFleets = seats.some((seat) => record.fleet(seat));
    const grids = seats.map((seat) =>
      h(
        "figure",
        {},
        plainBoard(after, seat),
        h("figcaption", {}, `${whose(record, seat)} waters`),
      ),
    );
    return h(
      "div",
      { class: "review", "data-turn": replay.turn },
      h("div", { class: "study" }, heatMap(replay), heatLegend(replay)),
      h(
        "div",
        { class: "guide-to" },
        winningGraph(replay, this.context.redraw),
        stepper(replay),
        judgement(replay),
      ),
      h(
        "div",
        { class: "scores" },
        seats.map((seat) => accuracy(replay, seat)),
      ),
      h("div", { class: "move-list" }, section("Moves", moves(replay))),
      hasFleets &&
        h("div", { class: "fleets" }, section("Both grids after this turn", h("div", {}, grids))),
    );
  }
}

/** @param {Replay} replay */
function stepper(replay) {
  const { turn, move, review } = replay;
  /** @type {(label: string, to: number | null, key: string) => ReturnType<typeof h>} */
  const jump = (label, to, key) =>
    button(label, () => replay.goTo(to ?? turn), { disabled: to === null, title: `Key: ${key}` });
  return h(
    "div",
    { class: "actions stepper" },
    iconButton("back", "Previous turn", () => replay.goTo(turn - 1)),
    jump("Next mistake", move.next_mistake ?? null, "M"),
    jump("Turning point", review.turning_point, "T"),
    iconButton("next", "Next turn", () => replay.goTo(turn + 1)),
  );
}

/** @param {Replay} replay */
function judgement({ record, review, turn, volley, move }) {
  /** @param {{ cell: string, chance: number }[]} cells */
  const chances = (cells) => cells.map((it) => `${it.cell} ${percent(it.chance)}`).join(", ");
  const chosen = chances(review.shots.filter((shot) => shot.turn === turn));
  const best =
    move.grade === "best" ? "" : ` Best: ${chances(move.best.slice(0, volley.cells.length))}.`;
  return h(
    "div",
    { class: "panel judgement", role: "status" },
    h(
      "p",
      { class: "label" },
      `Turn ${turn + 1}`,
      turn === review.turning_point && ": turning point",
      grade(move.grade),
    ),
    h("p", {}, h("b", {}, answer(record, volley)), ` ${move.note}`),
    h("small", {}, `Chance of a hit: ${chosen}.${best}`),
  );
}

/**
 * @param {Replay} replay
 * @param {number} seat
 */
function accuracy({ record, review }, seat) {
  const figures = review.accuracy[seat];
  const sentences = review.summary[seat].map((sentence) => h("p", {}, sentence));
  /** @type {(label: string, value: string) => ReturnType<typeof h>} */
  const figure = (label, value) => h("p", {}, h("b", {}, value), h("small", {}, label));
  const luck = `${figures.luck < 0 ? "−" : "+"}${Math.abs(figures.luck).toFixed(1)}`;
  return h(
    "section",
    { class: "panel score" },
    h("h2", {}, who(record, seat), h("small", {}, figures.verdict)),
    h(
      "div",
      { class: "figures" },
      figure("accuracy", typeof figures.skill !== "number" ? "–" : percent(figures.skill)),
      figure("hits from luck", luck),
    ),
    h(
      "ul",
      {},
      GRADES.map((each) => h("li", {}, grade(each), ` ${figures[each]}`)),
    ),
    h("details", {}, h("summary", {}, "In words"), sentences),
  );
}

/** @param {Replay} replay */
function moves(replay) {
  const { record } = replay;
  const items = record.view.volleys.map((volley, turn) => {
    const isCurrent = turn === replay.turn;
    const content = [
      h("small", {}, turn + 1),
      h("span", {}, h("b", {}, who(record, volley.by)), ` ${briefAnswer(volley)}`),
      grade(replay.review.moves[turn].grade),
    ];
    return h(
      "li",
      {},
      button(content, () => replay.goTo(turn), { "aria-current": isCurrent }),
      isCurrent && h("i", { mounted: keepInView }),
    );
  });
  return h("ol", { class: "panel moves" }, items);
}

/**
 * Scroll the list, and not the page, so that the current move can be seen.
 * @param {HTMLElement} marker
 */
function keepInView(marker) {
  const item = /** @type {HTMLElement} */ (marker.parentElement);
  const list = /** @type {HTMLElement} */ (item.parentElement);
  const above = item.offsetTop - list.scrollTop;
  if (above < 0 || above + item.offsetHeight > list.clientHeight) {
    list.scrollTop = item.offsetTop - list.clientHeight / 2;
  }
}

/** @param {string} name */
function grade(name) {
  return h("span", { class: "grade", "data-grade": name }, name);
}
