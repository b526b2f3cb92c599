// What the server has said about the night, and which games the wall watches to learn it.

import { Listing } from "../../common/listing.js";
import { GameRecord } from "../../common/record.js";
import { ageOf } from "../../common/time.js";
import { Line } from "./line.js";

/**
 * @import { Bracket, Forecast, Lobby, Message, Picks, View, Welcome } from "protocol"
 * @import { Ask } from "../../common/listing.js"
 */

const RESULT_MS = 12000;
const TEAM_RESULT_MS = 30000;

export class Night {
  /**
   * @param {(message: Message) => void} onMessage Gets each one before it has been taken in.
   * @param {() => void} onChange
   */
  constructor(onMessage, onChange) {
    this.onChange = onChange;
    this.line = new Line((message) => {
      onMessage(message);
      this.take(message);
    }, onChange);
    this.connection = this.line.connection;
    /** @type {Welcome | null} */
    this.welcome = null;
    /** @type {Lobby | null} */
    this.lobby = null;
    this.lobbyAt = 0;
    /** The server's date, less this machine's: a television's own clock may be years out. */
    this.skew = Number(document.body.dataset.date) - Date.now() / 1000;
    /** @type {Map<string, GameRecord>} */
    this.records = new Map();
    /** @type {Map<string, number>} When each result is to be let go. */
    this.keptUntil = new Map();
    /** @type {Set<string>} */
    this.watched = new Set();
    /** @type {Map<string, Picks>} */
    this.picks = new Map();
    /** @type {Forecast | null} */
    this.forecast = null;
    this.brackets = new Listing(this, (ask) => this.loadBrackets(ask));
    this.finished = new Listing(this, async (ask) => (await ask({ type: "games" })).games);
    this.allTime = new Listing(
      this,
      async (ask) => (await ask({ type: "standings", span: "all-time" })).standings,
    );
  }

  /** The server's, in seconds since 1970. */
  get date() {
    return Date.now() / 1000 + this.skew;
  }

  /** The players and teams of the games that are on. */
  get playing() {
    const live = Array.from(this.records.values()).filter(({ isOver }) => !isOver);
    return live.flatMap(({ view }) => view.players.map(({ name }) => name));
  }

  /** Seconds to count on from the times in the lobby. */
  get lobbyAge() {
    return this.lobby ? ageOf(this.lobby, this.lobbyAt, this.connection.now()) : 0;
  }

  /**
   * All of a tournament's pairings, once they have come. The lobby has only those under way.
   * @param {Bracket} bracket
   */
  pairingsOf({ tournament }) {
    const whole = (this.brackets.value || []).find((it) => it && it.tournament === tournament);
    return whole ? whole.pairings : [];
  }

  /** Watch every game that is on, let go of old results, and ask for lists that are out of date. */
  refresh() {
    const { lobby, records } = this;
    if (!lobby || this.connection.state !== "online") return;
    const featured = lobby.featured ? [lobby.featured] : [];
    for (const [game, until] of this.keptUntil) {
      if (performance.now() < until || featured.some((it) => it.game === game)) continue;
      this.letGo(game);
      this.connection.ask({ type: "unwatch", game }).catch(() => {});
    }
    // A game that ended while the line was down has left the lobby, but still owes its result.
    const known = Array.from(records.values(), ({ view }) => view);
    for (const { game } of [...featured, ...lobby.team_battles, ...lobby.games, ...known]) {
      if (this.watched.has(game)) continue;
      this.watched.add(game);
      this.connection.ask({ type: "watch", game }).catch(() => this.letGo(game));
    }
    this.brackets.refresh();
    this.finished.refresh();
    if (lobby.has_history) this.allTime.refresh();
  }

  /**
   * @private
   * @param {Message} message
   */
  take(message) {
    if (message.type === "welcome") this.takeWelcome(message);
    else if (message.type === "lobby") this.takeLobby(message);
    else if (message.type === "view") this.takeView(message);
    else if (message.type === "picks") this.picks.set(message.game, message);
    else if (message.type === "forecast") this.forecast = message;
    this.onChange();
  }

  /**
   * @private
   * @param {Welcome} welcome
   */
  takeWelcome(welcome) {
    if (this.welcome && welcome.identity !== this.welcome.identity) {
      for (const game of this.records.keys()) this.letGo(game);
      this.lobby = null;
    }
    this.welcome = welcome;
    this.watched.clear();
    this.connection.ask({ type: "lobby", follow: true }).catch(() => {});
  }

  /**
   * @private
   * @param {Lobby} lobby
   */
  takeLobby(lobby) {
    this.lobby = lobby;
    this.lobbyAt = performance.now();
  }

  /**
   * @private
   * @param {View} view
   */
  takeView(view) {
    if (!this.watched.has(view.game)) return;
    const record = GameRecord.merge(this.records.get(view.game), view);
    if (!record) return void this.watched.delete(view.game);
    this.records.set(view.game, record);
    if (record.isOver && !this.keptUntil.has(view.game)) {
      const isCelebrated = view.teams && view.winner !== null;
      this.keptUntil.set(view.game, record.heardAt + (isCelebrated ? TEAM_RESULT_MS : RESULT_MS));
    }
  }

  /**
   * @private
   * @param {string} game
   */
  letGo(game) {
    for (const each of [this.records, this.keptUntil, this.watched, this.picks]) each.delete(game);
  }

  /**
   * Those whose pairings can be on show: a knockout's tree, and the games that a bell decided.
   * @private
   * @param {Ask} ask
   */
  loadBrackets(ask) {
    const tournaments = this.lobby ? this.lobby.tournaments : [];
    const wanted = tournaments.filter((it) => (it.over ? it === lastToEnd(tournaments) : it.tree));
    return Promise.all(
      wanted.map(async ({ tournament }) => (await ask({ type: "bracket", tournament })).bracket),
    );
  }
}

/**
 * The server dates them, so a reload finds the same one.
 * @param {Bracket[]} brackets
 * @returns {Bracket | undefined}
 */
export function lastToEnd(brackets) {
  const ended = brackets.filter((bracket) => bracket.over);
  return ended.sort((one, other) => (one.finished_at || 0) - (other.finished_at || 0)).pop();
}
