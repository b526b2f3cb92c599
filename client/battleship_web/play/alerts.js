// Marks what happens with a sound, a passing message, or words for a screen reader.

import { count, named } from "../common/text.js";
import { timing } from "../common/time.js";
import { hitsCalledBy } from "./parts/report.js";
import { play, playVolley } from "./sound.js";

/**
 * @import { Chat, Lobby } from "protocol"
 * @import { GameRecord } from "../common/record.js"
 * @import { Context } from "./context.js"
 * @import { News, Session } from "./state/session.js"
 */

const MOST_SPOKEN = 4;
/** As long as effects.css takes over each. */
const LANDING_SECONDS = 2.4;
const FANFARE_SECONDS = 4.2;

let secondsLastTold = 0;

/**
 * Warn that the player's clock is low, and then tick. Call this several times a second.
 * @param {Context} context
 */
export function alertForClock(context) {
  const seconds = context.seat?.lastSeconds ?? 0;
  if (seconds > 0 && secondsLastTold === 0) {
    context.speak(`${count(seconds, "second")} left.`);
    play("hurry");
  } else if (seconds > 0 && seconds !== secondsLastTold) play("tick");
  secondsLastTold = seconds;
}

/**
 * Who is waiting for the player, for a tab that is out of sight.
 * @param {Session} session
 */
export function tabTitle({ unfinishedGame: game, lobby }) {
  const isPlacing = game?.view.phase === "placing";
  const call = lobby?.notices.find(({ style, sound }) => style === "call" && (sound || isPlacing));
  const news = game?.isMyTurn ? game.view.status : call?.text.replace(/\.$/, "");
  return news ? `${news} · Battleship` : "Battleship";
}

/**
 * @param {Context} context
 * @param {News} news
 */
export function alertFor(context, news) {
  if (news.type === "game") gameNews(context, news.before, news.after);
  else if (news.type === "lobby" && news.before) lobbyNews(news.before, news.after);
  else if (news.type === "chat") chatNews(context, news.line);
  else if (news.type === "chat replaced") dropOldChat(context, news.game);
}

/**
 * @param {Context} context
 * @param {GameRecord | undefined} before
 * @param {GameRecord} after
 */
function gameNews(context, before, after) {
  const { view } = after;
  if (!before || (!after.isMine && after.code !== context.session.shown)) return;

  const isOnShow = after.code === context.session.shown;
  if (view.phase !== before.view.phase && context.toast?.isAside) context.toast = null;
  for (const news of view.news) {
    // In a duel's battle the page shows an absence for as long as it lasts.
    if (isOnShow && after.isPlacing) context.notify(news, { isAside: true });
    else context.speak(news);
  }
  const fresh = view.volleys.slice(before.view.turn).slice(-MOST_SPOKEN);
  for (const volley of fresh) {
    context.speak(volley.text);
    context.beginMoment(volley, LANDING_SECONDS);
  }
  const last = fresh[fresh.length - 1];
  if (last) playVolley(last, after.isMine && last.by === after.far);
  if (last && hitsCalledBy(last, context.session.name) > 0) play("point", 0.7);
  if (view.bell?.near && !before.view.bell?.near) {
    context.speak(`${timing(view.bell, 0)}. ${view.bell.text}`);
    play("notice");
  }

  if (after.isOver && !before.isOver) {
    if (isOnShow) context.speak(`${view.status}. ${view.ending}`);
    // An ending with a detail comes as a notice.
    else if (view.winner !== null && !view.detail) context.notify(`${view.ending}`);
    if (view.winner === null) return;
    context.beginMoment(after.code, FANFARE_SECONDS);
    play(view.winner === after.far && after.isMine ? "defeat" : "victory", 0.9);
  } else if (after.isMyTurn && (!before.isMyTurn || last)) {
    context.speak(view.status);
    play("turn", last ? 0.9 : 0);
  } else if (after.isMine && view.phase !== before.view.phase) play("notice");
}

/**
 * @param {Lobby} before
 * @param {Lobby} after
 */
function lobbyNews(before, after) {
  const fresh = after.notices.filter(({ id }) => !before.notices.some((old) => old.id === id));
  if (fresh.some(({ sound }) => sound)) play("notice");
}

/**
 * @param {Context} context
 * @param {Chat} line
 */
function chatNews(context, line) {
  if (line.name === context.session.name) return;
  context.unread.add(line.game);
  const isReading = context.sheet?.title === "Chat";
  if (line.game && !isReading)
    context.notify(`${named(line.name)}: ${line.text}`, { isAside: true });
}

/**
 * Lines that have been erased are neither left for a screen reader nor marked as unread.
 * @param {Context} context
 * @param {string | null} game
 */
function dropOldChat(context, game) {
  context.spoken = [];
  if (!context.session.chat.get(game)?.length) context.unread.delete(game);
}
