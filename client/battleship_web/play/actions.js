// Offering and carrying out what the server says that the player may do.

import { h } from "../common/dom.js";
import { confirm } from "./parts/sheet.js";
import { currentRoute } from "./state/route.js";

/**
 * @import { Action, Command, Ok } from "protocol"
 * @import { Attributes } from "../common/dom.js"
 * @import { Context } from "./context.js"
 */

const DOUBLE_TAP = { ms: 400, pixels: 30 };
/** @type {{ [kind: string]: string | undefined }} These only open a page, which does the asking. */
const PAGES = { watch: "game", review: "review" };

/** @type {Set<string>} The commands that await their answer. */
const underWay = new Set();
/** @type {MouseEvent | null} */
let lastTap = null;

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
  return actions.filter(({ kind, official }) => !official && !placed.includes(kind));
}

/**
 * @param {Context} context
 * @param {Action | undefined} action
 * @param {Attributes} [attributes]
 */
export function actionButton(context, action, attributes) {
  if (!action) return null;
  /** @param {MouseEvent} tap */
  const onclick = (tap) => isSecondTap(tap) || act(context, action);
  return h("button", { type: "button", key: action.kind, onclick, ...attributes }, action.title);
}

/**
 * Whether this is the second half of a double tap, which may have found another button by now.
 * @param {MouseEvent} tap
 */
function isSecondTap(tap) {
  const isSecond =
    lastTap !== null &&
    tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < DOUBLE_TAP.pixels;
  if (!isSecond) lastTap = tap;
  return isSecond;
}

/**
 * Carry out an action. Gives the server's answer, unless the action was refused, is under way
 * already, or waits for a yes.
 * @param {Context} context
 * @param {Action} action
 * @param {object} [choices] What only the player can add to its command.
 * @returns {Promise<Ok | undefined>}
 */
export async function act(context, action, choices) {
  const { kind, warning, command, alternative } = action;
  /** @param {Action} agreed */
  const carryOut = (agreed) => act(context, { ...agreed, warning: null }, choices);
  if (warning) confirm(context, alternative ? [action, alternative] : [action], carryOut);
  else if (PAGES[kind]) context.go(`${PAGES[kind]}/${command.game}`);
  else return send(context, action, choices);
}

/** @type {typeof act} */
async function send(context, { kind, command, done }, choices) {
  const whole = /** @type {Command} */ (/** @type {object} */ ({ ...command, ...choices }));
  const key = JSON.stringify(whole);
  if (underWay.has(key)) return;
  underWay.add(key);
  const ok = await context.attempt(whole);
  underWay.delete(key);
  if (!ok) return;

  const { game, unfinishedGame } = context.session;
  const isPlaying = unfinishedGame?.code === currentRoute().code;
  const hasLeft = kind === "leave" || (kind === "resign" && game?.view.winner === null);
  if (kind === "enter" && !isPlaying) context.go(`tournament/${command.tournament}`);
  else if (command.type === "tournament") context.go(`tournament/${ok.tournament}`);
  else if (kind === "join_team") context.show(null);
  else if (hasLeft) context.go("play", { replace: true });
  if (done) context.notify(done);
  return ok;
}
