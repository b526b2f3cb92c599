// A player's colour and emblem, which are the same on every screen.

import { h } from "../../common/dom.js";

/** @import { Context } from "../context.js" */

/**
 * @param {Context} context
 * @param {string} name
 * @param {number | null} [number] From a standings row, whose player may not be here.
 */
export function badge({ api, session }, name, number) {
  const chosen = number ?? session.lobby?.badges[name];
  if (typeof chosen !== "number" || !api.catalogue) return null;
  const { colours, emblems } = api.catalogue;
  const look = {
    class: "badge",
    "aria-hidden": true,
    "--colour": colours[chosen % colours.length],
  };
  return h("i", look, emblems[chosen % emblems.length]);
}
