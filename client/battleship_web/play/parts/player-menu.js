// The sheets about the player: their name, their other devices, and the sound.

import { h } from "../../common/dom.js";
import { isMuted, toggleMute } from "../sound.js";
import { button, field, form, qrCode } from "./widgets.js";

/** @import { Shell } from "../shell.js" */

/**
 * The buttons that every menu ends with.
 * @param {Shell} shell
 */
export function playerMenu(shell) {
  return [
    button(`Sound and vibration: ${isMuted() ? "off" : "on"}`, toggleMute),
    button("Change my name", () => offerRename(shell)),
    button("Move to another device", () => offerLink(shell)),
  ];
}

/**
 * @param {Shell} shell
 * @param {string} [game] The table to invite them to.
 */
export function offerInvitation(shell, game) {
  const draw = () =>
    h(
      "div",
      { class: "stack centred" },
      qrCode(shell, game ? `?game=${game}` : "", "QR code that opens the game"),
      h("p", {}, "Scan this with a phone on the same network, or type in a terminal:"),
      h("code", {}, `battleship join ${shell.session.lobby?.address ?? ""}`),
      game && h("p", {}, "The table’s code is ", h("code", {}, game)),
    );
  shell.show({ title: "Invite a friend", draw, isPassing: true });
}

/** @param {Shell} shell */
function offerRename(shell) {
  /** @param {(field: string) => string} read */
  const rename = async (read) => {
    const name = (await shell.attempt({ type: "rename", name: read("name") }))?.name;
    if (!name) return;
    shell.identity.keep(name);
    shell.show(null);
  };
  const draw = () =>
    form(
      { class: "stack" },
      rename,
      field("New name", {
        name: "name",
        value: shell.session.name,
        required: true,
        autofocus: true,
      }),
      h("p", { class: "quiet" }, "Your seat and your results come with you."),
      h("button", { class: "primary" }, "Rename"),
    );
  shell.show({ title: "Change my name", draw });
}

/** @param {Shell} shell */
async function offerLink(shell) {
  const link = (await shell.attempt({ type: "link" }))?.link;
  if (!link) return;
  const draw = () =>
    h(
      "div",
      { class: "stack centred" },
      qrCode(shell, `?link=${link}`, "QR code that signs in as you"),
      h("code", { class: "link-code" }, link),
      h("p", {}, "Scan this, or type the code as a link code in a browser or a terminal."),
      h("p", { class: "quiet" }, "It works once, for ten minutes. Whoever uses it plays as you."),
    );
  shell.show({ title: "Move to another device", draw });
}
