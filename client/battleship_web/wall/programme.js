// What is on the stage. A television has room for a few things, so the rest wait their turn.

import { isLarge } from "./brackets.js";

/**
 * @import { Bracket, Lobby } from "protocol"
 * @import { GameRecord } from "../common/record.js"
 */

/**
 * @typedef {object} Scene
 * @property {"welcome" | "games" | "tournament" | "podium"} stage
 * @property {GameRecord[]} games
 * @property {Bracket} [bracket] On the stage, or in a strip below it.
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
  const started = unfinished.filter((bracket) => bracket.started);
  const won = lastWon(lobby);
  const isFresh = won && date - (won.finished_at || 0) < CHAMPION_SECONDS;
  const strips = (isFresh ? [won, ...unfinished] : unfinished).filter((each) => !isLarge(each));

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
    if (isFresh && games.some((game) => !game.isOver)) add("podium", won);
    return inTurn(scenes, turn);
  }

  if (isFresh) add("podium", won);
  for (const bracket of started) add("tournament", bracket);
  for (const bracket of unfinished) if (!bracket.started) add("welcome", bracket);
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
  const bracket = lobby.tournaments.find((each) => !each.over) || lastWon(lobby);
  const idle = bracket && bracket.champion ? "podium" : "welcome";
  return { stage: games.length ? "games" : idle, games, bracket };
}

/**
 * The tournament that was won last. The server dates them, so a reload finds the same one.
 * @param {Lobby} lobby
 * @returns {Bracket | undefined}
 */
export function lastWon(lobby) {
  const won = lobby.tournaments.filter((bracket) => bracket.champion);
  return won.sort((one, other) => (one.finished_at || 0) - (other.finished_at || 0)).pop();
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
