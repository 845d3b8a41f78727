// The game's sounds. Each is a few notes from an oscillator, so there are no files.

/** @typedef {import("../client.js").BoardCue | { kind: "call" }} Cue */
/** @typedef {{ wave: OscillatorType, from: number, to?: number, at?: number, seconds: number, loudness: number }} Note The pitches are in hertz. */

/** A major pentatonic scale, in which any notes sound well together. */
const SCALE = [0, 2, 4, 7, 9];
const HIGHEST_COMBO = 10;

/** @param {number} degree Of the scale, from the C above middle C. */
const pitch = (degree) => 523.25 * 2 ** (Math.floor(degree / SCALE.length) + SCALE[degree % SCALE.length] / 12);

/** @param {number[]} degrees @param {number} gap @param {number} seconds @returns {Note[]} */
const run = (degrees, gap, seconds) => degrees.map((degree, index) => ({ wave: "triangle", from: pitch(degree), at: index * gap, seconds, loudness: 0.3 }));

/** @param {Cue} cue @returns {Note[]} */
function notes(cue) {
  switch (cue.kind) {
    case "move": return [{ wave: "triangle", from: 420, seconds: 0.03, loudness: 0.14 }];
    case "rotate": return [{ wave: "triangle", from: 560, to: 840, seconds: 0.05, loudness: 0.16 }];
    case "hold": return [{ wave: "sine", from: 700, to: 350, seconds: 0.09, loudness: 0.2 }];
    case "lock": return [{ wave: "sine", from: 190, to: 55, seconds: 0.11, loudness: 0.5 }, { wave: "square", from: 330, to: 110, seconds: 0.03, loudness: 0.07 }];
    case "clear": return [
      ...run(Array.from({ length: cue.lines && cue.lines + 1 }, (_, index) => Math.min(cue.combo, HIGHEST_COMBO) + index), 0.045, 0.22),
      ...(cue.is_spin ? [{ wave: /** @type {const} */ ("sawtooth"), from: 300, to: 1500, seconds: 0.18, loudness: 0.1 }] : []),
    ];
    case "incoming": return [0, 0.09].map((at) => ({ wave: "square", from: 220, to: 185, at, seconds: 0.08, loudness: 0.06 + 0.015 * Math.min(cue.lines, 8) }));
    case "rise": return [{ wave: "sawtooth", from: 70, to: 130, seconds: 0.2, loudness: 0.22 }];
    case "danger": return [0, 0.16, 0.32].map((at) => ({ wave: "square", from: 880, to: 660, at, seconds: 0.13, loudness: 0.08 }));
    case "countdown": return [{ wave: "sine", from: pitch(0), seconds: 0.18, loudness: 0.35 }];
    case "start": return [{ wave: "sine", from: pitch(5), seconds: 0.45, loudness: 0.35 }];
    case "knock_out": return [{ wave: "sawtooth", from: 330, to: 45, seconds: 0.5, loudness: 0.2 }];
    case "call": return run([5, 8, 10, 5, 8, 10], 0.16, 0.5);
    case "win": return run([0, 2, 3, 5, 3, 5, 7], 0.11, 0.4);
  }
}

/** Plays a cue now. @param {Cue} cue @param {AudioNode} output */
export function playCue(cue, output) {
  const { context } = output;
  for (const { wave, from, to = from, at = 0, seconds, loudness } of notes(cue)) {
    const [start, end] = [context.currentTime + at, context.currentTime + at + seconds];
    const [oscillator, envelope] = [new OscillatorNode(context, { type: wave }), new GainNode(context, { gain: 0 })];
    oscillator.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    // A note that began or ended at once would click.
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.004).exponentialRampToValueAtTime(0.002, end);
    oscillator.connect(envelope).connect(output);
    oscillator.start(start);
    oscillator.stop(end);
  }
}
