// Puts the parts together, decides which page is up, and redraws it whenever anything changes.

import { stayAwake } from "../common/awake.js";
import { h, render } from "../common/dom.js";
import { alertFor, alertForClock, tabTitle } from "./alerts.js";
import { Context } from "./context.js";
import { GamePage } from "./pages/game.js";
import { LobbyPage } from "./pages/lobby.js";
import { ReviewPage } from "./pages/review.js";
import { SignInPage } from "./pages/sign-in.js";
import { TournamentPage } from "./pages/tournament.js";
import { dismissSeenNews, toast } from "./parts/notices.js";
import { learnNames } from "./parts/sentence.js";
import { returnFocus, sheet } from "./parts/sheet.js";
import { isMuted, unlockSound } from "./sound.js";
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

function redraw() {
  if (isDrawPending) return;
  isDrawPending = true;
  requestAnimationFrame(update);
}

/** Whatever follows from a change is done here, so that drawing only draws. */
function update() {
  isDrawPending = false;
  turnToPage();
  const listings = [current.page, context.sheet].flatMap((it) => it?.listings ?? []);
  for (const listing of listings) listing.refresh();
  sharedDevice.followList(signIn.listsPlayers);
  if (!signIn.isNeeded) dismissSeenNews(context);
  const isQueueing = session.lobby?.tournaments.some(({ waiting }) => waiting);
  stayAwake(Boolean(session.unfinishedGame || isQueueing), { mayUseAudio: !isMuted() });
  context.seat?.save();
  draw();
}

function draw() {
  const { page, key } = current;
  const behind = { inert: Boolean(context.sheet), "aria-hidden": context.sheet && true };
  document.body.dataset.page = key;
  document.documentElement.toggleAttribute("data-fitted", Boolean(page.hasStrip));
  render(
    document.body,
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
}

function turnToPage() {
  const { page, code } = currentRoute();
  const Kind = code ? PAGES.get(page) : undefined;
  const key = signIn.isNeeded ? "sign-in" : Kind ? `${page}/${code}` : "lobby";
  if (signIn.isNeeded) context.sheet = null;
  if (key === current.key) return;
  session.show(key === `game/${code}` || key === `review/${code}` ? code : null);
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
 * The one rule for whether the player's new game takes them there. If not, a notice leads to it.
 * @param {GameRecord} game
 */
function goToNewGame(game) {
  const shown = session.records.get(session.shown ?? "");
  const isIdle = !session.shown && !context.sheet && !isTyping();
  if (game.view.opens_at_once || isIdle)
    context.go(`game/${game.code}`, { replace: shown?.isMine });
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
  if (news.type === "lobby") {
    const { players, tournaments } = news.after;
    learnNames([...players.map(({ name }) => name), ...tournaments.flatMap((it) => it.entrants)]);
  }
  if (news.type !== "game") return;
  const { before, after } = news;
  const members = after.view.teams?.flatMap((team) => team.members) ?? [];
  learnNames([...after.view.players, ...members].map(({ name }) => name));
  // A question asked of one phase, such as whether to leave the table, means more in the next.
  const hasMovedOn = after.isMine && before && before.view.phase !== after.view.phase;
  if (hasMovedOn && context.sheet?.closesWithPhase) context.show(null);
  if (after === session.unfinishedGame && !before?.isMine) goToNewGame(after);
});

setInterval(() => {
  const { seat } = context;
  const { state, welcomedAt } = session.connection;
  const isFresh = state === "online" && seat && seat.record.heardAt >= welcomedAt;
  if (isFresh) seat.beatTheClock(performance.now());
  alertForClock(context);
  if (!document.hidden && !signIn.isNeeded) dismissSeenNews(context);
  if (document.querySelector('[role="timer"]')) redraw();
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
