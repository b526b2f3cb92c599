// A finished game: the verdict, both boards, and what to do next.

import { h } from "../../common/dom.js";
import { count } from "../../common/text.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { reactions } from "../parts/reactions.js";
import { sentence } from "../parts/sentence.js";
import { bestGunners, ownPoints } from "../parts/teams.js";
import { waitingWords } from "../parts/waiting.js";
import { waters } from "../parts/waters.js";
import { button, icon } from "../parts/widgets.js";
import { offerOtherRules } from "../sheets/new-game.js";
import { theTournament } from "../words.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 */

const CONFETTI = Array.from({ length: 60 }, (_, index) =>
  h("i", { "--x": (index * 37) % 100, "--delay": (index * 11) % 17, "--hue": index * 47 }),
);

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
export function endingOf(context, record) {
  const { view } = record;
  const standing = record.isMine && context.session.bracket(view.tournament)?.yours;
  const verdict = h(
    "p",
    {},
    h("b", {}, sentence(view.ending ?? "")),
    standing && h("small", { class: "standing" }, sentence(standing)),
    h("small", { role: "status" }, whyWaiting(context, record) ?? ownShooting(context, record)),
  );
  const result = [
    verdict,
    bestGunners(context, view),
    nextSteps(context, record),
    reactions(context),
  ];
  return [
    view.turn > 0 && [record.far, record.near].map((seat) => waters(context, record, seat)),
    h("div", { class: "controls panel result" }, result),
    context.moments.has(record.code) && fanfare(record),
  ];
}

/**
 * The verdict across the whole screen. Taps go through it.
 * @param {GameRecord} record
 */
function fanfare({ view, near, isMine }) {
  const isWon = view.winner === near || !isMine;
  const look = { class: `fanfare ${isWon ? "won" : "lost"}`, "aria-hidden": true };
  return h("div", look, isWon && CONFETTI, h("p", {}, isWon && icon("cup"), sentence(view.status)));
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
function ownShooting(context, record) {
  const { teams } = record.view;
  const shots = record.calledBy(record.near).size;
  if (!record.isMine || shots === 0) return null;
  if (teams) return `You called ${count(ownPoints(context, teams[record.near]), "hit")}.`;
  const hits = record.volleysBy(record.near).reduce((sum, volley) => sum + volley.hits, 0);
  return `${hits} of your ${count(shots, "shot")} hit.`;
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
  return tournament
    ? link(theTournament(context.session.bracket(tournament)), `tournament/${tournament}`)
    : null;
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
function nextSteps(context, record) {
  const { tournament, prompt, teams } = record.view;
  const rematch = !teams && findAction(record.view, "rematch");
  const lead = nextStep(context, record);
  const others = ownActions(record.view).filter(({ kind }) => kind !== lead?.kind);
  const toBracket = tournament && `tournament/${tournament}`;
  // When the big button becomes another, it is guarded afresh.
  return h(
    "div",
    { key: lead?.kind, class: "wrapping next guarded" },
    lead && button(lead.title, lead.take, { class: "primary large" }),
    prompt && h("p", { class: "prompt", role: "status" }, sentence(prompt)),
    others.map((it) => actionButton(context, it)),
    rematch &&
      button("Other rules", () => offerOtherRules(context, record, rematch), { key: "rules" }),
    toBracket &&
      toBracket !== lead?.kind &&
      button(theTournament(context.session.bracket(tournament)), () => context.go(toBracket)),
    button("Lobby", () => context.go("play"), { key: "lobby" }),
  );
}
