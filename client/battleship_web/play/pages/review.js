// The story of a finished game: who was winning, each move's grade, and what was there to know.

import { h, name } from "../../common/dom.js";
import { Listing } from "../../common/listing.js";
import { Replay } from "../model/replay.js";
import { heatLegend, heatMap } from "../parts/heat-map.js";
import { characterOf } from "../parts/keys.js";
import { sentence } from "../parts/sentence.js";
import { message, Strip } from "../parts/strip.js";
import { plainBoard } from "../parts/waters.js";
import { bar, button, iconButton, placeholder, section } from "../parts/widgets.js";
import { winningGraph } from "../parts/winning-graph.js";
import { percent, who, whose } from "../words.js";
import { nextStep, whyWaiting } from "./ending.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 * @import { Review } from "../model/replay.js"
 */

const GRADES = /** @type {const} */ (["best", "sound", "weak", "wasted"]);

export class ReviewPage {
  hasStrip = true;

  /**
   * @param {Context} context
   * @param {string} code
   */
  constructor(context, code) {
    this.context = context;
    this.code = code;
    this.strip = new Strip(context);
    /** @type {Replay | null} */
    this.replay = null;
    const { session } = context;
    this.watching = session.watching(code);
    // Only the names in a review can change.
    const names = () => session.records.get(code)?.view.players.map((player) => player.name);
    this.grades = new Listing(
      session,
      async (ask) => /** @type {Review} */ (await ask({ type: "review", game: code })),
      names,
    );
  }

  get listings() {
    const record = this.context.session.records.get(this.code);
    return record?.isOver && record.view.turn > 0 ? [this.watching, this.grades] : [this.watching];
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
      M: replay.move?.next_mistake,
      T: replay.review?.turning_point,
    };
    const turn = turns[characterOf(event) || event.key];
    if (typeof turn === "number") replay.goTo(turn);
    return turn !== undefined;
  }

  draw() {
    const { context, code, strip } = this;
    const { session } = context;
    const record = session.records.get(code);
    if (!record) return placeholder(context, "Review", this.watching.problem);
    if (!record.isOver) return placeholder(context, "Review", "This game is not over yet.");
    if (!record.view.turn) return placeholder(context, "Review", "No shot was fired.");
    this.replay ??= new Replay(record);
    this.replay.record = record;
    this.replay.review = this.grades.value;

    const lead = record.isMine && nextStep(context, record);
    const wait = !record.view.tournament && whyWaiting(context, record);
    return [
      bar(
        context,
        "Review",
        null,
        lead &&
          button(lead.title, lead.take, { key: lead.kind, class: "primary next-step guarded" }),
      ),
      strip.draw(message("wait", wait), sentence(`${record.view.ending} ${record.view.terms}.`)),
      this.story(this.replay),
    ];
  }

  /** @param {Replay} replay */
  story(replay) {
    const { record, review } = replay;
    const seats = record.isMine ? [record.near, record.far] : [0, 1];

    const after = record.until(replay.turn + 1);
    const hasFleets = seats.some((seat) => record.fleet(seat));
    const grids = seats.map((seat) =>
      h(
        "figure",
        {},
        plainBoard(after, seat),
        h("figcaption", {}, sentence(`${whose(record, seat)} waters`)),
      ),
    );
    return h(
      "div",
      { class: "review", "data-turn": replay.turn, "data-graded": Boolean(review) },
      h("div", { class: "study" }, heatMap(replay), heatLegend(replay)),
      h(
        "div",
        { class: "guide-to" },
        stepper(replay),
        judgement(replay),
        review ? winningGraph(replay, review, this.context.redraw) : this.wait(),
      ),
      h("div", { class: "scores" }, review && seats.map((seat) => accuracy(record, review, seat))),
      section("Moves", ordering(replay), moves(replay)),
      hasFleets &&
        h("div", { class: "fleets" }, section("Both grids after this turn", h("div", {}, grids))),
    );
  }

  wait() {
    const value = this.context.session.progress.get(this.code);
    const { problem } = this.grades;
    const content = problem
      ? [h("p", { role: "alert" }, problem), button("Try again", () => this.grades.reload())]
      : [h("p", {}, "Grading…"), h("progress", { value, "aria-label": "Progress" })];
    return h("div", { key: "wait", class: "grading" }, content);
  }
}

/** @param {Replay} replay */
function stepper(replay) {
  const { turn, move, review } = replay;
  /** @type {(label: string, to: number | null | undefined, key: string) => ReturnType<typeof h>} */
  const jump = (label, to, key) =>
    button(label, () => replay.goTo(to ?? turn), {
      disabled: typeof to !== "number",
      title: `Key: ${key}`,
    });
  return h(
    "div",
    { class: "actions stepper" },
    iconButton("back", "Previous turn", () => replay.goTo(turn - 1)),
    jump("Next mistake", move?.next_mistake, "M"),
    jump("Turning point", review?.turning_point, "T"),
    iconButton("next", "Next turn", () => replay.goTo(turn + 1)),
  );
}

/** @param {Replay} replay */
function judgement(replay) {
  const { record, review, turn, volley, move } = replay;
  const isWorst = record.isMine && turn === review?.accuracy[record.near].worst;
  const occasion = isWorst ? ": your worst" : turn === review?.turning_point && ": turning point";
  return h(
    "div",
    { class: "panel judgement", role: "status" },
    h("p", { class: "label" }, h("span", {}, `Turn ${turn + 1}`, occasion), grade(replay, turn)),
    move && h("p", { class: "lesson" }, sentence(move.note)),
    h("p", {}, sentence(volley.text)),
    h("small", {}, sentence(alternatives(replay))),
  );
}

/**
 * `Chance of a hit: A1 4%. Best: E5 30%, and 3 more as good.`
 * @param {Replay} replay
 */
function alternatives({ review, turn, volley, move }) {
  if (!review || !move) return "";
  /** @param {{ cell: string, chance: number }[]} cells */
  const chances = (cells) => cells.map((it) => `${it.cell} ${percent(it.chance)}`).join(", ");
  const chosen = `Chance of a hit: ${chances(review.shots.filter((shot) => shot.turn === turn))}.`;
  if (move.grade === "best") return chosen;
  const length = volley.cells.length - volley.filled;
  const more = move.best.length > length ? `, and ${move.best.length - length} more as good` : "";
  return `${chosen} Best: ${chances(move.best.slice(0, length))}${more}.`;
}

/**
 * @param {GameRecord} record
 * @param {Review} review
 * @param {number} seat
 */
function accuracy(record, review, seat) {
  const figures = review.accuracy[seat];
  const sentences = review.summary[seat].map((it) => h("p", {}, sentence(it)));
  const grades = GRADES.map((each) => h("li", {}, badge(each), ` ${figures[each]}`));
  /** @type {(label: string, value: string) => ReturnType<typeof h>} */
  const figure = (label, value) => h("p", {}, h("b", {}, value), h("small", {}, label));
  const luck = `${figures.luck < 0 ? "−" : "+"}${Math.abs(figures.luck).toFixed(1)}`;
  return h(
    "section",
    { class: "panel score" },
    h("h2", {}, sentence(who(record, seat)), h("small", {}, figures.verdict)),
    h(
      "div",
      { class: "figures" },
      figure("accuracy", typeof figures.skill !== "number" ? "–" : percent(figures.skill)),
      figure("hits from luck", luck),
    ),
    h("ul", {}, grades),
    h("details", {}, h("summary", {}, "In words"), sentences),
  );
}

/** @param {Replay} replay */
function ordering(replay) {
  /** @type {(label: string, isByCost: boolean) => ReturnType<typeof h>} */
  const order = (label, isByCost) =>
    button(label, () => Object.assign(replay, { isByCost }), {
      "aria-pressed": replay.isByCost === isByCost,
      disabled: isByCost && !replay.review,
    });
  return h(
    "div",
    { class: "actions ordering" },
    order("In order", false),
    order("Costliest first", true),
  );
}

/** @param {Replay} replay */
function moves(replay) {
  const { record, review, isByCost } = replay;
  /** @param {number} turn */
  const study = (turn) => {
    replay.goTo(turn);
    document.querySelector(".study")?.scrollIntoView({ block: "nearest" });
  };
  const items = replay.turns.map((turn) => {
    const volley = record.view.volleys[turn];
    const isCurrent = turn === replay.turn;
    const cost = isByCost && review?.moves[turn].cost;
    const content = [
      h("small", {}, turn + 1),
      h(
        "span",
        {},
        h("b", {}, volley.by === record.view.you ? "You" : name(record.name(volley.by))),
        sentence(` ${volley.brief}`),
      ),
      Boolean(cost) && h("span", { class: "cost" }, `−${Number(cost).toFixed(2)} hits`),
      grade(replay, turn),
    ];
    return h(
      "li",
      {},
      button(content, () => study(turn), { "aria-current": isCurrent }),
      isCurrent && h("i", { mounted: keepInView }),
    );
  });
  return h("ol", { key: isByCost, class: "panel moves" }, items);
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

/**
 * A volley that the clock chose is no mark for or against its player.
 * @param {Replay} replay
 * @param {number} turn
 */
function grade({ record, review }, turn) {
  if (record.view.volleys[turn].timed_out) return badge("clock");
  return review && badge(review.moves[turn].grade);
}

/** @param {string} word */
function badge(word) {
  return h("span", { class: "grade", "data-grade": word }, word);
}
