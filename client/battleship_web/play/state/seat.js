// What the player is putting together in their own game, and sending it.

import { act, findAction } from "../actions.js";
import { Aim } from "../model/aim.js";
import { isLegal } from "../model/fleet.js";
import { FleetDraft } from "../model/fleet-draft.js";
import { Pencil } from "../model/pencil.js";
import { recall, remember } from "./storage.js";

/**
 * @import { Placement } from "protocol"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 * @import { Guesses } from "../model/pencil.js"
 * @typedef {{ owner?: string, fleet?: Placement[], picks?: string[], guesses?: Guesses,
 *   firedTurn?: number | null, round?: number, isUnused?: boolean }} Saved
 */

/** Long enough for a frame to cross a poor network. */
const LAST_MOMENT_SECONDS = 0.9;
const HURRY_SECONDS = 10;

export class Seat {
  /**
   * @param {GameRecord} record
   * @param {Context} context
   */
  constructor(record, context) {
    this.record = record;
    this.context = context;
    this.owner = ownerOf(record);
    const kept = recall("seat", /** @type {Saved} */ ({}));
    const saved = kept.owner === this.owner ? kept : {};
    // A fleet that was arranged for a game which never began is offered for the next.
    const spare =
      kept.isUnused && kept.fleet && isLegal(record.view.rules, kept.fleet) ? kept.fleet : null;
    this.draft = new FleetDraft(record.view.rules, saved.fleet ?? record.view.fleet ?? spare);
    this.aim = new Aim(record, (saved.round ?? this.round) === this.round ? saved.picks : []);
    this.pencil = new Pencil(saved.guesses);
    /** @type {number | null} The turn whose volley has been sent and not answered. */
    this.firedTurn = null;
    /** @type {number | null} The turn whose volley reached the server after the clock's. */
    this.lateFor = null;
    this.isSendingFleet = false;
    /** @type {GameRecord | null} The view whose clock has been beaten already. */
    this.sentInTimeFor = null;
    this.saved = "";
    if (saved.firedTurn === record.view.turn) this.fire();
  }

  /** @param {GameRecord} record */
  isFor(record) {
    return ownerOf(record) === this.owner;
  }

  /** How many volleys this seat has fired. */
  get round() {
    return this.record.volleysBy(this.record.near).length;
  }

  /** Whether the running clock is waiting for the player. */
  get isAwaited() {
    return this.canArrange || (this.record.isMyTurn && !this.isFiring);
  }

  /** The whole seconds left for the player to act, once they are few. Otherwise 0. */
  get lastSeconds() {
    const { record, context } = this;
    const left = Math.ceil(record.timeLeft(context.now) ?? 0);
    const allowed = record.isPlacing ? record.view.clock?.placement : record.view.clock?.turn;
    const isLow = left <= Math.min(HURRY_SECONDS, (allowed ?? 0) / 3);
    return isLow && this.isAwaited && context.isOnline && !record.view.paused ? left : 0;
  }

  get isReady() {
    return this.record.view.players[this.record.near].ready;
  }

  get canArrange() {
    return this.record.isPlacing && !this.isReady && !this.isSendingFleet;
  }

  get isFiring() {
    return this.record.view.turn === this.firedTurn;
  }

  get canFire() {
    return this.record.isMyTurn && this.aim.isFull && !this.isFiring;
  }

  /** @param {GameRecord} record */
  follow(record) {
    this.record = record;
    this.aim.follow(record);
    if (this.isReady && record.view.fleet) this.draft.fleet = record.view.fleet;
  }

  /** @param {{ mend?: boolean }} [options] Whether the server should move ships that lie badly. */
  async sendFleet({ mend = false } = {}) {
    const place = findAction(this.record.view, "place");
    if (!place || !this.canArrange || (this.draft.problem && !mend)) return;
    this.isSendingFleet = true;
    await act(this.context, place, { fleet: this.draft.fleet, mend });
    this.isSendingFleet = false;
  }

  /**
   * The command names its turn, so that a resend cannot fire twice.
   * @param {{ fill?: boolean }} [options] Whether the server should make up a part salvo.
   */
  async fire({ fill = false } = {}) {
    if (!findAction(this.record.view, "fire") || this.isFiring || !(fill || this.canFire)) return;
    const { turn } = this.record.view;
    this.firedTurn = turn;
    const command = {
      type: /** @type {const} */ ("fire"),
      game: this.record.code,
      turn,
      cells: this.aim.picks,
      fill,
    };
    await this.context.session.connection.ask(command).catch((refusal) => {
      // The clock has fired instead, and the server's notice warns of a forfeit: leave it in sight.
      const isLate = this.record.view.turn > turn || this.record.isOver;
      if (isLate) this.lateFor = turn;
      else this.context.notify(refusal.message);
    });
    this.context.redraw();
    if (this.firedTurn === turn) this.firedTurn = null;
  }

  /**
   * Send what has been chosen just before the server would choose at random.
   * @param {number} now
   */
  beatTheClock(now) {
    const { record } = this;
    const left = record.timeLeft(now);
    if (left === null || left > LAST_MOMENT_SECONDS || record.view.paused) return;
    if (this.sentInTimeFor === record) return;
    if (this.canArrange) {
      this.sentInTimeFor = record;
      this.sendFleet({ mend: true });
    } else if (record.isMyTurn && this.aim.picks.length > 0) {
      this.sentInTimeFor = record;
      this.fire({ fill: true });
    }
  }

  /** Store the fleet, the aim and the notes, so that a reload loses nothing. */
  save() {
    const { owner, draft, aim, pencil, firedTurn, round } = this;
    const { teams, turn, winner } = this.record.view;
    const work = {
      owner,
      fleet: draft.fleet,
      picks: aim.picks,
      guesses: pencil.guesses,
      firedTurn,
      round,
      isUnused: Boolean(teams) || (turn === 0 && winner === null),
    };
    const text = JSON.stringify(work);
    if (text !== this.saved) remember("seat", work);
    this.saved = text;
  }
}

/** @param {GameRecord} record */
function ownerOf({ code, near }) {
  return `${code}/${near}`;
}
