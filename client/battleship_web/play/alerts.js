// Marks what happens with a sound, a passing message, or words for a screen reader.

import { play } from "./sound.js";
import { answer, ending, named, status, verdict } from "./words.js";

/**
 * @import { Chat, Lobby } from "protocol"
 * @import { GameRecord } from "../common/record.js"
 * @import { Shell } from "./shell.js"
 * @import { News } from "./state/session.js"
 */

/**
 * @param {Shell} shell
 * @param {News} news
 */
export function herald(shell, news) {
  if (news.type === "game") gameNews(shell, news.before, news.after);
  else if (news.type === "lobby" && news.before) lobbyNews(shell, news.before, news.after);
  else if (news.type === "chat") chatNews(shell, news.line);
}

/**
 * @param {Shell} shell
 * @param {GameRecord | undefined} before
 * @param {GameRecord} after
 */
function gameNews(shell, before, after) {
  const { view } = after;
  if (!before) {
    if (after.isMine && after.isPlacing && view.tournament) play("notice");
    return;
  }
  if (!after.isMine && after.code !== shell.session.shown) return;

  const fresh = view.volleys.slice(before.view.turn).slice(-2);
  for (const volley of fresh) shell.speak(answer(after, volley));
  const last = fresh[fresh.length - 1];
  if (last) play(last.sunk.length ? "sunk" : last.hits ? "hit" : "miss");
  if (fresh.some((volley) => volley.timed_out && volley.by === view.you)) {
    shell.notify("You ran out of time. Three times in a row forfeits the game.");
  }

  if (after.isOver && !before.isOver) {
    const result = `${verdict(after)}. ${ending(after)}`;
    if (after.code === shell.session.shown) shell.speak(result);
    else if (view.winner !== null || view.detail) shell.notify(result);
    if (view.winner !== null)
      play(view.winner === after.far && after.isMine ? "defeat" : "victory", 0.5);
  } else if (after.isMyTurn && (!before.isMyTurn || last)) {
    shell.speak(status(after));
    play("turn", last ? 0.45 : 0);
  } else if (after.isMine && view.players.length > before.view.players.length) {
    shell.notify(`${named(after.name(after.far))} has joined you.`);
    play("notice");
  } else if (after.isMine && view.rematch[after.far] && !before.view.rematch[after.far]) {
    play("notice");
  }
}

/**
 * @param {Shell} shell
 * @param {Lobby} before
 * @param {Lobby} after
 */
function lobbyNews(shell, before, after) {
  const { name, challenges } = shell.session;
  /** @param {Lobby} lobby */
  const isAwaited = (lobby) =>
    lobby.tournaments.some(({ waits }) => waits.some((wait) => wait.name === name));
  const isChallenged = challenges.some(({ game }) => !before.tables.some((t) => t.game === game));
  if (isChallenged || (isAwaited(after) && !isAwaited(before))) play("notice");

  for (const { tournament, organiser, champion } of after.tournaments) {
    const was = before.tournaments.find((bracket) => bracket.tournament === tournament);
    if (champion && !was?.champion) shell.notify(`${named(champion)} is the champion!`);
    else if (!was) shell.notify(`${named(organiser)} has opened a tournament.`);
  }
}

/**
 * @param {Shell} shell
 * @param {Chat} line
 */
function chatNews(shell, line) {
  if (line.announcement) {
    shell.dismissed.delete(`announcement/${line.text}`);
    play("notice");
  } else if (line.name !== shell.session.name) {
    shell.unread.add(line.game);
    const isReading = shell.sheet?.title === "Chat";
    if (line.game && !isReading) shell.notify(`${named(line.name)}: ${line.text}`);
  }
}
