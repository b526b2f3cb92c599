// A finished game: the verdict, both boards, and what to do next.

import { h } from "../../common/dom.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { sentence } from "../parts/sentence.js";
import { waitingWords } from "../parts/waiting.js";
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
  const { winner, turn, status, ending, tournament } = record.view;
  const isWon = winner !== null && (winner === record.near || !record.isMine);
  const standing = record.isMine && context.session.bracket(tournament)?.yours;
  const fanfare =
    isFresh &&
    winner !== null &&
    h(
      "div",
      { class: `fanfare ${isWon ? "won" : "lost"}`, "aria-hidden": true },
      isWon && CONFETTI,
      h("p", {}, isWon && icon("cup"), status),
    );
  const verdict = h(
    "p",
    {},
    h("b", {}, sentence(ending ?? "")),
    standing && h("small", { class: "standing" }, sentence(standing)),
    h("small", { role: "status" }, whyWaiting(context, record) ?? hitRate(record)),
  );
  return [
    turn > 0 && waters(record, record.far, [plainBoard(record, record.far), fanfare]),
    turn > 0 && waters(record, record.near),
    h("div", { class: "controls panel result" }, verdict, nextSteps(context, record)),
  ];
}

/** @param {GameRecord} record */
function hitRate(record) {
  const shots = record.calledBy(record.near).size;
  const hits = record.volleysBy(record.near).reduce((sum, volley) => sum + volley.hits, 0);
  const tally = `You hit with ${hits} of ${count(shots, "shot")}: ${percent(hits / shots)}.`;
  return record.isMine && shots > 0 && tally;
}

/**
 * What the player is waiting for, if anything.
 * @param {Context} context
 * @param {GameRecord} record
 */
export function whyWaiting(context, record) {
  const { waiting } = record.view;
  return waiting && waitingWords(waiting, record.age(context.now));
}

/**
 * The likeliest way on from a finished game, if there is one.
 * @param {Context} context
 * @param {GameRecord} record
 * @returns {{ kind: string, title: string, take: () => unknown } | null}
 */
export function nextStep(context, { view, isMine }) {
  const { tournament, next, waiting } = view;
  const isLetDown = isMine && !tournament && waiting?.why !== "answer";
  const action =
    findAction(view, "enter", "rematch") ??
    (isLetDown && !next && findAction(context.session.lobby, "quick"));
  if (action) return { ...action, take: () => act(context, action) };
  /** @type {(title: string, path: string) => ReturnType<typeof nextStep>} */
  const link = (title, path) => ({ kind: path, title, take: () => context.go(path) });
  if (next) return link("The rematch", `game/${next}`);
  return tournament ? link("The tournament", `tournament/${tournament}`) : null;
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
function nextSteps(context, record) {
  const { tournament } = record.view;
  const lead = nextStep(context, record);
  const others = ownActions(record.view).filter(({ kind }) => kind !== lead?.kind);
  const toBracket = tournament && `tournament/${tournament}`;
  // Whenever the buttons change places, they are guarded afresh.
  return h(
    "div",
    { key: [lead?.kind, ...others.map(({ kind }) => kind)].join(), class: "wrapping next guarded" },
    lead && button(lead.title, lead.take, { class: "primary large" }),
    others.map((it) => actionButton(context, it)),
    toBracket && toBracket !== lead?.kind && button("The tournament", () => context.go(toBracket)),
    button("Lobby", () => context.go("play"), { key: "lobby" }),
  );
}
