// The story of a finished game: who was winning, each move's grade, and what was there to know.

import { h } from "../../common/dom.js";
import { Replay } from "../model/replay.js";
import { heatLegend, heatMap } from "../parts/heat-map.js";
import { characterOf } from "../parts/keys.js";
import { plainBoard } from "../parts/waters.js";
import { bar, button, iconButton, section } from "../parts/widgets.js";
import { winningGraph } from "../parts/winning-graph.js";
import { answer, briefAnswer, named, percent, summary, who, whose } from "../words.js";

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
      M: replay.nextMistake,
      T: replay.turningPoint,
    };
    const turn = turns[characterOf(event) || event.key];
    if (turn !== undefined) replay.goTo(turn);
    return turn !== undefined;
  }

  draw() {
    const { context, code, review } = this;
    const record = context.session.records.get(code);
    if (record?.view.turn && review) this.replay ??= new Replay(record, review);
    const names = record?.view.players.map(({ name }) => named(name)).join(" v ");
    return [
      bar(context, "Review", record ? `${names} · ${summary(context.api, record.view)}` : code),
      record && this.replay ? this.story(record, this.replay) : this.wait(record),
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

  /**
   * @param {GameRecord} record
   * @param {Replay} replay
   */
  story(record, replay) {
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
      h("div", { class: "study" }, heatMap(record, replay), heatLegend(replay)),
      h(
        "div",
        { class: "guide-to" },
        winningGraph(record, replay, this.context.redraw),
        stepper(replay),
        judgement(record, replay),
      ),
      h(
        "div",
        { class: "scores" },
        seats.map((seat) => accuracy(record, replay, seat)),
      ),
      h("div", { class: "move-list" }, section("Moves", moves(record, replay))),
      hasFleets &&
        h("div", { class: "fleets" }, section("Both grids after this turn", h("div", {}, grids))),
    );
  }
}

/** @param {Replay} replay */
function stepper(replay) {
  const { turn, nextMistake, turningPoint } = replay;
  /** @type {(label: string, to: number | null, key: string) => ReturnType<typeof h>} */
  const jump = (label, to, key) =>
    button(label, () => replay.goTo(to), { disabled: to === null, title: `Key: ${key}` });
  return h(
    "div",
    { class: "actions stepper" },
    iconButton("back", "Previous turn", () => replay.goTo(turn - 1)),
    jump("Next mistake", nextMistake, "M"),
    jump("Turning point", turningPoint, "T"),
    iconButton("next", "Next turn", () => replay.goTo(turn + 1)),
  );
}

/**
 * @param {GameRecord} record
 * @param {Replay} replay
 */
function judgement(record, { turn, turningPoint, volley, move, shots }) {
  const chosen = shots.map((shot) => `${shot.cell} ${percent(shot.chance)}`);
  const missed = shots.filter((shot) => shot.chance < shot.best_chance);
  const better = new Set(missed.map((shot) => `${shot.best} ${percent(shot.best_chance)}`));
  const best = better.size ? ` Best: ${[...better].join(", ")}.` : "";
  return h(
    "div",
    { class: "panel judgement", role: "status" },
    h(
      "p",
      { class: "label" },
      `Turn ${turn + 1}`,
      turn === turningPoint && ": turning point",
      grade(move.grade),
    ),
    h("p", {}, h("b", {}, answer(record, volley)), ` ${move.note}`),
    h("small", {}, `Chance of a hit: ${chosen.join(", ")}.${best}`),
  );
}

/**
 * @param {GameRecord} record
 * @param {Replay} replay
 * @param {number} seat
 */
function accuracy(record, { review }, seat) {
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
      figure("accuracy", figures.skill === null ? "–" : percent(figures.skill)),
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

/**
 * @param {GameRecord} record
 * @param {Replay} replay
 */
function moves(record, replay) {
  const items = replay.volleys.map((volley, turn) => {
    const isCurrent = turn === replay.turn;
    const content = [
      h("small", {}, turn + 1),
      h("span", {}, h("b", {}, who(record, volley.by)), ` ${briefAnswer(volley)}`),
      grade(replay.moves[turn].grade),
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
