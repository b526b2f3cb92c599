// What the player must know whichever page is up, and for as long as it is so.

import { h } from "../../common/dom.js";
import { currentRoute } from "../state/route.js";
import { minutes, named, status, summary, waiting } from "../words.js";
import { confirm } from "./sheet.js";
import { button, iconButton } from "./widgets.js";

/**
 * @import { Table } from "protocol"
 * @import { Content } from "../../common/dom.js"
 * @import { Shell } from "../shell.js"
 */

/** @type {{ [state: string]: string }} */
const OUTAGES = {
  offline: "You are offline. Reconnecting…",
  stopped: "The host has stopped the server. Games are saved, and go on when it is back.",
};

/** @param {Shell} shell */
export function notices(shell) {
  const { session } = shell;
  const { state, refusal } = session.connection;
  if (OUTAGES[state]) return notice(state, "trouble", refusal?.message ?? OUTAGES[state]);
  if (state !== "online" || !session.welcome) return null;
  return [
    session.lobby?.paused && notice("paused", "calm", "The host has paused the clocks."),
    session.announcement &&
      passing(shell, `announcement/${session.announcement}`, `Host: ${session.announcement}`),
    tournamentWait(shell),
    ownGame(shell),
    session.challenges.slice(0, 2).map((table) => challenge(shell, table)),
  ];
}

/**
 * @param {string} key
 * @param {"trouble" | "calm" | "call"} kind
 * @param {Content} text
 * @param {Content[]} actions
 */
function notice(key, kind, text, ...actions) {
  return h(
    "div",
    { key, class: `notice ${kind}` },
    h("p", { role: "alert" }, text),
    h("div", { class: "guarded" }, actions),
  );
}

/**
 * One that the player may put away.
 * @param {Shell} shell
 * @param {string} key
 * @param {Content} text
 * @param {Content} [action]
 */
function passing(shell, key, text, action) {
  if (shell.dismissed.has(key)) return null;
  const dismiss = iconButton("close", "Dismiss", () => shell.dismissed.add(key));
  return notice(key, action ? "call" : "calm", text, action, dismiss);
}

/**
 * A screen reader is spared a time that changes every second.
 * @param {string} text
 */
function ticking(text) {
  return h("span", { "aria-live": "off" }, text);
}

/** @param {Shell} shell */
function tournamentWait(shell) {
  const { session } = shell;
  const wait = session.waits.find((each) => each.name === session.name);
  if (!wait) {
    const theirs = session.waits.find((each) => each.opponent === session.name);
    if (!theirs || currentRoute().page === "tournament") return null;
    const text = ticking(waiting(theirs, session.timesOf(theirs)));
    return passing(shell, `wait/${theirs.name}/${theirs.why}`, text);
  }
  const { game, why } = wait;
  const match = `Your tournament game against ${named(wait.opponent)}`;
  if (why !== "practising" || !game) {
    return passing(shell, `due/${game}`, `${match} starts when this game ends.`);
  }
  const { left } = session.timesOf(wait);
  const leave = async () => {
    if (await shell.attempt({ type: "leave_practice", game })) shell.go(`game/${session.latest}`);
  };
  const text = [`${match} is ready. `, left !== null && ticking(minutes(left))];
  return notice("ready", "call", text, button("Play it", leave, { class: "primary" }));
}

/**
 * The way back to the player's game, or its request for a rematch.
 * @param {Shell} shell
 */
function ownGame(shell) {
  const { game } = shell.session;
  const route = currentRoute();
  if (!game || (route.page === "game" && route.code === game.code)) return null;
  const { rematch, next, tournament, players } = game.view;
  const opponent = named(game.name(game.far));
  const go = button("Go", () => shell.go(`game/${game.code}`), { class: "primary" });
  if (game.isOver) {
    const isAsked = rematch[game.far] && !rematch[game.near] && !next;
    return isAsked && passing(shell, `rematch/${game.code}`, `${opponent} wants a rematch.`, go);
  }
  const title =
    players.length < 2
      ? "Your table"
      : `Your ${tournament ? "tournament " : ""}game against ${opponent}`;
  return notice(`game/${game.code}`, "call", `${title}. ${status(game)}.`, go);
}

/**
 * @param {Shell} shell
 * @param {Table} table
 */
function challenge(shell, table) {
  const { game, players } = table;
  const words = {
    question: "Decline the challenge?",
    detail: `${named(players[0])} will be told.`,
    yes: "Decline",
  };
  const decline = () => confirm(shell, words, () => shell.attempt({ type: "decline", game }));
  return notice(
    `challenge/${game}`,
    "call",
    `${named(players[0])} challenges you to ${summary(shell.api, table)}.`,
    button("Accept", () => shell.openGame({ type: "join", game }), { class: "primary" }),
    iconButton("close", "Decline", decline),
  );
}
