// What the wall knows of the night, and which games it watches to learn it.

const WATCHED_GAMES = 100;
const RESULT_MS = 12000;
const CHAMPION_MS = 60000;

export class Night {
  constructor(send) {
    this.send = send;
    this.welcome = null;
    this.lobby = null;
    /** Each game's latest view, with its whole history and the time it arrived. */
    this.games = new Map();
    /** The id of each game's `watch` command on this connection. */
    this.watched = new Map();
    /** When each tournament was seen to get its champion. */
    this.crowned = new Map();
  }

  take(message) {
    if (message.type === "welcome") this.greeted(message);
    else if (message.type === "lobby") this.takeLobby(message);
    else if (message.type === "view") this.takeView(message);
    else if (message.type === "error") this.refused(message);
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
    for (const { game } of [...unfinished, ...(this.lobby?.games ?? [])]) {
      if (!this.watched.has(game) && this.watched.size < WATCHED_GAMES) {
        this.watched.set(game, this.send("watch", { game }));
      }
    }
  }

  /** A new champion, or else the unfinished tournaments, or else the last one to finish. */
  get featured() {
    const all = this.lobby?.tournaments ?? [];
    const crownedAt = (bracket) => this.crowned.get(bracket.tournament) ?? -CHAMPION_MS;
    const finished = all.filter((bracket) => bracket.champion);
    const latest = finished.sort((one, other) => crownedAt(one) - crownedAt(other)).slice(-1);
    const fresh = latest.filter((bracket) => performance.now() - crownedAt(bracket) < CHAMPION_MS);
    const current = [...fresh, ...all.filter((bracket) => !bracket.champion)];
    return current.length ? current : latest;
  }

  greeted(welcome) {
    if (welcome.identity !== this.welcome?.identity) {
      this.games.clear();
      this.lobby = null;
    }
    this.welcome = welcome;
    this.watched.clear();
    this.send("lobby", { follow: true });
  }

  takeLobby(lobby) {
    for (const before of this.lobby?.tournaments ?? []) {
      const after = lobby.tournaments.find((it) => it.tournament === before.tournament);
      if (after?.champion && !before.champion) this.crowned.set(after.tournament, performance.now());
    }
    this.lobby = lobby;
    this.tidy();
  }

  takeView(view) {
    if (!this.watched.has(view.game)) return;
    const earlier = this.games.get(view.game);
    const volleys = [...(earlier?.volleys ?? []).slice(0, view.since), ...view.volleys];
    const seenAt = performance.now();
    const endedAt = view.phase === "over" ? (earlier?.endedAt ?? seenAt) : null;
    this.games.set(view.game, { ...view, volleys, seenAt, endedAt });
  }

  /** A refused `watch` is tried again at the next tidying, if the game is still live. */
  refused(error) {
    for (const [code, id] of this.watched) {
      if (id !== error.id) continue;
      this.watched.delete(code);
      this.games.delete(code);
    }
  }
}
