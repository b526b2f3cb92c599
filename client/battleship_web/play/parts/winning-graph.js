// Who was winning, turn by turn. A tap or a drag along it goes to that turn.

import { h } from "../../common/dom.js";
import { toWin, who } from "../words.js";
import { sentence } from "./sentence.js";

/** @import { Replay, Review } from "../model/replay.js" */

/**
 * @param {Replay} replay
 * @param {Review} review
 * @param {() => void} onMove
 */
export function winningGraph(replay, review, onMove) {
  const { record } = replay;
  const top = record.view.you ?? 0;
  const chances = review.graph.map((chance) => (top === 0 ? chance : 1 - chance));
  const last = chances.length - 1;
  /** @param {number} turn */
  const point = (turn) => ({ x: (100 * turn) / last, y: 100 * (1 - chances[turn]) });
  const line = chances.map((_, turn) => `${point(turn).x} ${point(turn).y}`).join("L");
  /** @type {(turn: number, kind: string) => ReturnType<typeof h>} */
  const dot = (turn, kind) => h("i", { class: kind, "--x": point(turn).x, "--y": point(turn).y });

  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  const seek = (event) => {
    if (!event.buttons) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    replay.goTo(Math.round(((event.clientX - left) / width) * last));
    onMove();
  };
  const slider = {
    role: "slider",
    tabindex: 0,
    "aria-label": "Who was winning",
    "aria-valuemin": 1,
    "aria-valuemax": last,
    "aria-valuenow": replay.turn + 1,
  };
  /** @type {(seat: number, chance: number) => ReturnType<typeof h>} */
  const chanceOf = (seat, chance) => h("b", {}, sentence(`${who(record, seat)} ${toWin(chance)}`));
  const now = chances[replay.turn];
  return h(
    "div",
    { class: "panel graph", ...slider, onpointerdown: seek, onpointermove: seek },
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
      h("path", { class: "area", d: `M0 50L${line}L100 50z` }),
      h("path", { class: "even", d: "M0 50h100" }),
      h("path", { class: "curve", d: `M${line}` }),
      h("path", { class: "now", d: `M${point(replay.turn).x} 0v100` }),
    ),
    review.moves
      .filter((move) => move.mistake && move.by === top)
      .map((move) => dot(move.turn, "slip")),
    dot(review.turning_point, "turning"),
    chanceOf(top, now),
    chanceOf(1 - top, 1 - now),
  );
}
