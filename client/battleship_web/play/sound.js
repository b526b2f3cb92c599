// Which sound and vibration marks each event, and the switch that turns them off.

import { CUES, playSounds, tune, unlockAudio } from "../common/synth.js";
import { recall, remember } from "./state/storage.js";

/** @import { Volley } from "protocol" */

const KLAXON = [0, 0.28].map((at) => ({
  tone: 220,
  to: 330,
  wave: /** @type {const} */ ("sawtooth"),
  at: at + 0.15,
  lasts: 0.24,
  volume: 0.12,
}));

/** Each cue's sound, and its buzz: milliseconds on and off. Being shot at has cues of its own. */
const PLAYER_CUES = {
  launch: { sound: CUES.launch, buzz: [] },
  miss: { sound: CUES.miss, buzz: [] },
  hit: { sound: [...CUES.hit, ...tune([880, 1319], 0.08)], buzz: [60] },
  sunk: { sound: [...CUES.sunk, ...tune([523, 784, 1047])], buzz: [60, 50, 60, 50, 160] },
  incoming: { sound: [{ tone: 1500, to: 500, lasts: 0.3, volume: 0.1 }], buzz: [] },
  struck: { sound: [{ noise: 350, lasts: 0.7 }, ...KLAXON], buzz: [220] },
  shipLost: {
    sound: [{ noise: 300, lasts: 1.5 }, ...KLAXON, { tone: 196, to: 65, at: 0.6, lasts: 1.1 }],
    buzz: [300, 80, 450],
  },
  point: { sound: tune([1319, 1760], 0.09), buzz: [30, 40, 30] },
  turn: { sound: tune([1175]), buzz: [40] },
  hurry: { sound: tune([988, 988, 988], 0.11), buzz: [80, 60, 80, 60, 80] },
  tick: { sound: CUES.tick, buzz: [20] },
  victory: { sound: CUES.victory, buzz: [60, 50, 60, 50, 220] },
  defeat: { sound: tune([392, 330, 262, 196], 0.2), buzz: [300] },
  notice: { sound: CUES.notice, buzz: [40, 60, 40] },
};
/** As long as effects.css has a shell in the air. */
const FLIGHT_SECONDS = 0.25;

let muted = recall("muted", false);
let isUnlocked = false;

/** A laptop's browser has `vibrate` too, and nothing to shake. */
const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;

export function isMuted() {
  return muted;
}

/** A page that has been loaded afresh may play nothing until it is touched. */
export function needsTouch() {
  return !muted && !isUnlocked;
}

export function soundSwitchLabel() {
  return `${canVibrate ? "Sound and vibration" : "Sound"}: ${muted ? "off" : "on"}`;
}

export function toggleMute() {
  muted = !muted;
  remember("muted", muted);
}

/** Call this at each touch. */
export function unlockSound() {
  if (muted) return;
  isUnlocked = true;
  unlockAudio();
}

/**
 * @param {keyof typeof PLAYER_CUES} cue
 * @param {number} [delay] In seconds.
 */
export function play(cue, delay = 0) {
  if (muted || !isUnlocked) return;
  const { sound, buzz } = PLAYER_CUES[cue];
  playSounds(sound, delay);
  if (buzz.length > 0 && canVibrate)
    setTimeout(() => muted || navigator.vibrate(buzz), 1000 * delay);
}

/**
 * @param {Volley} volley
 * @param {boolean} isIncoming It was fired at the player.
 */
export function playVolley({ hits, sunk }, isIncoming) {
  play(isIncoming ? "incoming" : "launch");
  if (sunk.length > 0) play(isIncoming ? "shipLost" : "sunk", FLIGHT_SECONDS);
  else if (hits > 0) play(isIncoming ? "struck" : "hit", FLIGHT_SECONDS);
  else play("miss", FLIGHT_SECONDS);
}
