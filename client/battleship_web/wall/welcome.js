// How to join: a QR code in the margin, and the whole stage while no game is on.

import { h as element, render as fill, name } from "../common/dom.js";
import { chips } from "./chips.js";

const TABLES_SHOWN = 3;

export function drawJoin(line, address, hasPassword, qr) {
  const note = hasPassword && element("small", {}, "with the host's password");
  const link = element("a", { href: "play", "data-join": address }, page(address));
  fill(line, qr, element("p", {}, element("b", {}, "Scan to play"), link, note));
}

export function drawWelcome(panel, address, { players, tables, omitted }, hasPassword, qr) {
  const open = tables.filter((it) => !it.invited);
  const more = Math.max(0, open.length - TABLES_SHOWN) + omitted.tables;
  fill(
    panel,
    qr,
    element(
      "div",
      { class: "directions" },
      element("h2", {}, "Scan to play"),
      element("p", { class: "address", "--letters": Math.max(24, page(address).length) }, page(address)),
      element("p", { class: "quiet" }, "or run ", element("code", {}, `battleship join ${address}`)),
      hasPassword && element("p", { class: "quiet" }, "Ask the host for the password."),
    ),
    chips(players.map((player) => player.name), omitted.players),
    element(
      "ul",
      { class: "tables" },
      open.slice(0, TABLES_SHOWN).map(table),
      more > 0 && element("li", {}, `and ${more} more`),
    ),
  );
}

function table({ game, players, terms }) {
  const words = ` is waiting for an opponent: ${terms}, table `;
  return element("li", {}, name(players[0]), words, element("b", {}, game));
}

function page(address) {
  return address.includes("://") ? address : `http://${address}`;
}
