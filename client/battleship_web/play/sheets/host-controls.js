// The host's controls: the pause, announcements, rulings, people, host devices and a new night.

import { h } from "../../common/dom.js";
import { named } from "../../common/text.js";
import { act, actionButton, findAction } from "../actions.js";
import { finishedGames, finishedRows } from "../parts/game-rows.js";
import { sentence } from "../parts/sentence.js";
import { button, code, list, row, section } from "../parts/widgets.js";
import { actionsOf, buttonsFor, byPerson, showMenu } from "./action-menus.js";
import { askForText, showQrCode } from "./qr-and-text.js";

/**
 * @import { Action, PastGame, Table } from "protocol"
 * @import { Content } from "../../common/dom.js"
 * @import { Context } from "../context.js"
 */

/** @param {Context} context */
export function showHostControls(context) {
  showMenu(context, "Host controls", () => {
    const { lobby } = context.session;
    const announce = findAction(lobby, "announce");
    if (!announce) return list([], "This device is a host no longer.");
    return [
      buttonsFor(context, actionsOf(lobby, "pause", "resume", "feature")),
      button(announce.title, () => offerAnnouncement(context, announce)),
      button("Games and results", () => showGames(context)),
      button("People", () => showPeople(context)),
      button("Phones that can host", () => showDevices(context)),
      buttonsFor(context, actionsOf(lobby, "new_night")),
    ];
  });
}

/**
 * @param {Context} context
 * @param {Action} announce
 */
function offerAnnouncement(context, announce) {
  const question = { title: announce.title, label: "For every screen", verb: "Send" };
  askForText(context, question, (text) => act(context, announce, { text }));
}

/** @param {Context} context */
function showGames(context) {
  const finished = finishedGames(context);
  /** @type {(game: Table | PastGame, ended?: string) => Content} */
  const gameToRuleOn = (game, ended) => {
    const rulings = actionsOf(game, "award", "void");
    const open = () => showMenu(context, game.title, () => buttonsFor(context, rulings));
    const pin = actionButton(context, findAction(game, "feature"));
    const rule =
      rulings.length > 0 && button("Change", open, { "aria-label": `Change ${game.title}` });
    return row(
      game.game,
      sentence(game.title),
      ended ?? game.terms,
      h("div", { class: "menu" }, pin, rule),
    );
  };
  const draw = () => {
    const { games = [], tables = [], team_battles = [] } = context.session.lobby ?? {};
    const rows = [...team_battles, ...games, ...tables].map((game) => gameToRuleOn(game));
    return [
      section("Under way", list(rows, "No game is being played.")),
      section("Finished", finishedRows(finished, gameToRuleOn)),
    ];
  };
  showMenu(context, "Games and results", draw, [finished]);
}

/** @param {Context} context */
function showPeople(context) {
  showMenu(context, "People", () => {
    const actions = actionsOf(context.session.lobby, "release", "remove", "forget");
    if (actions.length === 0) return list([], "Nobody else has been here tonight.");
    return byPerson(actions, (person, theirs) =>
      showMenu(context, named(person), () => buttonsFor(context, theirs)),
    );
  });
}

/** @param {Context} context */
function showDevices(context) {
  showMenu(context, "Phones that can host", () => {
    const { lobby } = context.session;
    const offer = findAction(lobby, "host_link");
    return [
      offer && button(offer.title, () => showHostLink(context, offer), { class: "primary" }),
      buttonsFor(context, actionsOf(lobby, "revoke")),
    ];
  });
}

/**
 * @param {Context} context
 * @param {Action} offer
 */
async function showHostLink(context, offer) {
  const link = (await act(context, offer))?.link;
  if (!link) return;
  const address = code(`${location.origin}${location.pathname}?host=${link}`);
  const warning = "It works once, for ten minutes. Whoever opens it is a host.";
  showQrCode(context, offer.title, { host: link }, address, warning);
}
