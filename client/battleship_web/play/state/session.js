// Everything the server has said about the night, kept up to date from the connection.

import { Connection } from "../../common/connection.js";
import { Listing } from "../../common/listing.js";
import { GameRecord } from "../../common/record.js";
import { ageOf } from "../../common/time.js";

/**
 * @import { Chat, ChatHistory, Command, Hello, Lobby, Message, Picks, View, Welcome } from "protocol"
 * @import { Api } from "./api.js"
 *
 * @typedef {{ type: "welcome" }
 *   | { type: "refused" }
 *   | { type: "signed out", isUnexplained: boolean }
 *   | { type: "game", before: GameRecord | undefined, after: GameRecord }
 *   | { type: "lobby", before: Lobby | null, after: Lobby }
 *   | { type: "chat", line: Chat }
 *   | { type: "chat replaced", game: string | null }} News
 */

const CHAT_KEPT = 200;

export class Session {
  /**
   * @param {Api} api
   * @param {() => void} onChange
   */
  constructor(api, onChange) {
    this.identity = api.identity;
    this.onChange = onChange;
    /** @type {((news: News) => void)[]} */
    this.listeners = [];
    /** @type {Partial<Hello>} What the player has asked of this sign-in, and of no later one. */
    this.wishes = {};
    this.connection = new Connection({
      hello: async () => {
        await api.checkServer();
        return { ...this.identity.hello(), probe: true, take_seat: false, ...this.wishes };
      },
      onState: () => {
        this.takeState();
        onChange();
      },
      onMessage: (message) => {
        this.take(message);
        onChange();
      },
    });
    /** @type {Welcome | null} */
    this.welcome = null;
    /** @type {Lobby | null} */
    this.lobby = null;
    this.lobbyHeardAt = 0;
    /** @type {Map<string, GameRecord>} */
    this.records = new Map();
    /** @type {Map<string | null, Chat[]>} Each table's lines, and the lobby's under null. */
    this.chat = new Map();
    /** @type {Map<string, number>} How much of each game's review is done, from 0 to 1. */
    this.progress = new Map();
    /** @type {Map<string, Picks>} What each team battle's members have picked. */
    this.picks = new Map();
    /** @type {string | null} The code of the player's latest game. */
    this.latest = null;
    /** @type {string | null} The code of the game on the screen. */
    this.shown = null;
  }

  get name() {
    return this.identity.name;
  }

  /** The player's latest game, finished or not. */
  get game() {
    return this.records.get(this.latest ?? "") ?? null;
  }

  get unfinishedGame() {
    return this.game?.isOver ? null : this.game;
  }

  /** Seconds to count on from the times in the lobby. */
  get lobbyAge() {
    return this.lobby ? ageOf(this.lobby, this.lobbyHeardAt, this.connection.now()) : 0;
  }

  /** @param {string | null} code */
  bracket(code) {
    return this.lobby?.tournaments.find((bracket) => bracket.tournament === code) ?? null;
  }

  /**
   * A listing that keeps views of a game coming. Those of the player's own come anyway.
   * @param {string} game
   */
  watching(game) {
    const isOwn = () => game === this.latest;
    return new Listing(this, async (ask) => isOwn() || ask({ type: "watch", game }), isOwn);
  }

  /** @param {string | null} code The game on the screen. The one before is watched no longer. */
  show(code) {
    const game = this.shown;
    if (game && game !== code && game !== this.latest) this.send({ type: "unwatch", game });
    this.shown = code;
  }

  /** @param {Partial<Hello>} wishes */
  signIn(wishes) {
    this.wishes = wishes;
    this.clear();
    this.connection.open();
  }

  /** Start again from nothing, as the next welcome may be for someone else. */
  clear() {
    Object.assign(this, { welcome: null, lobby: null, latest: null });
    this.records.clear();
    this.chat.clear();
  }

  takeState() {
    const { state, refusal } = this.connection;
    // The socket has closed with no reason given. The next hello is refused with one.
    if (state === "removed" && !refusal) this.signIn({});
    else if (refusal?.code === "forgotten") this.takeForgotten();
    else if (state === "refused") this.tell({ type: "refused" });
  }

  /** @param {Message} message */
  take(message) {
    if (message.type === "welcome") this.takeWelcome(message);
    else if (message.type === "view") this.takeView(message);
    else if (message.type === "lobby") this.takeLobby(message);
    else if (message.type === "chat") this.takeChat(message);
    else if (message.type === "chat_history") this.takeHistory(message);
    else if (message.type === "picks") this.picks.set(message.game, message);
    else if (message.type === "progress") {
      this.progress.set(message.game, message.done / message.total);
    }
  }

  /** @param {Welcome} welcome */
  takeWelcome(welcome) {
    if (!welcome.name || !welcome.token) return this.takeUnknownToken();
    Object.assign(this, { welcome, latest: welcome.game, wishes: {} });
    this.identity.keep(welcome.name, welcome.token);
    this.send({ type: "lobby", follow: true });
    this.tell({ type: "welcome" });
  }

  takeUnknownToken() {
    const { identity } = this;
    const wasKnown = identity.players.some(({ token }) => token === identity.token);
    identity.drop(identity.token);
    this.clear();
    this.connection.close();
    this.tell({ type: "signed out", isUnexplained: wasKnown });
  }

  /** The sign-in page shows the server's refusal, which says what has happened. */
  takeForgotten() {
    this.identity.forget(this.identity.token);
    this.clear();
    this.tell({ type: "signed out", isUnexplained: false });
  }

  /** @param {View} view */
  takeView(view) {
    const before = this.records.get(view.game);
    const after = GameRecord.merge(before, view);
    if (!after) return this.send({ type: "watch", game: view.game });
    this.records.set(view.game, after);
    if (after.isMine && !after.isOver) this.latest = view.game;
    // They have left a team.
    else if (!after.isMine && this.latest === view.game) this.latest = null;
    this.tell({ type: "game", before, after });
  }

  /** @param {Lobby} after */
  takeLobby(after) {
    const before = this.lobby;
    this.lobby = after;
    this.lobbyHeardAt = performance.now();
    this.tell({ type: "lobby", before, after });
  }

  /** @param {Chat} line */
  takeChat(line) {
    // An announcement comes as a notice too.
    if (line.announcement) return;
    this.chat.set(line.game, [...(this.chat.get(line.game) ?? []), line].slice(-CHAT_KEPT));
    this.tell({ type: "chat", line });
  }

  /** @param {ChatHistory} history */
  takeHistory({ game, lines }) {
    const isReplaced = this.chat.has(game);
    this.chat.set(game, lines);
    if (isReplaced) this.tell({ type: "chat replaced", game });
  }

  /**
   * Send a command whose answer does not matter.
   * @param {Command} command
   */
  send(command) {
    this.connection.ask(command).catch(() => {});
  }

  /** @param {News} news */
  tell(news) {
    for (const listener of this.listeners) listener(news);
  }
}
