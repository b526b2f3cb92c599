// What the player must know whichever page is up, and for as long as it is so.

import { h } from "../../common/dom.js";
import { currentRoute } from "../state/route.js";
import { minutes, named, status, summary, waiting } from "../words.js";
import { confirm } from "./sheet.js";
import { button, iconButton } from "./widgets.js";

/**
 * @import { Table } from "protocol"
 * @import { Content } from "../../common/dom.js"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 */

/** @type {{ [state: string]: string }} */
const OUTAGES = {
  offline: "You are offline. Reconnecting…",
  stopped: "The host has stopped the server. Games are saved, and go on when it is back.",
};

/** @param {Context} context */
export function notices(context) {
  const { session } = context;
  const { state, refusal } = session.connection;
  if (OUTAGES[state]) return notice(state, "trouble", refusal?.message ?? OUTAGES[state]);
  if (state !== "online" || !session.welcome) return null;
  return [
    session.lobby?.paused && notice("paused", "calm", "The host has paused the clocks."),
    announcement(context),
    tournamentWait(context),
    [session.unfinishedGame, ...session.rematchesWanted].map((it) => it && ownGame(context, it)),
    session.challenges.slice(0, 2).map((table) => challenge(context, table)),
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
 * @param {Context} context
 * @param {string} key
 * @param {Content} text
 * @param {Content} [action]
 */
function passing(context, key, text, action) {
  if (context.dismissed.has(key)) return null;
  const dismiss = iconButton("close", "Dismiss", () => context.dismissed.add(key));
  return notice(key, action ? "call" : "calm", text, action, dismiss);
}

/**
 * A screen reader is spared a time that changes every second.
 * @param {string} text
 */
function ticking(text) {
  return h("span", { "aria-live": "off" }, text);
}

/** @param {Context} context */
function announcement({ session }) {
  const text = session.announcement;
  const dismiss = iconButton("close", "Dismiss", () => session.dismissAnnouncement());
  return text && notice(`announcement/${text}`, "calm", `Host: ${text}`, dismiss);
}

/** @param {Context} context */
function tournamentWait(context) {
  const { session } = context;
  const wait = session.waits.find((each) => each.name === session.name);
  if (!wait) {
    const theirs = session.waits.find((each) => each.opponent === session.name);
    if (!theirs || currentRoute().page === "tournament") return null;
    const text = ticking(waiting(theirs, session.timesOf(theirs)));
    return passing(context, `wait/${theirs.name}/${theirs.why}`, text);
  }
  const { game, why } = wait;
  const match = `Your tournament game against ${named(wait.opponent)}`;
  if (why !== "practising" || !game) {
    return passing(context, `due/${game}`, `${match} starts when this game ends.`);
  }
  const { left } = session.timesOf(wait);
  const leave = async () => {
    if (await context.attempt({ type: "leave_practice", game }))
      context.go(`game/${session.latest}`);
  };
  const text = [`${match} is ready. `, left !== null && ticking(minutes(left))];
  return notice("ready", "call", text, button("Play it", leave, { class: "primary" }));
}

/**
 * The way back to a game that is still on, or whose opponent wants a rematch.
 * @param {Context} context
 * @param {GameRecord} game
 */
function ownGame(context, game) {
  const route = currentRoute();
  if (route.page === "game" && route.code === game.code) return null;
  const { tournament, players } = game.view;
  const opponent = named(game.name(game.far));
  const go = button("Go", () => context.go(`game/${game.code}`), { class: "primary" });
  if (game.isOver) {
    return passing(context, `rematch/${game.code}`, `${opponent} wants a rematch.`, go);
  }
  const title =
    players.length < 2
      ? "Your table"
      : `Your ${tournament ? "tournament " : ""}game against ${opponent}`;
  return notice(`game/${game.code}`, "call", `${title}. ${status(game)}.`, go);
}

/**
 * @param {Context} context
 * @param {Table} table
 */
function challenge(context, table) {
  const { game, players } = table;
  const words = {
    question: "Decline the challenge?",
    detail: `${named(players[0])} will be told.`,
    yes: "Decline",
  };
  const decline = () => confirm(context, words, () => context.attempt({ type: "decline", game }));
  return notice(
    `challenge/${game}`,
    "call",
    `${named(players[0])} challenges you to ${summary(context.api, table)}.`,
    button("Accept", () => context.openGame({ type: "join", game }), { class: "primary" }),
    iconButton("close", "Decline", decline),
  );
}
