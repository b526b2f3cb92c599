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
  sinking: 3000,
};
/** These give way to any other at once. */
const SMALL_TALK = ["arrival", "sinking"];
const KINDS = Object.keys(PATIENCE_MS);
const CHEER_MS = 4000;
const MOST_CHEERS = 16;
const BLIP = tune([660]);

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
    } else if (message.type === "view" && lobby) {
      // The featured game's are called across its board.
      const isAside =
        message.since > 0 && !(lobby.featured && lobby.featured.game === message.game);
      for (const { by, sunk, brief } of isAside ? message.volleys : []) {
        if (sunk.length) this.add({ kind: "sinking", text: brief, name: message.players[by].name });
      }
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
   * @param {string[]} playing Whose games are still on.
   */
  refresh(isHushed, playing) {
    const now = performance.now();
    this.cheers = this.cheers.filter(({ at }) => now - at < CHEER_MS);
    const isTrue = (/** @type {Call} */ { kind, name }) =>
      kind !== "match point" || playing.includes(name || "");
    this.waiting = this.waiting.filter((it) => isTrue(it) && now - it.at < PATIENCE_MS[it.kind]);
    if (isHushed || (this.call && !isTrue(this.call))) this.call = null;
    if (isHushed) return;
    if (this.call && now - this.calledAt < (this.waiting.length ? HURRIED_CALL_MS : CALL_MS))
      return;
    this.call = this.waiting.shift() || null;
    this.calledAt = now;
    if (this.call) play(SMALL_TALK.includes(this.call.kind) ? BLIP : CUES.notice);
  }

  /**
   * @private
   * @param {Pick<Call, "kind" | "text" | "name">} news
   */
  add(news) {
    const call = { ...news, id: ++this.lastId, at: performance.now() };
    // A new leader makes the last one old news.
    const isOld = (/** @type {Call} */ { kind }) => kind === "leader" && call.kind === "leader";
    const interrupts =
      this.call && SMALL_TALK.includes(this.call.kind) && !SMALL_TALK.includes(call.kind);
    if (interrupts || (this.call && isOld(this.call))) this.call = null;
    const kept = this.waiting.filter((it) => !isOld(it));
    const rank = (/** @type {Call} */ { kind }) => KINDS.indexOf(kind);
    this.waiting = [...kept, call].sort((one, other) => rank(one) - rank(other));
  }
}
