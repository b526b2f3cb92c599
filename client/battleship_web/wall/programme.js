// What has the stage. The server chooses the game; this fits it in with everything else.

import { untilTheBell } from "../common/time.js";
import { lastToEnd } from "./state/night.js";

/**
 * @import { Bracket, Lobby } from "protocol"
 * @import { GameRecord } from "../common/record.js"
 * @import { Night } from "./state/night.js"
 * @import { Playback } from "./state/playback.js"
 *
 * @typedef {"bell" | "decided" | "third" | "second" | "first" | "podium"} Step
 *
 * @typedef {object} Scene
 * @property {"welcome" | "finalists" | "muster" | "battle" | "tournament" | "ceremony"} stage
 * @property {GameRecord} [record]
 * @property {Bracket} [bracket]
 * @property {Step} [step] How far a ceremony has got.
 * @property {boolean} [isWhole] It has the sidebar's room too.
 */

const TURN_MS = 10000;
/** In seconds. */
const LAST_SHOTS = 7;
const PODIUM_ALONE = 90;
/** As many as always have room. */
const ROUNDS_IN_A_TREE = 3;

/**
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Playback} playback
 * @returns {Scene}
 */
export function chooseScene(night, lobby, playback) {
  const record = gameToShow(night, lobby, playback);
  const running = runningTournament(lobby);
  const ended = lastToEnd(lobby.tournaments);
  const since = ended ? night.date - (ended.finished_at || 0) : Infinity;
  const step = ended && stepOfCeremony(night, ended, since);
  const isPinned = lobby.featured !== null && lobby.featured.pinned;
  const isTeams = record !== undefined && record.view.teams !== null;
  const mustStay = record && record.view.phase === "battle" && (isPinned || isTeams);
  if (step && !mustStay) return { stage: "ceremony", bracket: ended, step, isWhole: true };

  if (record && isTeams) {
    return { stage: record.view.phase === "waiting" ? "muster" : "battle", record, isWhole: true };
  }
  const hasTree = running && running.tree && roundsLeft(night, running) <= ROUNDS_IN_A_TREE;
  if (record) {
    const own = lobby.tournaments.find(({ tournament }) => tournament === record.view.tournament);
    const isWhole = own !== undefined && (own.final || (own.tree && roundsLeft(night, own) <= 1));
    // There is nothing to see while ships are being hidden.
    const givesWay = record.isPlacing && hasTree && !isWhole && !isPinned;
    if (!givesWay) return { stage: "battle", record, isWhole };
  }
  if (running && (hasTree || running.table.length))
    return { stage: "tournament", bracket: running };

  const open = lobby.tournaments.find(({ started, over }) => !started && !over);
  const isPodiumsTurn = since < PODIUM_ALONE || inTurn([false, false, true]);
  if (!open && ended && ended.champion && isPodiumsTurn) {
    return { stage: "ceremony", bracket: ended, step: "podium" };
  }
  return { stage: open && open.final ? "finalists" : "welcome", bracket: open };
}

/**
 * Whether a ceremony is being held, rather than its podium shown again later.
 * @param {Scene} scene
 */
export function isCeremony({ step }) {
  return step !== undefined && step !== "podium";
}

/**
 * The featured one, unless the last one's shots are still landing or its teams still cheering.
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Playback} playback
 */
function gameToShow({ records }, { featured }, { live, isBusy }) {
  const last = live ? records.get(live.code) : undefined;
  const next = featured ? records.get(featured.game) : undefined;
  const isNextUrgent = featured && next && (featured.pinned || next.view.teams);
  const isCheering = last && last.view.teams && last.view.winner !== null && !isNextUrgent;
  const isNextOnItsWay = featured && !next;
  return isBusy || isCheering || isNextOnItsWay ? last : next;
}

/**
 * @param {Night} night
 * @param {Bracket} bracket One that is over.
 * @param {number} since Seconds.
 * @returns {Step | undefined} Nothing before it begins, or once it is over.
 */
function stepOfCeremony(night, bracket, since) {
  const hasBell = bracket.time_left !== null;
  const decided = decidedByBell(night, bracket).length;
  const [first, second, third] = [0, 1, 2].map((place) => (bracket.podium[place] || []).length);
  /** @type {[Step | undefined, number][]} */
  const steps = [
    hasBell ? ["bell", 3] : [undefined, LAST_SHOTS],
    ["decided", decided && Math.min(4 + decided, 10)],
    ["third", third && 3],
    ["second", second && 4],
    ["first", first ? 20 : 6],
  ];
  let end = 0;
  for (const [step, seconds] of steps) {
    end += seconds;
    if (since < end) return step;
  }
}

/**
 * @param {Night} night
 * @param {Bracket} bracket
 */
export function decidedByBell(night, bracket) {
  return night.pairingsOf(bracket).filter(({ outcome }) => outcome === "bell");
}

/**
 * How many of a knockout's rounds are not yet fully decided.
 * @param {Night} night
 * @param {Bracket} bracket
 */
export function roundsLeft(night, bracket) {
  const pairings = night.pairingsOf(bracket);
  if (!pairings.length) return Infinity;
  const open = pairings.find(({ outcome }) => !outcome);
  return open ? bracket.rounds.length - open.round + 1 : 0;
}

/**
 * The featured game's, or else the first that is under way.
 * @param {Lobby} lobby
 * @returns {Bracket | undefined}
 */
export function runningTournament({ tournaments, featured }) {
  const running = tournaments.filter(({ started, over }) => started && !over);
  const isFeatured = (/** @type {Bracket} */ { pairings }) =>
    pairings.some(({ game }) => featured && game === featured.game);
  return running.find(isFeatured) || running[0];
}

/**
 * Of the tournaments that run against the clock, the one that ends first, and its seconds left.
 * @param {Night} night
 * @param {Lobby} lobby
 * @returns {{ bracket: Bracket, left: number } | undefined}
 */
export function nextBell({ lobbyAge }, { tournaments }) {
  return tournaments
    .filter(({ started, over, time_left }) => started && !over && time_left !== null)
    .map((bracket) => ({ bracket, left: untilTheBell(bracket, lobbyAge) || 0 }))
    .sort((one, other) => one.left - other.left)[0];
}

/**
 * What does not fit takes turns.
 * @template Item
 * @param {Item[]} items
 * @param {number} [turnMs]
 */
export function inTurn(items, turnMs = TURN_MS) {
  return items[Math.floor(performance.now() / turnMs) % items.length];
}
