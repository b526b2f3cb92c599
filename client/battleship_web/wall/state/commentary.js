// What passes over the wall and is gone: the night's news, a sentence at a time, and reactions.

import { CUES, tune } from "../../common/synth.js";
import { play } from "./sound.js";

/**
 * @import { Lobby, Message } from "protocol"
 * @typedef {{ id: number, kind: string, text: string, name: string | null, at: number }} Call
 * @typedef {{ id: number, name: string, emoji: string, at: number }} Cheer
 */

const CALL_MS = 5000;
const HURRIED_CALL_MS = 3000;
/**
 * The most pressing kind first, with how long one may wait before it is no longer worth saying.
 * @type {{ [kind: string]: number }}
 */
const PATIENCE_MS = {
  "match point": 3000,
  ruling: Infinity,
  news: 30000,
  leader: 15000,
  streak: 15000,
  arrival: 12000,
};
const KINDS = Object.keys(PATIENCE_MS);
const CHEER_MS = 4000;
const MOST_CHEERS = 16;
const ARRIVAL = tune([660], 0);

export class Commentary {
  constructor() {
    /** @type {Call | null} */
    this.call = null;
    this.calledAt = 0;
    /** @type {Call[]} */
    this.waiting = [];
    /** @type {Cheer[]} */
    this.cheers = [];
    this.lastId = 0;
  }

  /**
   * @param {Message} message
   * @param {Lobby | null} lobby The one before it. With none, no notice is new.
   */
  hear(message, lobby) {
    if (message.type === "callout") this.add(message);
    else if (message.type === "reaction") {
      const cheer = { ...message, id: ++this.lastId, at: performance.now() };
      this.cheers = [...this.cheers, cheer].slice(-MOST_CHEERS);
    } else if (message.type === "lobby" && lobby) {
      for (const { id, style, text, tournament } of message.notices) {
        const isNew = !lobby.notices.some((old) => old.id === id);
        // It would give the ceremony's ending away.
        const isEnding = message.tournaments.some((it) => it.over && it.tournament === tournament);
        if (isNew && style === "news" && !isEnding) this.add({ kind: "news", text, name: null });
      }
    }
  }

  /**
   * Move on from whatever has had its time.
   * @param {boolean} isHushed Nothing is called meanwhile.
   */
  refresh(isHushed) {
    const now = performance.now();
    this.cheers = this.cheers.filter(({ at }) => now - at < CHEER_MS);
    this.waiting = this.waiting.filter(({ kind, at }) => now - at < PATIENCE_MS[kind]);
    if (isHushed) {
      this.call = null;
      return;
    }
    if (this.call && now - this.calledAt < (this.waiting.length ? HURRIED_CALL_MS : CALL_MS))
      return;
    this.call = this.waiting.shift() || null;
    this.calledAt = now;
    if (this.call) play(this.call.kind === "arrival" ? ARRIVAL : CUES.notice);
  }

  /**
   * @private
   * @param {Pick<Call, "kind" | "text" | "name">} news
   */
  add(news) {
    const call = { ...news, id: ++this.lastId, at: performance.now() };
    if (this.call && this.call.kind === "arrival" && call.kind !== "arrival") this.call = null;
    // A new leader makes the last one old news.
    const kept = this.waiting.filter(({ kind }) => kind !== "leader" || call.kind !== "leader");
    const rank = (/** @type {Call} */ { kind }) => KINDS.indexOf(kind);
    this.waiting = [...kept, call].sort((one, other) => rank(one) - rank(other));
  }
}
