// Marks what happens with a sound, a passing message, or words for a screen reader.

import { play } from "./sound.js";
import { answer, ending, named, status, verdict } from "./words.js";

/**
 * @import { Chat, Lobby } from "protocol"
 * @import { GameRecord } from "../common/record.js"
 * @import { Context } from "./context.js"
 * @import { News } from "./state/session.js"
 */

/**
 * @param {Context} context
 * @param {News} news
 */
export function alertFor(context, news) {
  if (news.type === "game") gameNews(context, news.before, news.after);
  else if (news.type === "lobby" && news.before) lobbyNews(context, news.before, news.after);
  else if (news.type === "chat") chatNews(context, news.line);
}

/**
 * @param {Context} context
 * @param {GameRecord | undefined} before
 * @param {GameRecord} after
 */
function gameNews(context, before, after) {
  const { view } = after;
  if (!before) {
    if (after.isMine && after.isPlacing && view.tournament) play("notice");
    return;
  }
  if (!after.isMine && after.code !== context.session.shown) return;

  const fresh = view.volleys.slice(before.view.turn).slice(-2);
  for (const volley of fresh) context.speak(answer(after, volley));
  const last = fresh[fresh.length - 1];
  if (last) play(last.sunk.length ? "sunk" : last.hits ? "hit" : "miss");
  if (fresh.some((volley) => volley.timed_out && volley.by === view.you)) {
    context.notify("You ran out of time. Three times in a row forfeits the game.");
  }

  if (after.isOver && !before.isOver) {
    const result = `${verdict(after)}. ${ending(after)}`;
    if (after.code === context.session.shown) context.speak(result);
    else if (view.winner !== null || view.detail) context.notify(result);
    if (view.winner !== null)
      play(view.winner === after.far && after.isMine ? "defeat" : "victory", 0.5);
  } else if (after.isMyTurn && (!before.isMyTurn || last)) {
    context.speak(status(after));
    play("turn", last ? 0.45 : 0);
  } else if (after.isMine && view.players.length > before.view.players.length) {
    context.notify(`${named(after.name(after.far))} has joined you.`);
    play("notice");
  } else if (after.isMine && view.rematch[after.far] && !before.view.rematch[after.far]) {
    play("notice");
  }
}

/**
 * @param {Context} context
 * @param {Lobby} before
 * @param {Lobby} after
 */
function lobbyNews(context, before, after) {
  const { name, challenges } = context.session;
  /** @param {Lobby} lobby */
  const isAwaited = (lobby) =>
    lobby.tournaments.some(({ waits }) => waits.some((wait) => wait.name === name));
  const isChallenged = challenges.some(({ game }) => !before.tables.some((t) => t.game === game));
  if (isChallenged || (isAwaited(after) && !isAwaited(before))) play("notice");

  for (const { tournament, organiser, champion } of after.tournaments) {
    const was = before.tournaments.find((bracket) => bracket.tournament === tournament);
    if (champion && !was?.champion) context.notify(`${named(champion)} is the champion!`);
    else if (!was) context.notify(`${named(organiser)} has opened a tournament.`);
  }
}

/**
 * @param {Context} context
 * @param {Chat} line
 */
function chatNews(context, line) {
  if (line.announcement) {
    play("notice");
  } else if (line.name !== context.session.name) {
    context.unread.add(line.game);
    const isReading = context.sheet?.title === "Chat";
    if (line.game && !isReading) context.notify(`${named(line.name)}: ${line.text}`);
  }
}
