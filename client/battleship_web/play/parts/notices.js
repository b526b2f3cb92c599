// What the player must know whichever page is up.

import { h } from "../../common/dom.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { currentRoute } from "../state/route.js";
import { theTournament } from "../words.js";
import { sentence } from "./sentence.js";
import { waitingWords } from "./waiting.js";
import { button, iconButton } from "./widgets.js";

/**
 * @import { Notice } from "protocol"
 * @import { Context } from "../context.js"
 * @import { Message } from "./strip.js"
 */

/** @type {{ [state: string]: string }} */
const OUTAGES = {
  offline: "No connection to the host's computer. Trying again…",
  stopped: "The host has stopped Battleship. Games are saved, and go on when it is back.",
};
/** News that has been in sight for this long has been read. */
const READING_MS = 12000;

/** @type {Set<string>} The ids of the news whose dismissal has been sent. */
const dismissed = new Set();
let inSight = { id: "", since: 0 };

/**
 * The most urgent first.
 * @param {Context} context
 * @returns {Message[]}
 */
export function notices(context) {
  const { connection, lobby } = context.session;
  const { state, refusal } = connection;
  if (OUTAGES[state]) {
    const words = h("p", { role: "alert" }, refusal?.message ?? outage(context));
    const draw = () => h("div", { key: state, class: "message notice trouble" }, words);
    return [{ id: state, urgency: 3, draw }];
  }
  if (state !== "online" || !lobby) return [];
  return lobby.notices
    .filter((it) => !isOnPage(context, it) && !isLobbysButton(context, it) && !dismissed.has(it.id))
    .map((it) => ({
      id: it.id,
      urgency: it.pressing ? (it.sound ? 3 : 2) : 1,
      draw: (/** @type {number} */ place) => notice(context, it, place),
    }))
    .sort((one, other) => other.urgency - one.urgency);
}

/**
 * The most urgent notice, at the foot of a page that has no strip, and the way to the rest.
 * @param {Context} context
 */
export function tray(context) {
  const [first, ...rest] = notices(context);
  const drawAll = () => notices(context).map(({ draw }, place) => draw(place));
  const showAll = () => context.show({ title: "Messages", draw: drawAll });
  return h(
    "aside",
    { class: "tray", "aria-label": "Notices" },
    first?.draw(0),
    rest.length > 0 && button(`${rest.length} more`, showAll, { class: "plain more" }),
  );
}

/**
 * The passing message, if there is one. A screen reader has been told it already.
 * @param {Context} context
 */
export function toast({ toast }) {
  if (!toast) return null;
  const words = h("p", {}, sentence(toast.text));
  return h("div", { key: toast.id, class: "toast", "aria-hidden": true }, words);
}

/** @param {Context} context */
function outage({ session: { connection, unfinishedGame: game } }) {
  const isTimed = connection.state === "offline" && game?.view.time_left && !game.view.teams;
  return isTimed
    ? "No connection. Trying again. Your clock may be running."
    : OUTAGES[connection.state];
}

/**
 * Put away the news that the player has seen: on its own page, or in sight for long enough.
 * @param {Context} context
 */
export function dismissSeenNews(context) {
  const id = notices(context)[0]?.id ?? "";
  if (id !== inSight.id || context.sheet) inSight = { id, since: performance.now() };
  const hasBeenRead = performance.now() - inSight.since > READING_MS;
  const listed = context.session.lobby?.notices ?? [];
  for (const sent of dismissed) if (!listed.some((it) => it.id === sent)) dismissed.delete(sent);
  for (const it of listed) {
    const dismiss = it.style === "news" && !dismissed.has(it.id) && findAction(it, "dismiss");
    const isRead = hasBeenRead && it.id === id && it.actions.length === 1;
    if (!dismiss || !context.isOnline || !(isRead || isOnPage(context, it))) continue;
    dismissed.add(it.id);
    act(context, dismiss);
  }
}

/**
 * Whether the lobby is up, and its biggest button does what the notice would.
 * @param {Context} context
 * @param {Notice} notice
 */
function isLobbysButton({ session }, { game, sound, pressing, actions }) {
  if (currentRoute().page !== "play") return false;
  const [offered, biggest] = [actions[0], session.lobby?.actions[0]];
  const isWayBack = pressing && !sound && game === session.latest;
  return (
    isWayBack ||
    (!pressing && JSON.stringify(offered?.command) === JSON.stringify(biggest?.command))
  );
}

/**
 * Whether the page that is up says the same, and offers the same.
 * @param {Context} context
 * @param {Notice} notice
 */
function isOnPage({ session }, { game, tournament, text, pressing }) {
  const { page, code } = currentRoute();
  if (page === "tournament") return code === tournament && !pressing;
  return (
    page === "game" && (code === game || text === session.records.get(code)?.view.waiting?.text)
  );
}

/**
 * @param {Context} context
 * @param {Notice} it
 * @param {number} place
 */
function notice(context, it, place) {
  const dismiss = findAction(it, "dismiss");
  const answers = ownActions(it, "dismiss").map((action, index) =>
    actionButton(context, action, { key: action.title, class: index === 0 && "primary" }),
  );
  const path = it.game ? `game/${it.game}` : it.tournament && `tournament/${it.tournament}`;
  const toGame = it.pressing ? "Your game" : "The game";
  const where = it.game ? toGame : theTournament(context.session.bracket(it.tournament));
  const go =
    path &&
    button(where, () => context.go(path), {
      class: it.pressing ? "way-there primary" : "way-there",
    });
  const words = waitingWords(it, context.session.lobbyAge);
  return h(
    "div",
    { key: it.id, class: path ? "message notice" : "message notice calm" },
    h("p", { role: "alert" }, it.label && `${it.label}: `, words),
    // Buttons that move are guarded afresh, or a double tap would reach the next notice's.
    h(
      "div",
      { key: place, class: "guarded" },
      answers.length > 0 ? answers : go,
      dismiss && iconButton("close", dismiss.title, () => act(context, dismiss)),
    ),
  );
}
