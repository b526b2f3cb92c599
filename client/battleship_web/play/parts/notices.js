// What the player must know whichever page is up.

import { h } from "../../common/dom.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { currentRoute } from "../state/route.js";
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
  offline: "You are offline. Reconnecting…",
  stopped: "The host has stopped the server. Games are saved, and go on when it is back.",
};

/** @type {WeakSet<Notice>} Those whose dismissal has been sent. */
const seen = new WeakSet();

/**
 * @param {Context} context
 * @returns {Message[]}
 */
export function notices(context) {
  const { connection, lobby } = context.session;
  const { state, refusal } = connection;
  if (OUTAGES[state]) {
    const words = h("p", { role: "alert" }, refusal?.message ?? outage(context));
    const draw = () => h("div", { key: state, class: "message notice trouble" }, words);
    return [{ id: state, isUrgent: true, draw }];
  }
  if (state !== "online" || !lobby) return [];
  return lobby.notices
    .filter((it) => !isOnPage(context, it) && !seen.has(it))
    .map((it) => ({
      id: it.id,
      isUrgent: it.pressing,
      draw: (place) => notice(context, it, place),
    }));
}

/**
 * The notices at the foot of a page that has no strip.
 * @param {Context} context
 */
export function tray(context) {
  const drawn = notices(context).map(({ draw }, place) => draw(place));
  return h("aside", { class: "notices", "aria-label": "Notices" }, drawn);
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
  const isTimed = connection.state === "offline" && game?.view.time_left && !game.view.paused;
  return isTimed ? "You are offline, and the clock is still running." : OUTAGES[connection.state];
}

/**
 * News that the page has just shown is not kept for later. What is still so comes back.
 * @param {Context} context
 */
export function dismissSeenNews(context) {
  for (const it of context.session.lobby?.notices ?? []) {
    const dismiss = it.style === "news" && findAction(it, "dismiss");
    if (!dismiss || !isOnPage(context, it) || seen.has(it)) continue;
    seen.add(it);
    act(context, dismiss);
  }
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
    actionButton(context, action, { class: index === 0 && "primary" }),
  );
  const path = it.game ? `game/${it.game}` : it.tournament && `tournament/${it.tournament}`;
  const go = path && button("Go", () => context.go(path), { class: it.pressing && "primary" });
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
