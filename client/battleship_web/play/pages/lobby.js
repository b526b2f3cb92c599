// The lobby: four tabs on a phone, and all of them at once on a wide screen.

import { h, name } from "../../common/dom.js";
import { minutes, untilTheBell } from "../../common/time.js";
import { findAction } from "../actions.js";
import { badge } from "../parts/badge.js";
import { chat } from "../parts/chat.js";
import { finishedGames, finishedRows, gameRow } from "../parts/game-rows.js";
import { tray } from "../parts/notices.js";
import { reactions } from "../parts/reactions.js";
import { sentence } from "../parts/sentence.js";
import { Standings } from "../parts/standings.js";
import { starters } from "../parts/starters.js";
import {
  AS_CODE,
  button,
  icon,
  iconButton,
  list,
  listIfAny,
  row,
  section,
} from "../parts/widgets.js";
import { offerNewGame, offerTeamBattle } from "../sheets/new-game.js";
import { offerNewTournament } from "../sheets/new-tournament.js";
import { hostButton, offerInvitation, showPlayerMenu } from "../sheets/player-menu.js";
import { askForText } from "../sheets/qr-and-text.js";
import { person } from "../sheets/record.js";
import { followCode } from "../state/codes.js";
import { currentRoute } from "../state/route.js";

/**
 * @import { Bracket, Lobby } from "protocol"
 * @import { Content } from "../../common/dom.js"
 * @import { Context } from "../context.js"
 */

const TABS = /** @type {const} */ ([
  ["play", "Play", "aim"],
  ["watch", "Watch", "eye"],
  ["chat", "Chat", "chat"],
  ["standings", "Standings", "cup"],
]);
const CODE_BOX = { title: "Type a code", label: "Code", verb: "Use this code", input: AS_CODE };

export class LobbyPage {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.standings = new Standings(context);
    /** @type {ReturnType<typeof finishedGames> | null} They are fetched only once asked for. */
    this.finished = null;
  }

  get listings() {
    return [this.finished, this.standings.listing].filter((listing) => listing !== null);
  }

  draw() {
    const { context } = this;
    const { lobby, welcome } = context.session;
    const [tab] = TABS.find(([page]) => page === currentRoute().page) ?? TABS[0];
    if (tab === "chat") context.unread.delete(null);
    /** @type {(key: string, ...content: Content[]) => Content} */
    const pane = (key, ...content) =>
      h("div", { class: `pane pane-${key}`, "data-current": key === tab }, content);

    const titles = [
      h("h1", {}, "Battleship"),
      h("p", { translate: "no" }, welcome?.title !== "Battleship" && welcome?.title),
    ];
    const me = [badge(context, context.session.name) ?? icon("person"), name(context.session.name)];
    const header = h(
      "header",
      { class: "bar" },
      h("div", { class: "titles" }, titles),
      iconButton("qr", "Invite a friend", () => offerInvitation(context)),
      button(me, () => showPlayerMenu(context), { class: "me" }),
    );
    const panes = lobby && [
      pane("play", this.waysToPlay(lobby)),
      pane("watch", this.liveGames(lobby), section("Finished", this.pastGames())),
      pane("standings", this.standings.draw(lobby)),
      pane("chat", section("Chat", chat(context, null))),
    ];
    const tabs = TABS.map(([page, title, picture]) =>
      button([icon(picture), title], () => context.go(page, { replace: true }), {
        "aria-current": page === tab && "page",
        "data-unread": page === "chat" && context.unread.has(null),
      }),
    );
    const body = [
      h("div", { class: "panes" }, panes),
      tray(context),
      reactions(context),
      h("nav", { class: "tabs" }, tabs),
    ];
    return h("div", { class: "lobby" }, header, body);
  }

  /** @param {Lobby} lobby */
  waysToPlay(lobby) {
    const { context } = this;
    const askForCode = () => askForText(context, CODE_BOX, (typed) => followCode(context, typed));
    const more = [
      findAction(lobby, "tournament") &&
        button("New tournament", () => offerNewTournament(context)),
      findAction(lobby, "team_battle") &&
        button("Set up a team battle", () => offerTeamBattle(context)),
      button("I have a code", askForCode),
    ];
    return [
      hostButton(context),
      starters(context, lobby),
      this.teamBattles(lobby),
      listIfAny("Tournaments", this.tournaments(lobby, false)),
      h("div", { key: "more", class: "wrapping more-ways" }, more),
      this.tables(lobby),
      this.players(lobby),
      listIfAny("Finished tournaments", this.tournaments(lobby, true), lobby.omitted.tournaments),
    ];
  }

  /** @param {Lobby} lobby */
  teamBattles({ team_battles }) {
    const rows = team_battles.map((battle) =>
      gameRow(this.context, battle, battle.status, "join_team"),
    );
    return listIfAny("Team battles", rows);
  }

  /**
   * @param {Lobby} lobby
   * @param {boolean} areOver
   */
  tournaments({ tournaments }, areOver) {
    const wanted = tournaments.filter(({ over }) => over === areOver);
    return wanted.map((bracket) => this.tournament(bracket)).reverse();
  }

  /** @param {Bracket} bracket */
  tournament(bracket) {
    const { context } = this;
    const left = bracket.started && untilTheBell(bracket, context.session.lobbyAge);
    return row(
      bracket.tournament,
      bracket.title,
      [
        h("p", {}, bracket.terms),
        sentence(bracket.status),
        left && h("span", { role: "timer" }, `, ${minutes(left)} left`),
        h("p", { class: "yours" }, bracket.yours && sentence(bracket.yours)),
      ],
      button("See", () => context.go(`tournament/${bracket.tournament}`), {
        "aria-label": `See the ${bracket.title.toLowerCase()}`,
      }),
    );
  }

  /** @param {Lobby} lobby */
  tables({ tables, players, omitted }) {
    const { context } = this;
    const here = new Set(players.map((player) => player.name));
    const rows = tables
      .filter((table) => !table.invited && table.players[0] !== context.session.name)
      .sort((one, other) => Number(here.has(other.players[0])) - Number(here.has(one.players[0])))
      .map((table) => gameRow(context, table, !here.has(table.players[0]) && "away", "watch"));
    return section(
      "Waiting for an opponent",
      list(rows, "Nobody is waiting for a game.", omitted.tables),
    );
  }

  /** @param {Lobby} lobby */
  players(lobby) {
    const { context } = this;
    const { players } = lobby;
    const rows = players
      .filter((player) => player.name !== context.session.name)
      .map((player) =>
        row(
          player.name,
          person(context, player.name),
          player.game ? "In a game" : "Available",
          findAction(lobby, "challenge") &&
            button("Challenge", () => offerNewGame(context, { invite: player.name }), {
              "aria-label": `Challenge ${player.name}`,
            }),
        ),
      );
    return section("Here now", list(rows, "You are the first one here."));
  }

  /** @param {Lobby} lobby */
  liveGames({ games, omitted }) {
    const rows = games.map((table) => gameRow(this.context, table));
    return section("Being played", list(rows, "No game is being played.", omitted.games));
  }

  pastGames() {
    const { context, finished } = this;
    if (finished) return finishedRows(finished, (game, ended) => gameRow(context, game, ended));
    const show = () => Object.assign(this, { finished: finishedGames(context) });
    return button("Show finished games", show);
  }
}
