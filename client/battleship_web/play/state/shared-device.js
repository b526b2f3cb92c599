// Takes people who have been forgotten off this device's list of players.

import { Connection } from "../../common/connection.js";

/**
 * @import { Lobby } from "protocol"
 * @import { Context } from "../context.js"
 */

const MOST_TOKENS = 50;

export class SharedDevice {
  /** @param {Context} context */
  constructor(context) {
    const { api, identity, session } = context;
    this.context = context;
    /** @type {number | null} The lobby's revision when the list was last checked. */
    this.checkedAt = null;
    this.isListOnShow = false;
    /** While nobody is signed in, the session has no connection to ask on. */
    this.nameless = new Connection({
      hello: async () => {
        await api.checkServer();
        return { password: identity.password || null };
      },
      onMessage: (message) => {
        if (message.type === "lobby") this.check(this.nameless, message);
        if (message.type !== "welcome") return;
        this.checkedAt = null;
        this.nameless.ask({ type: "lobby", follow: true }).catch(() => {});
      },
      onState: () => {},
    });
    session.listeners.push((news) => {
      if (news.type === "welcome") this.checkedAt = null;
      else if (news.type === "lobby") this.check(session.connection, news.after);
    });
  }

  /** @param {boolean} isListOnShow */
  followList(isListOnShow) {
    if (isListOnShow === this.isListOnShow) return;
    this.isListOnShow = isListOnShow;
    if (isListOnShow) this.nameless.open();
    else this.nameless.close();
  }

  /**
   * @private
   * @param {Connection} connection
   * @param {Lobby} lobby
   */
  async check(connection, { revision }) {
    const { identity, redraw } = this.context;
    const others = identity.players.filter(({ token }) => token !== identity.token);
    if (others.length === 0 || revision === this.checkedAt) return;
    this.checkedAt = revision;
    const tokens = others.slice(0, MOST_TOKENS).map(({ token }) => token);
    const answer = await connection.ask({ type: "check_tokens", tokens }).catch(() => null);
    if (!answer) this.checkedAt = null;
    for (const token of answer?.forgotten ?? []) identity.forget(token);
    redraw();
  }
}
