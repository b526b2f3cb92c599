// Puts the parts together, decides which page is up, and redraws it whenever anything changes.

import { stayAwake } from "../common/awake.js";
import { h, render } from "../common/dom.js";
import { alertFor, tabTitle } from "./alerts.js";
import { Context } from "./context.js";
import { GamePage } from "./pages/game.js";
import { LobbyPage } from "./pages/lobby.js";
import { ReviewPage } from "./pages/review.js";
import { SignInPage } from "./pages/sign-in.js";
import { TournamentPage } from "./pages/tournament.js";
import { dismissSeenNews, notices, toast } from "./parts/notices.js";
import { returnFocus, sheet } from "./parts/sheet.js";
import { unlockSound } from "./sound.js";
import { catchBack, currentRoute, followHistory, retrace } from "./state/route.js";
import { SharedDevice } from "./state/shared-device.js";

/**
 * @import { GameRecord } from "../common/record.js"
 * @import { Page } from "./context.js"
 */

const TICK_MS = 200;
const PAGES = new Map(
  Object.entries({ game: GamePage, review: ReviewPage, tournament: TournamentPage }),
);

const context = new Context(redraw);
const { session } = context;
const signIn = new SignInPage(context);
const sharedDevice = new SharedDevice(context);
/** @type {{ key: string, page: Page }} */
let current = { key: "sign-in", page: signIn };
let isDrawPending = false;
/** Opening the page with no destination leads back to the player's game. */
let isArriving = !location.hash;

function redraw() {
  if (isDrawPending) return;
  isDrawPending = true;
  requestAnimationFrame(update);
}

function update() {
  isDrawPending = false;
  turnToPage();
  for (const { listings = [] } of [current.page, context.sheet ?? current.page]) {
    for (const listing of listings) listing.refresh();
  }
  sharedDevice.followList(signIn.listsPlayers);
  draw();
}

function draw() {
  const { page, key } = current;
  const behind = { inert: Boolean(context.sheet), "aria-hidden": context.sheet && true };
  const tray = { class: "notices", "aria-label": "Notices", mounted: reserveRoom };
  const drawNotices = () => notices(context).map(({ draw }, place) => draw(place));
  document.body.dataset.page = key;
  document.documentElement.toggleAttribute("data-fitted", Boolean(page.hasStrip));
  render(
    document.body,
    !page.hasStrip && h("aside", { ...tray, ...behind }, drawNotices()),
    h("main", { key, tabindex: -1, mounted: arriveAt, ...behind }, page.draw()),
    context.sheet && sheet(context, context.sheet),
    (context.sheet || !page.hasStrip) && toast(context),
    h(
      "div",
      { key: "spoken", class: "unseen", role: "log" },
      context.spoken.map(({ id, text }) => h("p", { key: id }, text)),
    ),
  );
  if (!context.sheet) returnFocus();
  document.body.dataset.link = session.connection.state;
  const isQueueing = session.lobby?.tournaments.some(({ waiting }) => waiting);
  stayAwake(Boolean(session.unfinishedGame || isQueueing));
  context.seat?.save();
  if (!signIn.isNeeded) dismissSeenNews(context);
}

function turnToPage() {
  const { page, code } = currentRoute();
  const Kind = code ? PAGES.get(page) : undefined;
  const key = signIn.isNeeded ? "sign-in" : Kind ? `${page}/${code}` : "lobby";
  session.lookAt(key === `game/${code}` || key === `review/${code}` ? code : null);
  if (signIn.isNeeded) context.sheet = null;
  if (key === current.key) return;
  current = {
    key,
    page: signIn.isNeeded ? signIn : Kind ? new Kind(context, code) : new LobbyPage(context),
  };
}

/** @param {HTMLElement} main */
function arriveAt(main) {
  window.scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

/**
 * A page can be scrolled until its foot is clear of the notices.
 * @param {HTMLElement} strip
 */
function reserveRoom(strip) {
  const measure = () => document.body.style.setProperty("--notices", `${strip.offsetHeight}px`);
  // Not at once, since new sizes can bring a scroll bar, which resizes the strip again.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(strip);
}

/**
 * Take the player to a game that has just begun, unless they are busy. A notice covers the rest.
 * @param {GameRecord} game
 */
function goToNewGame(game) {
  const shown = session.records.get(session.shown ?? "");
  const isIdle = !session.shown && !context.sheet && !isTyping();
  const leadsHere = shown?.isMine && (shown.view.next === game.code || shown.view.winner === null);
  const isReload = game.code === session.welcome?.game && !isArriving;
  // An arena gives a game only to someone who has asked for it.
  const wasAskedFor = session.bracket(game.view.tournament)?.drawn === false;
  if (!leadsHere && (isReload || !(isIdle || wasAskedFor))) return;
  context.go(`game/${game.code}`, { replace: Boolean(shown?.isMine) });
}

/** Back undoes one thing at a time, and warns before it leaves a game or the site. */
function onBack() {
  redraw();
  if (context.sheet) context.show(null);
  else if (signIn.isNeeded || !(current.page.onBack?.() || retrace())) {
    context.notify("Go back once more to leave Battleship.");
    return false;
  }
  return true;
}

function isTyping() {
  return document.activeElement instanceof HTMLInputElement;
}

/** Whether a tab that was left open across an upgrade would lose nothing by a reload. */
function canReload() {
  const { state, refusal, pending } = session.connection;
  if (refusal?.code === "bad_protocol") return true;
  const isWriting = isTyping() || Array.from(context.unsent.values()).some(Boolean);
  const isAtABoard = Boolean(session.shown) && !document.hidden;
  return state === "online" && pending.size === 0 && !context.sheet && !isWriting && !isAtABoard;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  catchBack();
  if (context.sheet && event.key === "Escape") context.show(null);
  else if (!context.sheet && !isTyping() && current.page.onKey?.(event)) event.preventDefault();
}

session.listeners.push((news) => {
  alertFor(context, news);
  // A page that is out of sight is not redrawn, but its tab can still be read.
  document.title = tabTitle(session);
  if (news.type === "lobby") isArriving = false;
  if (news.type !== "game") return;
  const { before, after } = news;
  // A question asked of one phase, such as whether to leave the table, means more in the next.
  const hasMovedOn = after.isMine && before && before.view.phase !== after.view.phase;
  if (hasMovedOn && context.sheet?.isPassing) context.show(null);
  if (after === session.unfinishedGame && !before?.isMine) goToNewGame(after);
});

const ticking = setInterval(() => {
  const { seat } = context;
  const isFresh = session.connection.state === "online" && seat;
  if (isFresh && seat.record.heardAt >= session.connection.welcomedAt)
    seat.beatTheClock(performance.now());
  if (session.hasCountdown) redraw();
  if (context.api.isOutdated && canReload()) {
    clearInterval(ticking);
    location.reload();
  }
}, TICK_MS);

document.addEventListener("keydown", onKey);
// Handlers only change state, and the page follows.
for (const event of ["click", "keydown", "input", "submit", "pointerup"]) {
  document.addEventListener(event, redraw);
}
// A drag ends in no click, and Safari sends none from what is not a control.
for (const event of ["touchend", "click", "keydown"]) document.addEventListener(event, unlockSound);
// A mouse's own Back button is no touch.
document.addEventListener("pointerup", ({ button }) => button === 0 && catchBack());
followHistory({ onBack, onJump: () => context.show(null) });

signIn.arrival.begin();
update();
