// Offering and carrying out what the server says that the player may do.

import { confirm } from "./parts/sheet.js";
import { button } from "./parts/widgets.js";

/**
 * @import { Action, Command, Ok } from "protocol"
 * @import { Attributes } from "../common/dom.js"
 * @import { Context } from "./context.js"
 */

const ORGANISERS = ["start", "add_computer", "drop", "substitute", "call_off"];
const SEATING = ["create", "quick", "join", "leave_practice"];
/** @type {{ [kind: string]: string | undefined }} These only open a page, which does the asking. */
const PAGES = { watch: "game", review: "review" };

/** @type {Set<string>} The commands that await their answer. */
const underWay = new Set();

/**
 * @param {{ actions: Action[] } | null | undefined} subject
 * @param {string[]} kinds
 */
export function findAction(subject, ...kinds) {
  return subject?.actions.find(({ kind }) => kinds.includes(kind));
}

/**
 * A player's own actions, but for those that the caller has given a place of their own.
 * @param {{ actions: Action[] }} subject
 * @param {string[]} placed
 */
export function ownActions({ actions }, ...placed) {
  return actions.filter(({ kind }) => !ORGANISERS.includes(kind) && !placed.includes(kind));
}

/**
 * @param {Context} context
 * @param {Action | undefined} action
 * @param {Attributes} [attributes]
 */
export function actionButton(context, action, attributes) {
  if (!action) return null;
  return button(action.title, () => act(context, action), { key: action.kind, ...attributes });
}

/**
 * Gives the answer, unless the action was refused, is under way already, or waits for a yes.
 * @param {Context} context
 * @param {Action} action
 * @param {object} [choices] What only the player can add to its command.
 * @returns {Promise<Ok | null | void>}
 */
export async function act(context, action, choices) {
  const { kind, title, warning, command } = action;
  if (warning)
    return confirm(context, title, warning, () =>
      act(context, { ...action, warning: null }, choices),
    );
  if (PAGES[kind]) return context.go(`${PAGES[kind]}/${command.game}`);

  const whole = /** @type {Command} */ (/** @type {object} */ ({ ...command, ...choices }));
  const key = JSON.stringify(whole);
  if (underWay.has(key)) return;
  underWay.add(key);
  const ok = await context.attempt(whole);
  underWay.delete(key);
  if (!ok) return;

  const { game } = context.session;
  if (SEATING.includes(kind)) context.go(`game/${ok.game ?? game?.code}`);
  else if (kind === "resign" && game?.view.winner === null) context.go("play", { replace: true });
  return ok;
}
