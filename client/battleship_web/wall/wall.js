// The wall: puts the parts together, and redraws them whenever anything changes.

import { stayAwake } from "../common/awake.js";
import { h, render } from "../common/dom.js";
import { CUES } from "../common/synth.js";
import { header } from "./parts/header.js";
import { lastSecond, overlays } from "./parts/overlays.js";
import { sidebar } from "./parts/sidebar.js";
import { Strips } from "./parts/strips.js";
import { chooseScene, isCeremony } from "./programme.js";
import { battle, isHurried, secondsLeft } from "./scenes/battle.js";
import { ceremony, SOUNDS } from "./scenes/ceremony.js";
import { muster } from "./scenes/teams.js";
import { tournament } from "./scenes/tournament.js";
import { finalists, welcome } from "./scenes/welcome.js";
import { Commentary } from "./state/commentary.js";
import { Night } from "./state/night.js";
import { Playback } from "./state/playback.js";
import { noteTouch, playOnce, toggleSound } from "./state/sound.js";

/**
 * @import { Lobby } from "protocol"
 * @import { Scene } from "./programme.js"
 */

const TICK_MS = 250;
/** Computers can fire far faster than a television's browser can draw. */
const DRAW_MS = 30;

const page = document.body.dataset;
const root = /** @type {HTMLElement} */ (document.getElementById("wall"));
const upright = matchMedia("(orientation: portrait)");
const commentary = new Commentary();
const playback = new Playback(redraw);
/** @type {Night} */
const night = new Night((message) => commentary.hear(message, night.lobby), redraw);
const strips = new Strips(night);

/** The stage's size in rem. An upright screen scrolls, so there its height has no limit. */
let room = { width: 73, height: 36 };
let isDrawPending = false;

function redraw() {
  if (isDrawPending) return;
  isDrawPending = true;
  setTimeout(update, DRAW_MS);
}

/** Whatever follows from a change is done here, so that drawing only draws. */
function update() {
  isDrawPending = false;
  night.refresh();
  stayAwake(night.connection.state !== "stopped");
  const { lobby, line } = night;
  const scene = lobby && chooseScene(night, lobby, playback);
  playback.follow((scene && scene.record) || null, night.forecast);
  commentary.refresh(scene !== null && isCeremony(scene), night.playing);
  if (lobby && scene) strips.refresh(lobby, scene.record);
  if (lobby && scene) markTheMoment(lobby, scene);

  page.link = lobby && !line.trouble ? "live" : page.link ? "offline" : "";
  page.stage = scene ? scene.stage : "";
  const { trouble } = line;
  const alert = trouble && h("p", { key: "trouble", class: "trouble", role: "alert" }, trouble);
  render(root, lobby && scene && draw(lobby, scene), alert);
  if (lobby && scene && measureRoom()) render(root, draw(lobby, scene), alert);
}

/** Banners and strips take what they need, and the stage has the rest. True if that has changed. */
function measureRoom() {
  const before = room;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (root.querySelector("main"));
  room = { width: clientWidth / rem, height: upright.matches ? Infinity : clientHeight / rem };
  return room.width !== before.width || room.height !== before.height;
}

/**
 * Sound a step of a ceremony, or a second that is running out.
 * @param {Lobby} lobby
 * @param {Scene} scene
 */
function markTheMoment(lobby, { step, bracket }) {
  const { shown } = playback;
  const ofTurn = shown && shown.view.teams ? secondsLeft(night, shown) : null;
  const second = lastSecond(night, lobby) || (isHurried(ofTurn) && ofTurn);
  if (step && bracket) playOnce(`${bracket.tournament} ${step}`, SOUNDS[step]);
  else playOnce(String(second), second ? CUES.tick : []);
}

/**
 * @param {Lobby} lobby
 * @param {Scene} scene
 */
function draw(lobby, scene) {
  return [
    header(night, lobby, scene, commentary.call),
    h("main", { "data-counting": lastSecond(night, lobby) > 0 }, drawStage(lobby, scene)),
    !scene.isWhole && sidebar(night, lobby, scene, room.height),
    !isCeremony(scene) && strips.draw(),
    overlays(night, lobby, commentary.cheers),
  ];
}

/**
 * @param {Lobby} lobby
 * @param {Scene} scene
 */
function drawStage(lobby, { stage, bracket, step, isWhole = false }) {
  const { shown } = playback;
  if (stage === "muster" && shown) return muster(night, shown, room);
  if (shown) return battle(night, playback, shown, room, isWhole);
  if (bracket && step) return ceremony(night, bracket, step, room);
  if (stage === "tournament" && bracket) return tournament(night, bracket, room);
  if (stage === "finalists" && bracket) return finalists(night, bracket);
  return welcome(night, lobby, bracket, room);
}

document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key.toLowerCase() === "m" && !ctrlKey && !metaKey) toggleSound();
});
for (const event of ["click", "keydown"]) document.addEventListener(event, noteTouch);
setInterval(redraw, TICK_MS);
night.connection.open();
