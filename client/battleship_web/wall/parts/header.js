// Across the top: what is on, one sentence about the night, and an arena's clock.

import { h } from "../../common/dom.js";
import { named } from "../../common/text.js";
import { minutes, timing } from "../../common/time.js";
import { inTurn, nextBell } from "../programme.js";
import { isSoundOn, needsTouch, toggleSound } from "../state/sound.js";
import { emblem, lookOf } from "./people.js";
import { fitted, widthOf } from "./text.js";

/**
 * @import { Lobby } from "protocol"
 * @import { Scene } from "../programme.js"
 * @import { Call } from "../state/commentary.js"
 * @import { Night } from "../state/night.js"
 */

const ICON = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]")).href;
const SENTENCE_MS = 6000;
/** A television may have nothing to click with, so it is asked only at first. */
const ASKING_MS = 60000;
/** The widest sentences, in ems, that go on one large line and on two middling ones. */
const [SHORT, MIDDLING] = [18, 42];
const NAMES_IN_A_QUEUE = 3;
/** @type {{ [phase: string]: string }} */
const TEAM_ADVICE = {
  battle: "Pick squares. The most-picked are fired!",
  over: "Another? Tap “Play again” on your phone.",
};

/**
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Scene} scene
 * @param {Call | null} call
 */
export function header(night, lobby, scene, call) {
  const bell = nextBell(night, lobby);
  const banners = lobby.notices.filter(({ style }) => style === "banner");
  const sound = { "aria-label": "Sound", "aria-pressed": isSoundOn(), onclick: toggleSound };
  return [
    h(
      "header",
      {},
      h("h1", {}, h("img", { src: ICON, alt: "" }), fitted(title(night, lobby, scene))),
      h("div", { class: "ticker", role: "status" }, sentence(night, lobby, scene, call)),
      h(
        "div",
        { class: "corner" },
        h("button", sound, isSoundOn() ? "🔊" : "🔇"),
        bell && countdown(bell),
      ),
    ),
    h(
      "div",
      { class: "banners" },
      banners.map((it) => banner(it, it === inTurn(banners))),
    ),
  ];
}

/**
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Scene} scene
 */
function title({ welcome }, { featured }, { record, bracket, stage, isWhole }) {
  if (record && record.isOver && !isWhole) return "Game over";
  if (record && featured && featured.game === record.code) return featured.title;
  if (record) return record.view.teams ? "Team battle" : "Now playing";
  if (bracket && stage !== "welcome") return bracket.title;
  return welcome ? welcome.title : "";
}

/**
 * The latest news or, between news, whatever is still worth knowing.
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Scene} scene
 * @param {Call | null} call
 */
function sentence(night, lobby, scene, call) {
  const { key, text } = call ? { ...call, key: call.id } : reminder(night, lobby, scene);
  const width = widthOf(text);
  const length = width < SHORT ? "short" : width < MIDDLING ? "middling" : "long";
  return (
    text &&
    h(
      "p",
      { key, "data-call": call && call.kind, "data-length": length },
      call && call.name && emblem(lookOf(night, call.name)),
      h("span", {}, text),
    )
  );
}

/**
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Scene} scene
 */
function reminder(night, { tournaments, notices }, { record, stage }) {
  if (stage === "ceremony") return { key: "", text: "" };
  const isTeams = record && record.view.teams;
  const states = isTeams ? [] : notices.filter(({ style }) => style === "state");
  const waiting = isTeams && record.view.waiting ? [record.view.waiting] : [];
  const timed = [...tournaments.flatMap(({ waits }) => waits), ...states, ...waiting].map((it) => {
    const time = timing({ time_left: it.time_left, deadline: it.deadline }, night.lobbyAge);
    return { key: it.text, text: `${it.text} ${time}`.trim() };
  });
  const isCounted = record && record.view.phase === "battle" && !record.view.rules.marks_cells;
  const plain = [
    isCounted && "A yellow number is how many of that salvo hit.",
    queue(tournaments.flatMap((it) => it.queue)),
    tournaments.some((it) => it.last_games && !it.over) &&
      "Last games! Most hits wins at the bell.",
    needsTouch() && performance.now() < ASKING_MS && "Click or press a key for sound.",
  ];
  const all = [...timed, ...plain.flatMap((text) => (text ? [{ key: text, text }] : []))];
  if (all.length) return inTurn(all, SENTENCE_MS);
  if (record && record.isPlacing) return { key: "", text: record.view.terms };
  return { key: "", text: (isTeams && TEAM_ADVICE[record.view.phase]) || "" };
}

/** @param {string[]} names */
function queue(names) {
  if (names.length > NAMES_IN_A_QUEUE) return `${names.length} players are waiting for a game.`;
  return names.length > 0 && `Waiting for a game: ${names.map(named).join(", ")}`;
}

/** @param {NonNullable<ReturnType<typeof nextBell>>} bell */
function countdown({ bracket: { paused, last_games }, left }) {
  const caption = paused ? "Clock stopped" : last_games ? "Last games" : "Ends in";
  return h(
    "div",
    { class: "countdown panel", role: "timer", "data-near": last_games && !paused },
    h("span", {}, caption),
    h("time", {}, left > 0 ? minutes(left) : "Time!"),
  );
}

/**
 * They take turns in one place, which is as tall as the tallest needs.
 * @param {import("protocol").Notice} notice
 * @param {boolean} isShown
 */
function banner({ id, kind, text }, isShown) {
  const data = {
    "data-banner": kind,
    "data-long": widthOf(text) > MIDDLING,
    "data-shown": isShown,
  };
  return h("p", { key: id, role: "status", dir: "auto", ...data }, text);
}
