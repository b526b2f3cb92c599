// How to join: a line in the header always, and the whole stage while no game is on.

import { element, fill, name } from "./dom.js";
import { rulesTitle } from "./words.js";

const NAMES_SHOWN = 24;
const TABLES_SHOWN = 3;

export function drawJoin(line, address, hasPassword) {
  const note = hasPassword && element("small", {}, " with the host's password");
  fill(line, "To play, open ", element("b", { "data-join": address }, page(address)), note);
}

export function drawWelcome(panel, address, { players, tables }) {
  const more = players.length - NAMES_SHOWN;
  const guest = (player) => element("li", { "data-present": player.name }, name(player.name));
  fill(
    panel,
    element("p", { class: "label" }, "To play, open this in a browser"),
    element("p", { class: "address", "--letters": page(address).length }, page(address)),
    element("p", { class: "quiet" }, "or run ", element("code", {}, `battleship join ${address}`)),
    element(
      "ul",
      { class: "chips" },
      players.slice(0, NAMES_SHOWN).map(guest),
      more > 0 && element("li", {}, `and ${more} more`),
    ),
    element("ul", { class: "tables" }, tables.filter((it) => !it.invited).slice(0, TABLES_SHOWN).map(table)),
  );
}

function table({ game, players, rules }) {
  const words = ` is waiting for an opponent: ${rulesTitle(rules)}, table `;
  return element("li", { "data-table": game }, name(players[0]), words, element("b", {}, game));
}

function page(address) {
  return address.includes("://") ? address : `http://${address}`;
}
