// What the player is putting together in their own game, and sending it.

import { findAction } from "../actions.js";
import { Aim } from "../model/aim.js";
import { FleetDraft } from "../model/fleet-draft.js";
import { Pencil } from "../model/pencil.js";
import { recall, remember } from "./storage.js";

/**
 * @import { Action, Placement } from "protocol"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Guesses } from "../model/pencil.js"
 * @typedef {{ owner?: string, fleet?: Placement[], picks?: string[], guesses?: Guesses,
 *   firedTurn?: number | null }} Saved
 */

/** Long enough for a frame to cross a poor network. */
const LAST_MOMENT_SECONDS = 0.9;

export class Seat {
  /**
   * @param {GameRecord} record
   * @param {(action: Action, choices: object) => Promise<unknown>} act
   */
  constructor(record, act) {
    this.record = record;
    this.act = act;
    this.owner = `${record.code}/${record.near}`;
    const kept = recall("seat", /** @type {Saved} */ ({}));
    const saved = kept.owner === this.owner ? kept : {};
    this.draft = new FleetDraft(record.view.rules, saved.fleet ?? record.view.fleet);
    this.aim = new Aim(record, saved.picks);
    this.pencil = new Pencil(saved.guesses);
    /** @type {number | null} The turn whose volley has been sent and not answered. */
    this.firedTurn = null;
    this.isSendingFleet = false;
    /** @type {GameRecord | null} The view whose clock has been beaten already. */
    this.sentInTimeFor = null;
    this.saved = "";
    if (saved.firedTurn === record.view.turn) this.fire();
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
    await this.act(place, { fleet: this.draft.fleet, mend });
    this.isSendingFleet = false;
  }

  /**
   * The command names its turn, so that a resend cannot fire twice.
   * @param {{ fill?: boolean }} [options] Whether the server should make up a part salvo.
   */
  async fire({ fill = false } = {}) {
    const fire = findAction(this.record.view, "fire");
    if (!fire || this.isFiring || !(fill || this.canFire)) return;
    const { turn } = this.record.view;
    this.firedTurn = turn;
    await this.act(fire, { turn, cells: this.aim.picks, fill });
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
    const { owner, draft, aim, pencil, firedTurn } = this;
    const work = {
      owner,
      fleet: draft.fleet,
      picks: aim.picks,
      guesses: pencil.guesses,
      firedTurn,
    };
    const text = JSON.stringify(work);
    if (text !== this.saved) remember("seat", work);
    this.saved = text;
  }
}
