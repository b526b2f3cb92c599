// The sheets about the player: their name, their other devices, and the sound.

import { h } from "../../common/dom.js";
import { named } from "../../common/text.js";
import { actionButton, findAction } from "../actions.js";
import { AS_TYPED, button, code } from "../parts/widgets.js";
import { soundSwitchLabel, toggleMute } from "../sound.js";
import { showHostControls } from "./host-controls.js";
import { askForText, showQrCode } from "./qr-and-text.js";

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
 * The way to the host's controls, if this device is a host.
 * @param {Context} context
 */
export function hostButton(context) {
  const isHost = findAction(context.session.lobby, "host_link");
  return isHost && button("Host controls", () => showHostControls(context), { key: "host" });
}

/**
 * @param {Context} context
 * @param {string} [game] The game to invite them to.
 */
export function offerInvitation(context, game) {
  showQrCode(
    context,
    "Invite a friend",
    game ? { game } : {},
    "Scan this with a phone on the same Wi-Fi.",
    game && ["Someone who is here already can type the code ", code(game)],
    h(
      "details",
      {},
      h("summary", {}, "From a terminal"),
      code(`battleship join ${context.session.lobby?.address}`),
    ),
  );
}

/** @param {Context} context */
function offerRename(context) {
  const input = { ...AS_TYPED, value: context.session.name };
  const question = { title: "Change my name", label: "New name", verb: "Rename", input };
  askForText(context, question, async (typed) => {
    const name = (await context.attempt({ type: "rename", name: typed }))?.name;
    if (name) context.identity.keep(name);
    return name;
  });
}

/** @param {Context} context */
async function offerLink(context) {
  const link = (await context.attempt({ type: "link" }))?.link;
  if (!link) return;
  showQrCode(
    context,
    "Move to another device",
    { link },
    h("span", { class: "link-code" }, code(link)),
    "Scan this, or type this sign-in code on the other device.",
    "It works once, for ten minutes. Whoever uses it plays as you.",
  );
}
