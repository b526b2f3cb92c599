// A finished game: the verdict, both boards, and what to do next.

import { h } from "../../common/dom.js";
import { actionButton, ownActions } from "../actions.js";
import { plainBoard, waters } from "../parts/waters.js";
import { button, icon } from "../parts/widgets.js";
import { count, percent } from "../words.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 */

const CONFETTI = Array.from({ length: 36 }, (_, index) =>
  h("i", { "--x": (index * 37) % 100, "--delay": (index * 11) % 17, "--hue": index * 47 }),
);

/**
 * @param {Context} context
 * @param {GameRecord} record
 * @param {boolean} isFresh It ended while the player was looking.
 */
export function endingOf(context, record, isFresh) {
  const { winner, turn, status, ending, waiting } = record.view;
  const isWon = winner !== null && (winner === record.near || !record.isMine);
  const fanfare =
    isFresh &&
    winner !== null &&
    h(
      "div",
      { class: `fanfare ${isWon ? "won" : "lost"}`, "aria-hidden": true },
      isWon && CONFETTI,
      h("p", {}, isWon && icon("cup"), status),
    );
  return [
    turn > 0 && waters(record, record.far, [plainBoard(record, record.far), fanfare]),
    turn > 0 && waters(record, record.near),
    h(
      "div",
      { class: "controls panel result" },
      h(
        "p",
        {},
        h("b", {}, ending),
        record.isMine && marksmanship(record),
        waiting && h("small", { role: "status" }, waiting.text),
      ),
      h(
        "div",
        { key: record.view.actions.length, class: "next guarded" },
        nextSteps(context, record),
      ),
    ),
  ];
}

/** @param {GameRecord} record */
function marksmanship(record) {
  const shots = record.calledBy(record.near).size;
  const hits = record.volleysBy(record.near).reduce((sum, volley) => sum + volley.hits, 0);
  const tally = `You hit with ${hits} of ${count(shots, "shot")}: ${percent(hits / shots)}.`;
  return shots > 0 && h("small", {}, tally);
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
function nextSteps(context, { view }) {
  const { tournament, next } = view;
  const lead = { class: "primary large" };
  return [
    tournament && button("The tournament", () => context.go(`tournament/${tournament}`), lead),
    next && button("The rematch", () => context.go(`game/${next}`), lead),
    ownActions(view).map((it) => actionButton(context, it, it.kind === "rematch" ? lead : {})),
    button("Lobby", () => context.go("play"), { key: "lobby" }),
  ];
}
