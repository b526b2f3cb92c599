// The game's sounds, made on the spot from tones and noise.

/**
 * One part of a sound: a tone, or noise up to a pitch. Pitches are in hertz, and times in seconds.
 * @typedef {object} Part
 * @property {number} [tone]
 * @property {number} [noise]
 * @property {number} [to] The pitch that it slides to.
 * @property {OscillatorType} [wave]
 * @property {number} [at]
 * @property {number} lasts
 * @property {number} [volume]
 */

/**
 * Notes one after another.
 * @param {number[]} pitches
 * @param {number} [step]
 * @returns {Part[]}
 */
export function tune(pitches, step = 0.13) {
  return pitches.map((tone, index) => ({ tone, at: step * index, lasts: 0.6 }));
}

/** @type {Part[]} A bell's overtones are not in tune with each other. */
const STROKE = [1, 2.02, 2.76, 4.07].map((ratio) => ({
  tone: 620 * ratio,
  wave: "sine",
  lasts: 3 / ratio,
  volume: 0.25 / ratio,
}));

/** @satisfies {{ [name: string]: Part[] }} */
export const CUES = {
  launch: [
    { noise: 900, to: 200, lasts: 0.2, volume: 0.15 },
    { tone: 1500, to: 700, wave: "sine", lasts: 0.6, volume: 0.04 },
  ],
  miss: [{ noise: 3200, to: 600, lasts: 0.55, volume: 0.18 }],
  hit: [
    { noise: 1100, to: 120, lasts: 0.9, volume: 0.45 },
    { tone: 120, to: 40, wave: "sine", lasts: 0.5, volume: 0.45 },
  ],
  sunk: [
    { noise: 600, to: 60, lasts: 2.2, volume: 0.5 },
    { tone: 147, to: 55, wave: "sawtooth", at: 0.15, lasts: 1.8, volume: 0.12 },
  ],
  tick: [{ tone: 1000, wave: "square", lasts: 0.09, volume: 0.08 }],
  notice: tune([784, 1047]),
  victory: tune([523, 659, 784, 1047, 784, 1047]),
  bell: [0, 0.35, 0.7].flatMap((at) => STROKE.map((part) => ({ ...part, at }))),
};

/** @type {{ context: AudioContext, output: AudioNode, hiss: AudioBuffer } | null} */
let audio = null;

/** Browsers allow sound only once the page has been touched. Call this when it is. */
export function unlockAudio() {
  if (!audio) {
    const context = new AudioContext();
    // Without it, a salvo's explosions would add up to a crackle.
    const output = context.createDynamicsCompressor();
    output.connect(context.destination);
    const hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = hiss.getChannelData(0);
    samples.set(samples.map(() => 4 * Math.random() - 2));
    audio = { context, output, hiss };
  }
  if (!isAudible()) audio.context.resume().catch(() => {});
}

export function isAudible() {
  return audio !== null && audio.context.state === "running";
}

/**
 * @param {Part[]} parts
 * @param {number} [delay] In seconds.
 */
export function playSounds(parts, delay = 0) {
  if (!audio || !isAudible()) return;
  const { context, output, hiss } = audio;
  for (const { tone, noise, to, wave = "triangle", at = 0, lasts, volume = 0.22 } of parts) {
    const start = context.currentTime + delay + at;
    const source = tone
      ? new OscillatorNode(context, { type: wave })
      : new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
    const pitched =
      source instanceof OscillatorNode ? source : source.connect(new BiquadFilterNode(context));
    const { frequency } = /** @type {OscillatorNode | BiquadFilterNode} */ (pitched);
    frequency.setValueAtTime(tone || noise || 0, start);
    if (to) frequency.exponentialRampToValueAtTime(to, start + lasts);
    const fader = new GainNode(context);
    fader.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + lasts);
    pitched.connect(fader).connect(output);
    source.start(start);
    source.stop(start + lasts);
  }
}
