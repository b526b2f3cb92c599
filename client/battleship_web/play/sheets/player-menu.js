// The sheets about the player: their name, their other devices, and the sound.

import { h } from "../../common/dom.js";
import { actionButton, findAction } from "../actions.js";
import { AS_TYPED, button, code, field, form, qrCode } from "../parts/widgets.js";
import { soundSwitchLabel, toggleMute } from "../sound.js";
import { named } from "../words.js";
import { showHostControls } from "./host-controls.js";

/** @import { Context } from "../context.js" */

/** @param {Context} context */
export function showPlayerMenu(context) {
  const draw = () =>
    h(
      "div",
      { class: "menu" },
      playerMenu(context),
      button("Switch player", () => context.switchPlayer()),
      actionButton(context, findAction(context.session.lobby, "forget_me"), { class: "risky" }),
    );
  context.show({ title: named(context.session.name), draw });
}

/**
 * The buttons that every menu ends with.
 * @param {Context} context
 */
export function playerMenu(context) {
  return [
    hostButton(context),
    button(soundSwitchLabel(), toggleMute),
    button("Change my name", () => offerRename(context)),
    button("Move to another device", () => offerLink(context)),
  ];
}

/**
 * Nothing, unless this device is a host.
 * @param {Context} context
 */
export function hostButton(context) {
  const isHost = findAction(context.session.lobby, "host_link");
  return isHost && button("Host controls", () => showHostControls(context), { key: "host" });
}

/**
 * @param {Context} context
 * @param {string} [game] The table to invite them to.
 */
export function offerInvitation(context, game) {
  const draw = () =>
    h(
      "div",
      { class: "stack centred" },
      qrCode(context, game ? `?game=${game}` : "", "QR code that opens the game"),
      h("p", {}, "Scan this with a phone on the same network, or type in a terminal:"),
      code(`battleship join ${context.session.lobby?.address}`),
      game && h("p", {}, "The table’s code is ", code(game)),
    );
  context.show({ title: "Invite a friend", draw, isPassing: true });
}

/** @param {Context} context */
function offerRename(context) {
  /** @param {(field: string) => string} read */
  const rename = async (read) => {
    const name = (await context.attempt({ type: "rename", name: read("name") }))?.name;
    if (!name) return;
    context.identity.keep(name);
    context.show(null);
  };
  const current = { name: "name", value: context.session.name, required: true, autofocus: true };
  const draw = () =>
    form(
      rename,
      field("New name", { ...AS_TYPED, ...current }),
      h("p", { class: "quiet" }, "Your seat and your results come with you."),
      h("button", { class: "primary" }, "Rename"),
    );
  context.show({ title: "Change my name", draw });
}

/** @param {Context} context */
async function offerLink(context) {
  const link = (await context.attempt({ type: "link" }))?.link;
  if (!link) return;
  const draw = () =>
    h(
      "div",
      { class: "stack centred" },
      qrCode(context, `?link=${link}`, "QR code that signs in as you"),
      h("p", { class: "link-code" }, code(link)),
      h("p", {}, "Scan this, or type the code as a link code in a browser or a terminal."),
      h("p", { class: "quiet" }, "It works once, for ten minutes. Whoever uses it plays as you."),
    );
  context.show({ title: "Move to another device", draw });
}
