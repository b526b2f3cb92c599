// The wall display: joins the link, what is known of the night, and the panels that show it.

import { stayAwake } from "../common/awake.js";
import { legend } from "../common/board.js";
import { Connection } from "../common/connection.js";
import { render as fill } from "../common/dom.js";
import { Listing } from "../common/listing.js";
import { isLarge, isTable, loadTrees, withTrees } from "./brackets.js";
import { countdown, nextToRing } from "./countdown.js";
import { askForTouch } from "./first-touch.js";
import { currentTurn, isTelevision } from "./fit.js";
import { drawGames } from "./games.js";
import { honours, podium } from "./honours.js";
import { Night } from "./night.js";
import { notices } from "./notices.js";
import { Past } from "./past.js";
import { isAbandoned, sceneOnPhone, sceneOnTelevision, turnsInMargin } from "./programme.js";
import { QrCode } from "./qr-code.js";
import { drawStandings } from "./standings.js";
import { drawTournament } from "./tournament.js";
import { drawJoin, drawWelcome } from "./welcome.js";

const TICK_MS = 1000;
// Computers can fire far faster than a television's browser can draw.
const DRAW_MS = 50;
// Slow enough that a stale ticket never uses up the password guesses of this address.
const REFUSED_RETRY_MS = 10000;
const RELOAD = {
  wrong_password: "The password has changed. Reload this page.",
  bad_protocol: "The server has a new version. Reload this page.",
};

const page = document.body.dataset;
const part = (id) => document.getElementById(id);
const night = new Night((type, fields, refused = () => {}) => link.ask({ type, ...fields }).catch(refused));
const qr = new QrCode(drawSoon);
const link = new Connection({ hello, onMessage: heard, onState: lost });
const source = { connection: link, onChange: drawSoon, get lobby() { return night.lobby; } };
const past = new Past(source);
const trees = new Listing(source, (ask) => loadTrees(ask, night.lobby));
// A television's own clock may be years out.
const serverEpoch = Number(page.date) - performance.now() / 1000;
let issuer = null;
let ticket = "";

/** The ticket is only for the server that gave it, and another may have taken its address. */
async function hello() {
  if (!page.ticket) return {};
  const { identity } = await (await fetch("health", { cache: "no-store" })).json();
  issuer = issuer || identity;
  ticket = identity === issuer ? page.ticket : "";
  // A reload would send the one in the page's address.
  if (!ticket) history.replaceState(null, "", location.pathname);
  return { password: ticket || null };
}

function heard(message) {
  night.take(message);
  // Never put off: the QR code is fetched with the ticket, and later another server may answer.
  if (message.type === "lobby") qr.refresh(ticket, `${link.welcomedAt} ${message.address}`);
  if (message.type === "lobby" && page.link !== "live") showLink("live", "Live");
  if (message.type === "lobby" || message.type === "view") drawSoon();
}

function lost() {
  const { state, refusal } = link;
  stayAwake(state !== "stopped");
  if (state === "online" || state === "connecting") return;
  if (state === "stopped") return showLink("offline", "The host has stopped the server.");
  if (state === "refused") setTimeout(() => link.open(), REFUSED_RETRY_MS);
  const why = refusal ? RELOAD[refusal.code] || refusal.message : page.advice || "Reconnecting…";
  showLink("offline", `Offline. ${why}`);
}

function showLink(state, words) {
  page.link = state;
  if (part("link").textContent !== words) part("link").textContent = words;
}

function drawLobby(lobby) {
  const address = page.address || lobby.address;
  part("server").textContent = night.welcome.server;
  drawJoin(part("join"), address, Boolean(ticket), qr.draw());
  drawWelcome(part("welcome"), address, lobby, Boolean(ticket), qr.draw());
  fill(part("ssh"), lobby.ssh && lobby.ssh.command);
  part("paused").hidden = !lobby.paused;
}

function drawSoon() {
  past.listing.refresh();
  trees.refresh();
  page.drawing = page.drawing || setTimeout(draw, DRAW_MS);
}

function draw() {
  delete page.drawing;
  if (!night.lobby) return;
  const lobby = withTrees(night.lobby, trees.value || []);
  drawLobby(lobby);
  const games = [...night.games.values()];
  const now = link.now();
  const moment = { now, turn: currentTurn(), date: serverEpoch + now / 1000 };
  const records = games.map((game) => game.record);
  const scene = (isTelevision() ? sceneOnTelevision : sceneOnPhone)(lobby, records, moment);
  const { stage, bracket } = scene;
  page.stage = stage;
  part("welcome").hidden = stage !== "welcome";
  fill(part("notices"), notices(lobby, night.lobbyAt, moment, isTelevision()));
  fill(part("podium"), stage === "podium" && podium(bracket, lobby.awards));
  fill(part("legend"), legend(scene.games.map((record) => record.view.rules)));
  const isStrip = isTelevision() && stage !== "tournament";
  const isBeside = isStrip && stage === "games" && Boolean(bracket) && isTable(bracket);
  const fits = isBeside || (bracket && !(isStrip && (isLarge(bracket) || isTable(bracket))));
  document.body.toggleAttribute("data-crowded", Boolean(bracket || part("notices").firstChild));
  document.body.toggleAttribute("data-beside", isBeside);
  document.body.toggleAttribute("data-abreast", scene.games.length === 2 && Boolean(fits) && !isBeside);
  const shown = scene.games.filter((record) => !record.isOver).length;
  const idle = records.filter((record) => isAbandoned(record, now)).length;
  const live = lobby.games.length + lobby.omitted.games - idle;
  part("paging").textContent = [
    isTelevision() && askForTouch(),
    stage === "games" && live > shown && `Showing ${shown} of ${live} games`,
    idle > 0 && `${idle} ${idle === 1 ? "game is" : "games are"} on hold`,
  ].filter(Boolean).join(" · ");
  // These measure the room that is left, so they come last.
  drawTournament(part("tournament"), fits ? bracket : null, isStrip);
  drawGames(part("games"), scene.games.map((record) => night.games.get(record.code)), now);
  drawMargin(lobby, moment);
}

function drawMargin(lobby, { now, turn }) {
  const arena = nextToRing(lobby);
  const turns = turnsInMargin(turn, Boolean(arena));
  fill(part("countdown"), arena && countdown(arena, Math.max(0, now - night.lobbyAt) / 1000));
  fill(part("honours"), !arena && honours(lobby, isTelevision() ? turns.tonight : null));
  drawStandings(part("standings"), lobby, turns.tonight);
  part("past").hidden = !past.lists.length || (isTelevision() && !turns.isPast);
  past.draw(part("past"), turns.past, isTelevision());
}

part("ticket").hidden = !(page.ticket && location.search.includes(page.ticket));
stayAwake(true);
link.open();
addEventListener("resize", drawSoon);
setInterval(() => {
  // Offline, the picture stands still: the server's clocks may have stopped too.
  if (page.link !== "live") return;
  night.tidy();
  drawSoon();
}, TICK_MS);
