// The lobby's ways into a game. The first is the biggest, for a guest who reads nothing.

import { h } from "../../common/dom.js";
import { act, actionButton, findAction } from "../actions.js";
import { offerNewGame } from "../sheets/new-game.js";
import { button, icon } from "./widgets.js";

/**
 * @import { Lobby } from "protocol"
 * @import { Context } from "../context.js"
 * @import { Icon } from "./widgets.js"
 */

/**
 * @param {Context} context
 * @param {Lobby} lobby
 */
export function starters(context, lobby) {
  const [enter, join, quick, teams, create] = [
    "enter",
    "join_team",
    "quick",
    "team_battle",
    "create",
  ].map((kind) => findAction(lobby, kind));
  const game = context.session.unfinishedGame;
  const awaited = !enter && lobby.tournaments.find(({ still_in, over }) => still_in && !over);
  /** @type {(title: string, path: string) => ReturnType<typeof h>} */
  const back = (title, path) => button(`Back to ${title}`, () => context.go(path), { key: path });
  const toGame = game && back("your game", `game/${game.code}`);
  const toTournament =
    awaited && back(`the ${awaited.title.toLowerCase()}`, `tournament/${awaited.tournament}`);
  const joining = [enter, join].map((action) => actionButton(context, action));
  // Someone who is alone in their game is better off with company.
  const isAlone = game?.view.players.length === 1;
  return h(
    "div",
    { class: "starters" },
    isAlone ? [joining, toGame] : [toGame, toTournament, joining],
    quick && tile("aim", "Find a game", () => act(context, quick)),
    teams && tile("flag", teams.title, () => act(context, teams)),
    create && tile("chip", "Play the computer", () => offerNewGame(context, { computer: true })),
    create && tile("plus", "New game", () => offerNewGame(context, {})),
  );
}

/**
 * @param {Icon} picture
 * @param {string} title
 * @param {() => unknown} onTap
 */
function tile(picture, title, onTap) {
  return button([icon(picture), title], onTap, { key: picture });
}
