// How a tournament ends: the bell, the games that it decided, then third, second and first.

import { h } from "../../common/dom.js";
import { CUES, tune } from "../../common/synth.js";
import { count } from "../../common/text.js";
import { CONFETTI } from "../parts/confetti.js";
import { emblem, lookOf, person } from "../parts/people.js";
import { atMost, fitted } from "../parts/text.js";
import { decidedByBell } from "../programme.js";

/**
 * @import { Bracket, NightAward } from "protocol"
 * @import { Part } from "../../common/synth.js"
 * @import { Step } from "../programme.js"
 * @import { Night } from "../state/night.js"
 */

/** @type {Part[]} */
const DRUM_ROLL = Array.from({ length: 44 }, (_, beat) => {
  return { noise: 1800, at: 1.3 + 0.06 * beat, lasts: 0.12, volume: 0.03 + 0.003 * beat };
});

/** @type {{ [step in Step]: Part[] }} */
export const SOUNDS = {
  bell: CUES.bell,
  decided: CUES.notice,
  third: tune([392, 523]),
  second: [...tune([440, 587]), ...DRUM_ROLL],
  first: [...CUES.hit, ...tune([523, 523, 523, 659, 784, 659, 784, 1047, 1047], 0.17)],
  podium: [],
};

/** The best place that each step shows. */
const REVEALS = { third: 3, second: 2, first: 1, podium: 1 };
const RESULTS_SHOWN = 8;
const NAMES_ON_A_STEP = 4;

/**
 * @param {Night} night
 * @param {Bracket} bracket One that is over.
 * @param {Step} step
 * @param {{ height: number }} room In rem.
 */
export function ceremony(night, bracket, step, { height }) {
  const frame = { class: "ceremony", "data-step": step, "data-tournament": bracket.tournament };
  if (step === "bell")
    return h("article", { key: step, ...frame }, h("i", {}, "🔔"), h("h2", {}, "Time!"));
  if (step === "decided") return h("article", { key: step, ...frame }, decided(night, bracket));
  if (!bracket.champion) return h("article", frame, h("h2", {}, fitted(bracket.status)));
  const isCrowned = REVEALS[step] === 1;
  // The winner of a single game would get them all.
  const hasAwards = isCrowned && bracket.entrants.length > 2;
  const places = bracket.podium.map(
    (names, index) => names.length > 0 && place(night, bracket, names, index + 1, REVEALS[step]),
  );
  return h(
    "article",
    { key: "podium", "data-champion": isCrowned && bracket.champion, ...frame },
    h("ol", { class: "podium", "--scale": Math.min(1, (height - 18) / 18) }, places),
    h("ul", { class: "awards" }, hasAwards && bracket.awards.map((it) => award(night, it))),
    step === "first" && CONFETTI,
  );
}

/**
 * @param {Night} night
 * @param {Bracket} bracket
 */
function decided(night, bracket) {
  const results = atMost(decidedByBell(night, bracket), RESULTS_SHOWN, ({ winner, text }) =>
    h("li", { class: "panel" }, emblem(lookOf(night, winner || "")), fitted(text)),
  );
  return [h("h2", {}, "Decided by the bell"), h("ul", { class: "decided" }, results)];
}

/**
 * @param {Night} night
 * @param {Bracket} bracket
 * @param {string[]} names
 * @param {number} number
 * @param {number} best The best place that has been revealed.
 */
function place(night, { table }, names, number, best) {
  const isRevealed = number >= best;
  const row = isRevealed && table.find(({ name }) => name === names[0]);
  const winner = (/** @type {string} */ name) =>
    h("li", { "data-player": name }, person(night, name));
  const title = names.length > 1 ? "Champions" : "Champion";
  return h(
    "li",
    { "data-place": number, "data-shared": names.length > 1 },
    isRevealed && h("ul", {}, atMost(names, NAMES_ON_A_STEP, winner)),
    h(
      "div",
      {},
      h("b", {}, number === 1 ? title : number === 2 ? "2nd" : "3rd"),
      row && h("p", {}, `${count(row.wins, "win")}, ${count(row.losses, "loss", "losses")}`),
      // It names a rival, who may be still to come.
      row && row.tiebreak && best === 1 && h("small", {}, row.tiebreak),
    ),
  );
}

/**
 * @param {Night} night
 * @param {NightAward} given
 */
function award(night, { kind, title, name, detail }) {
  return h(
    "li",
    { class: "panel", "data-award": kind },
    h("h3", {}, fitted(title)),
    person(night, name),
    h("p", {}, fitted(detail)),
  );
}
