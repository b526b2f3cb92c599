// What is on the stage. A television has room for a few things, so the rest wait their turn.

import { isLarge, isTable } from "./brackets.js";

/**
 * @import { Bracket, Lobby } from "protocol"
 * @import { GameRecord } from "../common/record.js"
 */

/**
 * @typedef {object} Scene
 * @property {"welcome" | "games" | "tournament" | "podium"} stage
 * @property {GameRecord[]} games
 * @property {Bracket} [bracket] On the stage, or with the games.
 *
 * @typedef {object} Moment
 * @property {number} turn Goes up by one whenever the scene may change.
 * @property {number} now By `performance.now()`.
 * @property {number} date The server's, in seconds since 1970.
 */

const GAMES_AT_ONCE = 4;
const GAMES_ABOVE_A_BRACKET = 2;
const IDLE_MS = 5 * 60 * 1000;
const IDLE_WITH_ONE_GONE_MS = 2 * 60 * 1000;
const BELL_SECONDS = 20;
const CHAMPION_SECONDS = 90;

/**
 * @param {Lobby} lobby
 * @param {GameRecord[]} records
 * @param {Moment} moment
 * @returns {Scene}
 */
export function sceneOnTelevision(lobby, records, { turn, now, date }) {
  const games = worthShowing(records, now);
  const unfinished = lobby.tournaments.filter((bracket) => !bracket.over);
  const started = unfinished.filter((bracket) => bracket.started && bracket.entrants.length);
  const won = lastWon(lobby);
  const ended = lastToEnd(lobby.tournaments);
  const since = ended ? date - (ended.finished_at || 0) : Infinity;
  const fresh = since < CHAMPION_SECONDS ? ended : undefined;
  // The podium does not wait for games outside the tournament.
  if (fresh && !fresh.tree && since < BELL_SECONDS) {
    return { stage: "podium", games: [], bracket: fresh };
  }
  const strips = (fresh ? [fresh, ...unfinished] : unfinished).filter((each) => !isLarge(each));

  /** @type {Scene[]} */
  const scenes = [];
  /** @type {(stage: Scene["stage"], bracket?: Bracket) => void} */
  const add = (stage, bracket) => void scenes.push({ stage, games: [], bracket });

  if (games.length) {
    const room = strips.length ? GAMES_ABOVE_A_BRACKET : GAMES_AT_ONCE;
    const pages = inPages(games, room);
    for (let index = 0; index < Math.max(pages.length, strips.length); index++) {
      scenes.push({ stage: "games", games: inTurn(pages, index), bracket: inTurn(strips, index) });
    }
    for (const bracket of started.filter(isLarge)) add("tournament", bracket);
    // The last game's result has its moment first.
    if (fresh && games.some((game) => !game.isOver)) add("podium", fresh);
    return inTurn(scenes, turn);
  }

  if (fresh) add("podium", fresh);
  if (fresh && isTable(fresh)) add("tournament", fresh);
  for (const bracket of started) add("tournament", bracket);
  for (const bracket of unfinished) if (!started.includes(bracket)) add("welcome", bracket);
  if (!scenes.length) {
    add("welcome");
    if (won) add("podium", won);
  }
  return inTurn(scenes, turn);
}

/**
 * A phone can scroll, so nothing on it takes turns.
 * @param {Lobby} lobby
 * @param {GameRecord[]} records
 * @param {Moment} moment
 * @returns {Scene}
 */
export function sceneOnPhone(lobby, records, { now }) {
  const games = worthShowing(records, now);
  const bracket = lobby.tournaments.find((each) => !each.over) || lastToEnd(lobby.tournaments);
  const idle = bracket && bracket.over ? "podium" : "welcome";
  return { stage: games.length ? "games" : idle, games, bracket };
}

/** @param {Lobby} lobby */
export function lastWon(lobby) {
  return lastToEnd(lobby.tournaments.filter((bracket) => bracket.champion));
}

/**
 * The server dates them, so a reload finds the same one.
 * @param {Bracket[]} brackets
 * @returns {Bracket | undefined}
 */
function lastToEnd(brackets) {
  const ended = brackets.filter((bracket) => bracket.over);
  return ended.sort((one, other) => (one.finished_at || 0) - (other.finished_at || 0)).pop();
}

/**
 * The margin gives every third turn to the past, or every turn while an arena's table stands in
 * for tonight's standings. Each counts its own turns, so that none of its pages is always missed.
 * @param {number} turn
 * @param {boolean} hasArena
 */
export function turnsInMargin(turn, hasArena) {
  const rounds = Math.floor(turn / 3);
  return {
    isPast: hasArena || turn % 3 === 2,
    past: hasArena ? turn : rounds,
    tonight: turn - rounds,
  };
}

/**
 * Whether its people have all gone, or nothing has happened in it for a long time.
 * @param {GameRecord} record
 * @param {number} now
 */
export function isAbandoned(record, now) {
  const people = record.view.players.filter((player) => !player.computer);
  const isDeserted = people.length > 0 && !people.some((player) => player.online);
  const patience = people.every((player) => player.online) ? IDLE_MS : IDLE_WITH_ONE_GONE_MS;
  return !record.isOver && (isDeserted || now - record.heardAt > patience);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} turn
 */
export function inTurn(items, turn) {
  return items[turn % items.length];
}

/**
 * @param {GameRecord[]} records
 * @param {number} now
 */
function worthShowing(records, now) {
  const isReplayed = (/** @type {GameRecord} */ record) =>
    records.some((other) => other.code === record.view.next);
  return records.filter((record) => !isAbandoned(record, now) && !isReplayed(record));
}

/**
 * Every page is full, so that the boards keep their size, and each has the newest result.
 * @param {GameRecord[]} games
 * @param {number} room
 */
function inPages(games, room) {
  if (games.length <= room) return [games];
  const live = games.filter((game) => !game.isOver);
  const results = games
    .filter((game) => game.isOver)
    .sort((one, other) => other.heardAt - one.heardAt)
    .slice(0, Math.max(1, room - live.length));
  const size = room - results.length;
  return Array.from({ length: size ? Math.ceil(live.length / size) : 1 }, (_, page) => {
    const chosen = Array.from({ length: size }, (_, index) => inTurn(live, page * size + index));
    return games.filter((game) => chosen.includes(game) || results.includes(game));
  });
}
