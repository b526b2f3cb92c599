// Whether the wall may be heard: after the first click or key, unless it has been muted.

import { isAudible, playSounds, unlockAudio } from "../../common/synth.js";

/** @import { Part } from "../../common/synth.js" */

const KEY = "battleship.wall.muted";

let isMuted = false;
let wasTouched = false;
let lastMoment = "";

try {
  isMuted = localStorage.getItem(KEY) === "true";
} catch {
  // A private tab may refuse storage.
}

export function isSoundOn() {
  return !isMuted && isAudible();
}

/** A page may play no sound until it has been touched. */
export function needsTouch() {
  return !wasTouched && !isMuted;
}

/** Call this at every click and key. */
export function noteTouch() {
  wasTouched = true;
  if (!isMuted) unlockAudio();
}

/** A wall that has not been touched is silent, so there the switch turns the sound on. */
export function toggleSound() {
  isMuted = wasTouched && !isMuted;
  try {
    localStorage.setItem(KEY, String(isMuted));
  } catch {
    // Then it lasts as long as the page.
  }
}

/**
 * @param {Part[]} cue
 * @param {number} [delay] In milliseconds.
 */
export function play(cue, delay = 0) {
  if (!isMuted) playSounds(cue, delay / 1000);
}

/**
 * Play a cue, unless it was for this same moment last time.
 * @param {string} moment
 * @param {Part[]} cue
 */
export function playOnce(moment, cue) {
  if (moment !== lastMoment) play(cue);
  lastMoment = moment;
}
