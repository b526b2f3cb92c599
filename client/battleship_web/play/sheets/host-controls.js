// The host's controls: the pause, announcements, rulings, people, host devices and a new night.

import { h } from "../../common/dom.js";
import { act, findAction } from "../actions.js";
import { finishedGames, finishedRows } from "../parts/game-rows.js";
import { verbatim } from "../parts/verbatim.js";
import { button, code, field, form, list, qrCode, row, section } from "../parts/widgets.js";
import { named } from "../words.js";
import { actionsOf, buttonsFor, byPerson, showMenu } from "./offers.js";

/**
 * @import { Action, PastGame, Table } from "protocol"
 * @import { Context } from "../context.js"
 */

/** @param {Context} context */
export function showHostControls(context) {
  showMenu(context, "Host controls", () => {
    const { lobby } = context.session;
    const announce = findAction(lobby, "announce");
    if (!announce) return list([], "This device is a host no longer.");
    return [
      buttonsFor(context, actionsOf(lobby, "pause", "resume")),
      button(announce.title, () => offerAnnouncement(context, announce)),
      button("Rule on a game", () => showGames(context)),
      button("People", () => showPeople(context)),
      button("Host devices", () => showDevices(context)),
      buttonsFor(context, actionsOf(lobby, "new_night")),
    ];
  });
}

/**
 * @param {Context} context
 * @param {Action} announce
 */
function offerAnnouncement(context, announce) {
  /** @param {(field: string) => string} read */
  const send = async (read) => {
    if (await act(context, announce, { text: read("text") })) context.show(null);
  };
  const text = { name: "text", required: true, autofocus: true, enterkeyhint: "send" };
  const submit = h("button", { class: "primary" }, "Send");
  const draw = () => form(send, field("For every screen", text), submit);
  context.show({ title: announce.title, draw });
}

/** @param {Context} context */
function showGames(context) {
  const finished = finishedGames(context);
  /** @type {(game: Table | PastGame, ended?: string) => ReturnType<typeof h>} */
  const gameToRuleOn = (game, ended) => {
    const rulings = actionsOf(game, "void", "award");
    const open = () => showMenu(context, game.title, () => buttonsFor(context, rulings));
    const rule =
      rulings.length > 0 && button("Rule", open, { "aria-label": `Rule on ${game.title}` });
    return row(game.game, verbatim(game.title, game.players), ended ?? game.terms, rule);
  };
  const draw = () => {
    const { games = [], tables = [] } = context.session.lobby ?? {};
    const rows = [...games, ...tables].map((game) => gameToRuleOn(game));
    return [
      section("Under way", list(rows, "No game is being played.")),
      section("Finished", finishedRows(finished, gameToRuleOn)),
    ];
  };
  showMenu(context, "Rule on a game", draw, [finished]);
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
  showMenu(context, "Host devices", () => {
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
  const query = `?host=${link}`;
  const draw = () =>
    h(
      "div",
      { class: "stack centred" },
      qrCode(context, query, "QR code that makes a phone a host"),
      code(location.origin + location.pathname + query),
      h("p", { class: "quiet" }, "It works once, for ten minutes. Whoever opens it is a host."),
    );
  context.show({ title: offer.title, draw });
}
