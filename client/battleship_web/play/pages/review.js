// The story of a finished game: who was winning, each move's grade, and what was there to know.

import { h } from "../../common/dom.js";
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

const GRADES = { best: "best", sound: "good", weak: "weak", wasted: "no ship could be there" };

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
      W: replay.record.isMine ? replay.review?.accuracy[replay.record.near].worst : null,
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
      summary(record, review),
      h("div", { class: "study" }, heatMap(replay), heatLegend(replay)),
      h(
        "div",
        { class: "guide-to" },
        stepper(replay),
        judgement(replay),
        review ? winningGraph(replay, review, this.context.redraw) : this.wait(),
      ),
      h("div", { class: "scores" }, review && seats.map((seat) => score(record, review, seat))),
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
  const { record, turn, move, review } = replay;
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
    record.isMine && jump("Your worst", review?.accuracy[record.near].worst, "W"),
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
 * The sentences that the review leads with: the player's own or, for a spectator, the winner's.
 * @param {GameRecord} record
 * @param {Review | null} review
 */
function summary({ view }, review) {
  const lines = review
    ? [...review.summary[view.you ?? view.winner ?? 0], ...(review.placing ? [review.placing] : [])]
    : ["Looking through the game…"];
  return h(
    "div",
    { class: "panel summary" },
    lines.map((line) => h("p", {}, sentence(line))),
  );
}

/**
 * @param {GameRecord} record
 * @param {Review} review
 * @param {number} seat
 */
function score(record, review, seat) {
  const figures = review.accuracy[seat];
  const isLed = seat === (record.view.you ?? record.view.winner ?? 0);
  const sentences = review.summary[seat].map((it) => h("p", {}, sentence(it)));
  const grades = /** @type {(keyof typeof GRADES)[]} */ (Object.keys(GRADES))
    .filter((each) => figures[each] > 0)
    .map((each) => h("li", {}, `${figures[each]} `, gradeWord(each)));
  const aim = typeof figures.skill === "number" ? `${Math.round(100 * figures.skill)}/100` : "–";
  return h(
    "section",
    { class: "panel score" },
    h("h2", {}, sentence(who(record, seat)), h("small", {}, figures.verdict)),
    h("p", { class: "aim-score" }, h("small", {}, "Aim score "), h("b", {}, aim)),
    h("ul", {}, grades),
    !isLed && h("details", {}, h("summary", {}, "In words"), sentences),
  );
}

/** @param {Replay} replay */
function ordering(replay) {
  /** @type {(label: string, order: Replay["order"]) => ReturnType<typeof h>} */
  const choice = (label, order) =>
    button(label, () => Object.assign(replay, { order }), {
      "aria-pressed": replay.order === order,
      disabled: order !== "played" && !replay.review,
    });
  const { isMine } = replay.record;
  return h(
    "div",
    { class: "actions ordering" },
    choice("In order", "played"),
    isMine && choice("Your worst first", "own worst"),
    choice(isMine ? "Everyone's" : "Worst first", "worst"),
  );
}

/** @param {Replay} replay */
function moves(replay) {
  const { record } = replay;
  /** @param {number} turn */
  const study = (turn) => {
    replay.goTo(turn);
    document.querySelector(".study")?.scrollIntoView({ block: "nearest" });
  };
  const items = replay.turns.map((turn) => {
    const volley = record.view.volleys[turn];
    const isCurrent = turn === replay.turn;
    const content = [h("small", {}, turn + 1), sentence(volley.brief), grade(replay, turn)];
    return h(
      "li",
      {},
      button(content, () => study(turn), { "aria-current": isCurrent }),
      isCurrent && h("i", { mounted: keepInView }),
    );
  });
  return h("ol", { key: replay.order, class: "panel moves" }, items);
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
  if (record.view.volleys[turn].timed_out) return h("span", { class: "grade" }, "the clock's");
  return review && gradeWord(review.moves[turn].grade);
}

/** @param {keyof typeof GRADES} code */
function gradeWord(code) {
  return h("span", { class: "grade", "data-grade": code }, GRADES[code]);
}
