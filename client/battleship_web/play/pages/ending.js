// A finished game: the verdict, both boards, and what to do next.

import { h } from "../../common/dom.js";
import { confirm } from "../parts/sheet.js";
import { plainBoard, waters } from "../parts/waters.js";
import { button, icon } from "../parts/widgets.js";
import { count, ending, named, percent, verdict } from "../words.js";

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
  const { winner, turn } = record.view;
  const isWon = winner !== null && (winner === record.near || !record.isMine);
  const fanfare =
    isFresh &&
    winner !== null &&
    h(
      "div",
      { class: `fanfare ${isWon ? "won" : "lost"}`, "aria-hidden": true },
      isWon && CONFETTI,
      h("p", {}, isWon && icon("cup"), verdict(record)),
    );
  return [
    turn > 0 && waters(record, record.far, [plainBoard(record, record.far), fanfare]),
    turn > 0 && waters(record, record.near),
    h(
      "div",
      { class: "controls panel result" },
      h("p", {}, h("b", {}, ending(record)), record.isMine && marksmanship(record)),
      h("div", { class: "next guarded" }, nextSteps(context, record)),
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
function nextSteps(context, record) {
  const { game, tournament, next, turn, revealed, fleet } = record.view;
  const lead = { key: "lead", class: "primary large" };
  const words = {
    question: "Show your fleet?",
    detail: "Your opponent and anyone watching will see where your ships were.",
    yes: "Show it",
  };
  const reveal = () => confirm(context, words, () => context.attempt({ type: "reveal", game }));
  return [
    tournament && button("The tournament", () => context.go(`tournament/${tournament}`), lead),
    next && button("The rematch", () => context.go(`game/${next}`), lead),
    !tournament && !next && rematchButton(context, record, lead),
    turn > 0 && button("Review", () => context.go(`review/${game}`), { key: "review" }),
    turn > 0 && fleet && !revealed[record.near] && button("Show fleet", reveal, { key: "reveal" }),
    button("Lobby", () => context.go("play"), { key: "lobby" }),
  ];
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 * @param {import("../../common/dom.js").Attributes} look
 */
function rematchButton(context, record, look) {
  const { game, rematch, winner } = record.view;
  const { latest, rematchesWanted } = context.session;
  if ((game !== latest && !rematchesWanted.includes(record)) || winner === null) return null;
  const opponent = named(record.name(record.far));
  const ask = () => context.attempt({ type: "rematch", game });
  if (rematch[record.near])
    return button(`Waiting for ${opponent}…`, ask, { ...look, disabled: true });
  return button(rematch[record.far] ? `Accept ${opponent}’s rematch` : "Rematch", ask, look);
}
