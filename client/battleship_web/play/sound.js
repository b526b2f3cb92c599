// The game's sounds, made on the spot, and the vibrations that go with them.

import { recall, remember } from "./state/storage.js";

/** @typedef {"turn" | "miss" | "hit" | "sunk" | "victory" | "defeat" | "notice"} Cue */

/** @type {{ [cue in Cue]: { notes?: number[], noise?: [number, number], buzz?: number[] } }} */
const CUES = {
  // Notes are in hertz. Noise is its highest pitch, and how many seconds it lasts.
  turn: { notes: [1175], buzz: [40] },
  miss: { noise: [2600, 0.35] },
  hit: { noise: [700, 0.6], buzz: [70] },
  sunk: { noise: [450, 1.4], notes: [147, 110], buzz: [90, 50, 180] },
  victory: { notes: [523, 659, 784, 1047, 784, 1047], buzz: [60, 50, 60, 50, 220] },
  defeat: { notes: [392, 330, 262, 196], buzz: [300] },
  notice: { notes: [784, 1047], buzz: [40, 60, 40] },
};

/** @type {AudioContext | null} */
let audio = null;
let muted = recall("muted", false);

/** A laptop's browser has `vibrate` too, and nothing to shake. */
const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;

export function soundSwitchLabel() {
  return `${canVibrate ? "Sound and vibration" : "Sound"}: ${muted ? "off" : "on"}`;
}

export function toggleMute() {
  muted = !muted;
  remember("muted", muted);
}

/** Browsers allow sound only once the player has touched the page. Call this when they do. */
export function unlockSound() {
  if (muted) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * @param {Cue} cue
 * @param {number} [delay] In seconds.
 */
export function play(cue, delay = 0) {
  if (muted || !audio) return;
  const { notes = [], noise, buzz } = CUES[cue];
  if (buzz && canVibrate) navigator.vibrate([0, 1000 * delay, ...buzz]);
  if (audio.state !== "running") return;
  const start = audio.currentTime + delay;
  if (noise) rumble(audio, start, ...noise);
  for (const [index, frequency] of notes.entries()) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    sound(audio, tone, tone, start + 0.13 * index, 0.55);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} start
 * @param {number} pitch
 * @param {number} seconds
 */
function rumble(context, start, pitch, seconds) {
  const buffer = context.createBuffer(1, 8000 * seconds, 8000);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 4 * Math.random() - 2));
  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { frequency: pitch });
  filter.frequency.setTargetAtTime(pitch / 6, start, seconds / 2);
  sound(context, source, source.connect(filter), start, seconds);
}

/**
 * Play a source, fading out.
 * @param {AudioContext} context
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {number} start
 * @param {number} seconds
 */
function sound(context, source, output, start, seconds) {
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.22, start).exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(volume).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}
