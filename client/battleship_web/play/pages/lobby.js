// The lobby: four tabs on a phone, and all of them at once on a wide screen.

import { h, name } from "../../common/dom.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { chat } from "../parts/chat.js";
import { offerNewGame } from "../parts/new-game.js";
import { offerInvitation, playerMenu } from "../parts/player-menu.js";
import { Standings } from "../parts/standings.js";
import { button, icon, iconButton, list, row, section } from "../parts/widgets.js";
import { currentRoute } from "../state/route.js";
import { named } from "../words.js";

/**
 * @import { Lobby, PastGame, Table } from "protocol"
 * @import { Content } from "../../common/dom.js"
 * @import { Context } from "../context.js"
 */

const PAGE_OF_GAMES = 100;
const DATE = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
const TABS = /** @type {const} */ ([
  ["play", "Play", "aim"],
  ["watch", "Watch", "eye"],
  ["chat", "Chat", "chat"],
  ["standings", "Standings", "cup"],
]);

export class LobbyPage {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.standings = new Standings(context);
    /** @type {PastGame[]} */
    this.pastGames = [];
    this.hasOlderGames = true;
  }

  draw() {
    const { context } = this;
    const { lobby, welcome } = context.session;
    const [tab] = TABS.find(([page]) => page === currentRoute().page) ?? TABS[0];
    if (tab === "chat") context.unread.delete(null);
    /** @type {(key: string, ...content: Content[]) => Content} */
    const pane = (key, ...content) =>
      h("div", { class: `pane pane-${key}`, "data-current": key === tab }, content);

    return h(
      "div",
      { class: "lobby" },
      h(
        "header",
        { class: "bar" },
        h("div", { class: "titles" }, h("h1", {}, "Battleship"), h("p", {}, welcome?.server)),
        iconButton("qr", "Invite a friend", () => offerInvitation(context)),
        button([icon("person"), name(context.session.name)], () => this.openMenu(), {
          class: "me",
        }),
      ),
      lobby &&
        h(
          "div",
          { class: "panes" },
          pane(
            "play",
            this.starters(lobby),
            this.tournaments(lobby),
            this.tables(lobby),
            this.players(lobby),
          ),
          pane("watch", this.liveGames(lobby), this.finishedGames()),
          pane("standings", this.standings.draw()),
          pane("chat", section("Chat", chat(context, null))),
        ),
      h(
        "nav",
        { class: "tabs" },
        TABS.map(([page, title, picture]) =>
          button([icon(picture), title], () => context.go(page, { replace: true }), {
            "aria-current": page === tab && "page",
            "data-unread": page === "chat" && context.unread.has(null),
          }),
        ),
      ),
    );
  }

  openMenu() {
    const { context } = this;
    const switchPlayer = () => {
      context.identity.signOut();
      location.reload();
    };
    const draw = () =>
      h("div", { class: "menu" }, playerMenu(context), button("Switch player", switchPlayer));
    context.show({ title: named(context.session.name), draw });
  }

  /** @param {Lobby} lobby */
  starters(lobby) {
    const { context } = this;
    const quick = findAction(lobby, "quick");
    const hero = { class: "primary hero" };
    const goBack = () => context.go(`game/${context.session.latest}`);
    if (!quick) return button([icon("aim"), "Back to your game"], goBack, hero);
    return h(
      "div",
      { class: "starters" },
      button([icon("aim"), "Find a game"], () => act(context, quick), hero),
      button([icon("chip"), "Play the computer"], () => offerNewGame(context, { computer: true })),
      button([icon("plus"), "New table"], () => offerNewGame(context, {})),
    );
  }

  /** @param {Lobby} lobby */
  tournaments({ tournaments, omitted }) {
    const rows = tournaments.map((bracket) =>
      row(
        bracket.tournament,
        `${bracket.title}: ${bracket.terms}`,
        bracket.status,
        button("Open", () => this.context.go(`tournament/${bracket.tournament}`)),
      ),
    );
    return rows.length > 0 && section("Tournaments", list(rows, "", omitted.tournaments));
  }

  /** @param {Lobby} lobby */
  tables({ tables, players, omitted }) {
    const { context } = this;
    const here = new Set(players.map((player) => player.name));
    const rows = tables
      .filter((table) => !table.invited && table.players[0] !== context.session.name)
      .sort((one, other) => Number(here.has(other.players[0])) - Number(here.has(one.players[0])))
      .map((table) => this.game(table, !here.has(table.players[0]) && "offline", "watch"));
    return section("Open tables", list(rows, "Nobody is waiting for a game.", omitted.tables));
  }

  /** @param {Lobby} lobby */
  players(lobby) {
    const { context } = this;
    const { players, omitted } = lobby;
    const rows = players
      .filter((player) => player.name !== context.session.name)
      .map((player) =>
        row(
          player.name,
          name(player.name),
          player.game ? "In a game" : "Free to play",
          findAction(lobby, "create") &&
            button("Challenge", () => offerNewGame(context, { invite: player.name }), {
              "aria-label": `Challenge ${player.name}`,
            }),
        ),
      );
    return section("Here now", list(rows, "You are the first one here.", omitted.players));
  }

  /** @param {Lobby} lobby */
  liveGames({ games, omitted }) {
    const rows = games.map((table) => this.game(table));
    return section("Being played", list(rows, "No game is being played.", omitted.games));
  }

  /**
   * @param {Table | PastGame} it
   * @param {string | false} [remark]
   * @param {string[]} unwanted Kinds of action.
   */
  game(it, remark, ...unwanted) {
    const buttons = ownActions(it, ...unwanted).map((action) =>
      actionButton(this.context, action, { "aria-label": `${action.title} ${it.title}` }),
    );
    return row(it.game, it.title, [it.terms, remark && `, ${remark}`], buttons);
  }

  finishedGames() {
    const rows = this.pastGames.map((it) => this.game(it, DATE.format(1000 * it.ended_at)));
    return section(
      "Finished",
      (rows.length > 0 || !this.hasOlderGames) && list(rows, "No game has finished yet."),
      this.hasOlderGames &&
        button(rows.length ? "Show older games" : "Show finished games", () => this.loadGames()),
    );
  }

  async loadGames() {
    const known = this.pastGames;
    const before = known[known.length - 1]?.game;
    const games = (await this.context.attempt({ type: "games", before }))?.games;
    if (!games) return;
    this.pastGames = [...known, ...games];
    this.hasOlderGames = games.length === PAGE_OF_GAMES;
  }
}
