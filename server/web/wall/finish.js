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
  // The places are listed beside the replay, so the last two boards can have all its room.
  if (changes) Object.assign(changes.layout, { hidesLosers: true });
  stage.draw(changes);
  requestAnimationFrame(draw);
}
