// One game as this page knows it: the newest view, with the whole history.

/** @import { View, Volley } from "protocol" */

/**
 * The cells of a volley that the clock chose.
 * @param {Volley} volley
 */
export function clocksCells({ cells, timed_out, filled }) {
  return timed_out ? cells : cells.slice(cells.length - filled);
}

export class GameRecord {
  /**
   * @param {View} view One whose `volleys` are the whole history.
   * @param {number} heardAt When it arrived, by `performance.now()`.
   */
  constructor(view, heardAt = performance.now()) {
    this.view = view;
    this.heardAt = heardAt;
    this.code = view.game;
    this.isMine = view.you !== null;
    this.isOver = view.phase === "over";
    this.isPlacing = !view.teams && (view.phase === "waiting" || view.phase === "placing");
    this.isMyTurn = view.phase === "battle" && this.isMine && view.to_move === view.you;
    /** The viewer's seat; for a spectator, the second. */
    this.near = view.you === null ? 1 : view.you;
    this.far = 1 - this.near;
  }

  /**
   * The record after this view, or null if some history is missing: `watch` the game afresh.
   * @param {GameRecord | undefined} earlier
   * @param {View} view
   */
  static merge(earlier, view) {
    const kept = earlier ? earlier.view.volleys.slice(0, view.since) : [];
    if (kept.length < view.since) return null;
    return new GameRecord({ ...view, since: 0, volleys: kept.concat(view.volleys) });
  }

  /**
   * The record as it stood before that turn.
   * @param {number} turn
   */
  until(turn) {
    const volleys = this.view.volleys.slice(0, turn);
    return new GameRecord({ ...this.view, turn, volleys }, this.heardAt);
  }

  /** @param {number} seat */
  name(seat) {
    const player = this.view.players[seat];
    return player ? player.name : "Nobody";
  }

  /**
   * That seat's fleet, if the viewer may see it.
   * @param {number} seat
   */
  fleet(seat) {
    return (seat === this.view.you && this.view.fleet) || this.view.revealed[seat];
  }

  /** @param {number} seat */
  volleysBy(seat) {
    return this.view.volleys.filter((volley) => volley.by === seat);
  }

  /**
   * That seat's latest volleys in a row: several, with Shoot again or a head start.
   * @param {number} seat
   */
  latestRun(seat) {
    const shooters = this.view.volleys.map(({ by }) => by);
    const end = shooters.lastIndexOf(seat) + 1;
    return this.view.volleys.slice(shooters.slice(0, end).lastIndexOf(1 - seat) + 1, end);
  }

  /** @param {number} seat */
  calledBy(seat) {
    return new Set(this.volleysBy(seat).flatMap((volley) => volley.cells));
  }

  /**
   * That seat's ships, in fleet order, and which of them have sunk.
   * @param {number} seat
   */
  ships(seat) {
    const sunk = this.volleysBy(1 - seat).flatMap((volley) => volley.sunk);
    return this.view.rules.ships.map((ship) => ({ ...ship, sunk: sunk.includes(ship.name) }));
  }

  /**
   * Seconds that the game's clocks have run since the view arrived.
   * @param {number} now See `Connection.now`.
   */
  age(now) {
    return this.view.paused ? 0 : Math.max(0, now - this.heardAt) / 1000;
  }

  /**
   * Seconds on the running clock, or null.
   * @param {number} now
   */
  timeLeft(now) {
    const { time_left } = this.view;
    return time_left === null ? null : Math.max(0, time_left - this.age(now));
  }
}
