// Plays the end of a round again and again, for the wall.

import load, { Viewer } from "../client/viewer.js";
import { hasMotion, seed } from "../device.js";
import { byId } from "../dom.js";
import { Stage } from "../draw/stage.js";

const FINISH_TICKS = 10 * 60;
/** How long the last boards stay before it starts again. */
const REST_MS = 2500;

const element = byId("wall-finish");
const stage = new Stage(element, () => {});
/** @type {Viewer | null} */
let viewer = null;
let restsUntil = 0;
/** By slot, whether that board is out. @type {boolean[]} */
const areOut = [];

/** @param {Uint8Array} file */
export async function showFinish(file) {
  await load();
  const [next, isRunning] = [new Viewer(file, null, hasMotion, seed(), performance.now()), viewer !== null];
  viewer?.free();
  viewer = next;
  rewind(next);
  if (!isRunning) draw();
}

/** @param {Viewer} replay */
function rewind(replay) {
  const { ticks: [, length], is_paused } = replay.view();
  // Without motion the wall shows the boards as they ended.
  replay.seek(hasMotion ? Math.max(0, length - FINISH_TICKS) : length);
  if (is_paused && hasMotion) replay.press("Space");
}

/** The places are listed beside the replay, so the last two boards can have all its room. @param {import("../client.js").BoardChanges} changes */
function withoutLosers(changes) {
  areOut.length = changes.layout.slots;
  for (const [slot, { is_out }] of changes.cards) areOut[slot] = is_out;
  return { ...changes, layout: { ...changes.layout, hidesLosers: areOut.slice(2).every(Boolean) } };
}

function draw() {
  if (!viewer) return;
  const now = performance.now();
  // The next round has begun, and this replay must not be taken for that one's.
  if (!element.offsetParent) {
    viewer.free();
    viewer = null;
    return stage.clear();
  }
  if (viewer.update(now)) restsUntil = now + REST_MS;
  else if (hasMotion && now > restsUntil) rewind(viewer);
  const changes = viewer.board_changes();
  stage.draw(changes && withoutLosers(changes));
  requestAnimationFrame(draw);
}
