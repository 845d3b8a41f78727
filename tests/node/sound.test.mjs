// What the page sounds like, and the effects and colours of its boards.

import assert from "node:assert/strict";
import { choose, openSheet } from "./controls.mjs";
import { duel } from "./duel.mjs";
import { madeUpPad, pad, pushButtons } from "./made_up_pad.mjs";
import { isRunning, moves, press, shows, sit } from "./page.mjs";
import { paintedBoards, watchPainting } from "./painting.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const clear = (changes) => ({ kind: "clear", lines: 1, combo: 0, is_spin: false, ...changes });
/** Each cue, with the most seconds that it may last. What comes with every piece must be the shortest. */
const CUES = [
  ...["move", "rotate", "hold", "lock"].map((kind) => [{ kind }, 0.15]),
  ...["danger", "countdown", "start", "knock_out"].map((kind) => [{ kind }, 0.6]),
  ...[1, 20].flatMap((lines) => ["incoming", "rise"].map((kind) => [{ kind, lines }, 0.3])),
  ...[{}, { lines: 0, is_spin: true }, { lines: 4, combo: 30, is_spin: true }].map((changes) => [clear(changes), 0.5]),
  [{ kind: "win" }, 1.5],
];
/** The pitch that each of these sounds begins on, in whole hertz. */
const PITCHES = { move: 420, lock: 190, countdown: 523, start: 1047 };
const COLOUR_BLIND = ["#87d7ff", "#ffff00", "#d787af", "#00af87", "#d75f00", "#005fd7", "#ffaf5f"];

/** Runs in the page. Gives each cue's peak, its length, and how often its first 40 ms cross zero. */
async function render(cues) {
  const { playCue } = await import(new URL("joined_game.js", document.querySelector("script[type=module]").src));
  const sampleRate = 44_100;
  return Promise.all(cues.map(async (cue) => {
    const context = new OfflineAudioContext({ length: 2 * sampleRate, sampleRate });
    playCue(cue, context.destination);
    const samples = (await context.startRendering()).getChannelData(0);
    return {
      peak: samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0),
      seconds: samples.findLastIndex((sample) => sample !== 0) / sampleRate,
      crossings: samples.subarray(0, 0.04 * sampleRate).filter((sample, index) => sample * samples[index - 1] < 0).length,
    };
  }));
}

/** Runs in the page. `audio` has its contexts, and the pitch of each note with the volume that it is played at. */
function listen() {
  window.audio = { contexts: [], notes: [] };
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.audio.contexts.push(this);
    }
  };
  const [{ connect }, { start }, next] = [AudioNode.prototype, OscillatorNode.prototype, new WeakMap()];
  AudioNode.prototype.connect = function (target) {
    next.set(this, target);
    return connect.call(this, target);
  };
  const [{ setValueAtTime }, firstValues] = [AudioParam.prototype, new WeakMap()];
  AudioParam.prototype.setValueAtTime = function (value, time) {
    firstValues.set(this, value);
    return setValueAtTime.call(this, value, time);
  };
  OscillatorNode.prototype.start = function (time) {
    const chain = [this];
    while (next.has(chain.at(-1))) chain.push(next.get(chain.at(-1)));
    const volume = chain.at(-1) === this.context.destination ? chain.findLast((node) => node instanceof GainNode).gain.value : 0;
    window.audio.notes.push({ pitch: Math.round(firstValues.get(this.frequency)), volume: Number(volume.toFixed(2)) });
    start.call(this, time);
  };
}

/** Runs in the page. `effects` gets the kind of each effect that appears. */
function noteEffects() {
  window.effects = new Set();
  new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach(({ classList }) => window.effects.add(classList[1]))))
    .observe(document.querySelector("#boards .effects"), { childList: true });
}

const notes = (page) => page.evaluate(() => window.audio.notes);
const contexts = (page) => page.evaluate(() => window.audio.contexts.map(({ state }) => state));
const soundRuns = (page) => eventually(async () => (await contexts(page)).includes("running"));
/** A sound is played just after the frame that shows its cause. */
const nextFrame = (page) => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => setTimeout(resolve)))));

/** The page gives no cue for what it draws late, so on a busy machine the `cause` may have to come again. */
const hears = (page, name, cause = () => {}) => eventually(async () => {
  await cause();
  await nextFrame(page);
  return (await notes(page)).findLast(({ pitch }) => pitch === PITCHES[name]);
}, `the sound "${name}"`);

async function dropPiece({ ada, board }) {
  const { pieces } = board().stats;
  await press(ada, "Space");
  await eventually(() => board().stats.pieces > pieces);
  await nextFrame(ada);
}

scenario("each sound is audible, short and does not clip, and a clear's pitch rises with the combo", async (rig) => {
  const page = await rig.open(`${await rig.serve()}/r/main`);
  (await page.evaluate(render, CUES.map(([cue]) => cue))).forEach(({ peak, seconds }, index) => {
    const [cue, mostSeconds] = CUES[index];
    assert.ok(peak > 0.04 && peak < 1 && seconds > 0.02 && seconds < mostSeconds, JSON.stringify({ cue, peak, seconds }));
  });
  const crossings = (await page.evaluate(render, Array.from({ length: 11 }, (_, combo) => clear({ combo })))).map((each) => each.crossings);
  assert.ok(crossings.slice(1).every((count, index) => count > crossings[index]), crossings.join());
}, { inFirefox: true });

scenario("a player hears their game after their first key, and the mute and the volume are kept", async (rig) => {
  const game = await duel(rig, await rig.serve(), { script: listen });
  const { ada } = game;
  async function reload() {
    const rounds = () => ada.heard.filter(({ round }) => round).length;
    const before = rounds();
    await ada.reload();
    await eventually(async () => rounds() > before && isRunning(ada) && (await ada.textContent("#status")) === "");
  }
  for (const name of ["countdown", "start"]) await hears(ada, name);
  let presses = 0;
  await hears(ada, "move", () => press(ada, presses++ % 2 ? "Home" : "End"));
  assert.equal((await hears(ada, "lock", () => dropPiece(game))).volume, 0.36);

  await openSheet(ada, "Settings");
  await ada.getByLabel("Volume").fill("30");
  assert.equal((await notes(ada)).at(-1).volume, 0.09);
  await choose(ada, "Close");
  await ada.click("#sound");
  const heard = await notes(ada);
  await dropPiece(game);
  assert.deepEqual(await notes(ada), heard);
  await reload();
  await dropPiece(game);
  assert.deepEqual([await ada.getAttribute("#sound", "aria-pressed"), await notes(ada)], ["false", []]);

  await ada.click("#sound");
  await reload();
  assert.deepEqual(await contexts(ada), [], "sound before the first key");
  await press(ada, "Home");
  await soundRuns(ada);
  assert.equal((await hears(ada, "lock", () => dropPiece(game))).volume, 0.09);
});

scenario("a spectator is silent until they ask, and a player with only a gamepad hears the game", async (rig) => {
  const address = await rig.serve();
  const [eve, ada] = [await rig.open(`${address}/r/main`, { hasTouch: true }, listen), await rig.open(`${address}/r/main`, {}, `(${listen})(); (${madeUpPad})()`)];
  await Promise.all([eve, ada].map((page) => shows(page, "seats-title", "0 of 8")));
  assert.deepEqual(await contexts(eve), [], "sound before the first touch");
  await eve.tap("#seats-title");
  await soundRuns(eve);
  await pad(ada, "plugIn");
  await pushButtons(ada, "Start");
  await shows(ada, "ready", "Ready");
  const bob = rig.run(`bot ${address} --pps 0.01`);
  await pushButtons(ada, "Start");
  await hears(ada, "start");
  await eventually(() => isRunning(eve));
  await nextFrame(eve);
  assert.deepEqual(await notes(eve), []);
  await eve.tap("#sound");
  bob.kill("SIGINT");
  await eventually(async () => (await notes(eve)).length > 0);
});

/** Gives a page, and a function that hard drops a piece there, wins that round, and gives the kinds of effects so far. */
async function watchEffects(rig, reducedMotion) {
  const address = await rig.serve();
  const ada = await rig.open(`${address}/r/main`, { reducedMotion });
  await sit(ada, "ada");
  await ada.evaluate(noteEffects);
  async function dropAndWin() {
    const [bob, before] = [rig.run(`bot ${address} --pps 0.01`), moves(ada).length];
    await shows(ada, "seats-title", "2 of 8");
    await press(ada, "Enter");
    await eventually(() => isRunning(ada));
    await nextFrame(ada);
    await press(ada, "Space");
    await eventually(() => moves(ada).length > before);
    bob.kill("SIGINT");
    await shows(ada, "result", "ada wins");
    return ada.evaluate(() => [...window.effects].sort());
  }
  return { ada, dropAndWin };
}

scenario("a hard drop and a win have effects, which go away", async (rig) => {
  const { ada, dropAndWin } = await watchEffects(rig, "no-preference");
  // What a busy machine draws late has no effect, and then it takes another round.
  await eventually(async () => (await dropAndWin()).join() === "confetti,trail");
  await eventually(async () => (await ada.locator(".effect").count()) === 0);
});

scenario("a system that asks for reduced motion gets no effects", async (rig) => {
  const { dropAndWin } = await watchEffects(rig, "reduce");
  assert.deepEqual(await dropAndWin(), []);
});

scenario("the colour-blind palette reaches the canvas, and is kept", async (rig) => {
  const ada = await rig.open(`${await rig.serve()}/r/main`, {}, watchPainting);
  const hasPalette = async () => COLOUR_BLIND.includes((await eventually(async () => (await paintedBoards(ada))[0]?.piece[0]))[2]);
  await sit(ada, "ada");
  assert.equal(await hasPalette(), false);
  await openSheet(ada, "Settings");
  await ada.getByLabel("Colour-blind palette").check();
  assert.equal(await hasPalette(), true);
  await ada.reload();
  assert.equal(await hasPalette(), true);
});
