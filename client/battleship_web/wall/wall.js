// The wall display: joins the link, what is known of the night, and the panels that show it.

import { legend } from "./board.js";
import { fill } from "./dom.js";
import { currentPage } from "./fit.js";
import { drawGames } from "./games.js";
import { Link } from "./link.js";
import { Night } from "./night.js";
import { drawStandings } from "./standings.js";
import { drawTournament } from "./tournament.js";
import { drawJoin, drawWelcome } from "./welcome.js";

const TICK_MS = 1000;
// Computers can fire far faster than a television's browser can draw.
const DRAW_MS = 50;
const RELOAD = {
  wrong_password: "The password has changed. Reload this page.",
  bad_protocol: "The server has a new version. Reload this page.",
};

const page = document.body.dataset;
const part = (id) => document.getElementById(id);
const night = new Night((type, fields) => link.send(type, fields));
const link = new Link({ protocol: Number(page.protocol), password: page.ticket || null }, heard, lost);
let drawing = null;
let drawnLobby = null;

function heard(message) {
  night.take(message);
  if (message.type === "lobby" && page.link !== "live") showLink("live", "Live");
  if (message.type === "lobby" || message.type === "view") drawSoon();
}

function lost(refusal) {
  const why = RELOAD[refusal?.code] ?? refusal?.message ?? (page.advice || "Reconnecting…");
  showLink("offline", `Offline. ${why}`);
}

function showLink(state, words) {
  page.link = state;
  if (part("link").textContent !== words) part("link").textContent = words;
}

function drawSoon() {
  drawing = drawing ?? setTimeout(draw, DRAW_MS);
}

function draw() {
  drawing = null;
  const { lobby, welcome } = night;
  if (!lobby) return;
  const games = [...night.games.values()];
  if (lobby !== drawnLobby) {
    drawnLobby = lobby;
    const address = page.address || lobby.address;
    part("server").textContent = welcome.server;
    drawJoin(part("join"), address, Boolean(page.ticket));
    drawWelcome(part("welcome"), address, lobby);
  }
  // The games and standings measure the room that is left, so they come last.
  const [bracket] = currentPage(night.featured, 1);
  page.stage = games.length ? "games" : bracket?.started ? "tournament" : "welcome";
  part("welcome").hidden = page.stage !== "welcome";
  drawTournament(part("tournament"), bracket);
  part("tournament").classList.toggle("past", Boolean(bracket?.champion && lobby.games.length));
  const shown = drawGames(part("games"), games);
  const isPaged = games.filter((game) => game.phase !== "over").length > shown;
  part("paging").textContent = isPaged ? `Showing ${shown} of ${lobby.games.length} games` : "";
  drawStandings(part("standings"), lobby.standings);
}

fill(part("legend"), legend());
addEventListener("resize", drawSoon);
setInterval(() => {
  // Offline, the picture stands still: the server's clocks may have stopped too.
  if (page.link !== "live") return;
  night.tidy();
  drawSoon();
}, TICK_MS);
