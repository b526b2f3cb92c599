// The game on the stage, kept just behind the real one so that each shot can be seen to land.

import { GameRecord } from "../../common/record.js";
import { CUES } from "../../common/synth.js";
import { play } from "./sound.js";

/**
 * @import { Forecast, Volley } from "protocol"
 *
 * A volley in the air, or one whose smoke has not yet cleared. Times are in milliseconds.
 * @typedef {object} Gunfire
 * @property {number} turn
 * @property {Volley} volley
 * @property {number} gap From one shot to the next.
 * @property {number} flight From a shot to its landing.
 */

const FLIGHT_MS = 550;
const GAP_MS = 480;
/** A team's volleys come three seconds apart at the quickest. */
const LONGEST_SALVO_MS = 2400;
const SMOKE_MS = 3200;
/** Computers can fire faster than a shot flies, and then the older volleys are skipped. */
const MOST_BEHIND = 3;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** @type {GameRecord | null} The game as it is. */
    this.live = null;
    /** @type {GameRecord | null} The game as far as the room has seen it. */
    this.shown = null;
    /** @type {Gunfire[]} */
    this.gunfire = [];
    /** The first seat's, of winning. */
    this.chance = 0.5;
    this.isBusy = false;
    /** @type {Set<number>} */
    this.timers = new Set();
  }

  /**
   * A game that has just come on is shown as it stands, with nothing replayed.
   * @param {GameRecord | null} record
   * @param {Forecast | null} forecast
   */
  follow(record, forecast) {
    if (!record || !this.live || record.code !== this.live.code) {
      this.timers.forEach(clearTimeout);
      this.timers.clear();
      Object.assign(this, { shown: record, gunfire: [], chance: 0.5, isBusy: false });
    }
    this.live = record;
    if (!record || !this.shown || this.isBusy) return;
    const { turn } = record.view;
    const seen = this.shown.view.turn;
    if (seen < turn) return this.fire(record, turn - seen > MOST_BEHIND ? turn - 1 : seen);
    this.show(record);
    if (forecast && forecast.game === record.code) this.chance = forecast.chance;
  }

  /**
   * @private
   * @param {GameRecord} record
   * @param {number} turn
   */
  fire(record, turn) {
    const volley = record.view.volleys[turn];
    const { cells, marks, hits, sunk } = volley;
    const flight = stillness.matches ? 0 : FLIGHT_MS;
    const gap = stillness.matches ? 0 : Math.min(GAP_MS, LONGEST_SALVO_MS / cells.length);
    const end = flight + gap * (cells.length - 1);
    const gunfire = { turn, volley, gap, flight };
    this.gunfire = [...this.gunfire, gunfire];
    this.isBusy = true;
    this.showLanded(record, turn, 0);

    cells.forEach((_, index) => {
      const lands = flight + gap * index;
      if (flight) play(CUES.launch, gap * index);
      play(marks && marks[index] === "hit" ? CUES.hit : CUES.miss, lands);
      this.after(lands, () => this.showLanded(record, turn, index + 1));
    });
    if (sunk.length) play(CUES.sunk, end);
    else if (hits && !marks) play(CUES.hit, end);
    this.after(end, () => {
      this.isBusy = false;
    });
    this.after(end + SMOKE_MS, () => {
      this.gunfire = this.gunfire.filter((it) => it !== gunfire);
    });
  }

  /**
   * Show the record up to that turn and the first shots of its volley. What only a later view
   * tells, such as a winner, is left out.
   * @private
   * @param {GameRecord} record
   * @param {number} turn
   * @param {number} shots
   */
  showLanded(record, turn, shots) {
    const volley = record.view.volleys[turn];
    const isWhole = shots === volley.cells.length;
    const part = {
      ...volley,
      cells: volley.cells.slice(0, shots),
      ships: volley.ships && volley.ships.slice(0, shots),
      sunk: [],
      wrecks: [],
      brief: "",
    };
    const before = (this.shown || record).view;
    this.shown = new GameRecord({
      ...before,
      status: before.to_move === volley.by ? before.status : "",
      phase: "battle",
      turn: isWhole ? turn + 1 : turn,
      to_move: volley.by,
      time_left: null,
      volleys: [...record.view.volleys.slice(0, turn), isWhole ? volley : part],
    });
  }

  /**
   * @private
   * @param {GameRecord} record
   */
  show(record) {
    const before = this.shown ? this.shown.view.phase : record.view.phase;
    const { phase, winner } = record.view;
    if (phase !== before && phase === "battle") play(CUES.bell);
    if (phase !== before && winner !== null) play(CUES.victory, 1800);
    this.shown = record;
  }

  /**
   * @private
   * @param {number} delay
   * @param {() => void} action
   */
  after(delay, action) {
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      action();
      this.onChange();
    }, delay);
    this.timers.add(timer);
  }
}
