// What the wall knows of the night, and which games it watches to learn it.

import { GameRecord } from "../common/record.js";

const RESULT_MS = 12000;

export class Night {
  constructor(send) {
    this.send = send;
    this.welcome = null;
    this.lobby = null;
    this.lobbyAt = 0;
    /** Each game's latest view, with its whole history and the time it arrived. */
    this.games = new Map();
    this.watched = new Set();
  }

  take(message) {
    if (message.type === "welcome") this.greeted(message);
    else if (message.type === "lobby") this.takeLobby(message);
    else if (message.type === "view") this.takeView(message);
  }

  /** Let go of results that have had their time, and watch whatever is not watched yet. */
  tidy() {
    for (const [code, game] of this.games) {
      if (game.phase === "over" && performance.now() - game.endedAt > RESULT_MS) {
        this.games.delete(code);
        if (this.watched.delete(code)) this.send("unwatch", { game: code });
      }
    }
    // A game that ended while the link was down has left the lobby, but still owes its result.
    const unfinished = [...this.games.values()].filter((game) => game.phase !== "over");
    for (const { game } of [...unfinished, ...(this.lobby ? this.lobby.games : [])]) {
      if (!this.watched.has(game)) {
        this.watched.add(game);
        this.send("watch", { game }, () => this.refused(game));
      }
    }
  }

  greeted(welcome) {
    if (!this.welcome || welcome.identity !== this.welcome.identity) {
      this.games.clear();
      this.lobby = null;
    }
    this.welcome = welcome;
    this.watched.clear();
    this.send("lobby", { follow: true });
  }

  takeLobby(lobby) {
    this.lobby = lobby;
    this.lobbyAt = performance.now();
    this.tidy();
  }

  takeView(view) {
    if (!this.watched.has(view.game)) return;
    const earlier = this.games.get(view.game);
    const record = GameRecord.merge(earlier && earlier.record, view);
    if (!record) return this.watched.delete(view.game);
    const endedAt = view.phase === "over" ? (earlier && earlier.endedAt) || record.heardAt : null;
    this.games.set(view.game, { ...record.view, record, endedAt });
  }

  /** A refused `watch` is tried again at the next tidying, if the game is still live. */
  refused(code) {
    this.watched.delete(code);
    this.games.delete(code);
  }
}
