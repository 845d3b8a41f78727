// The time from a key until the canvas's pixels show its move.

import { setTimeout as sleep } from "node:timers/promises";
import { sit } from "../page.mjs";
import { watchPainting } from "../painting.mjs";
import { spread, startRound, UNTAPPED, withRig } from "./setting.mjs";

/** Fewer than it takes a piece to land. */
const PRESSES_PER_PIECE = 60;

/** Runs in the page. `nextMove()` looks at the canvas, and sets `moved` to a promise of what the next key makes of it. */
function watchMoves() {
  /** The sum of the columns of the bright cells in the player's well. A piece that moves one cell changes it by 4. */
  function columns() {
    const { x, floor, cell } = window.paintedBoards()[0].well;
    const { data, width } = document.querySelector("#boards canvas").getContext("2d").getImageData(x, floor - 22 * cell, 10 * cell, 22 * cell);
    let sum = 0;
    for (let index = 0; index < 220; index++) {
      const start = 4 * (Math.floor((Math.floor(index / 10) + 0.5) * cell) * width + Math.floor(((index % 10) + 0.5) * cell));
      if (data[start + 3] === 255 && Math.max(...data.subarray(start, start + 3)) > 160) sum += index % 10;
    }
    return sum;
  }

  window.nextMove = () => {
    const before = columns();
    // This listener comes after the page's, and so does its turn in a frame.
    window.moved = new Promise((resolve) => addEventListener("keydown", ({ key, timeStamp }) => {
      const look = (frames) => requestAnimationFrame(() => {
        const ms = performance.now() - timeStamp;
        if (columns() === before + (key === "ArrowLeft" ? -4 : 4)) resolve({ frames, ms });
        else if (frames < 60) look(frames + 1);
        else resolve(null);
      });
      look(1);
    }, { once: true }));
  };
}

export async function keys(seconds = 30) {
  for (const roundTripMs of [0, 200]) {
    await withRig(async (rig) => {
      const address = await rig.serve();
      const ada = await rig.open(`${(await rig.proxy(address, roundTripMs)).address}/r/main`, UNTAPPED, watchPainting);
      await sit(ada, "ada");
      rig.run(`bot ${address} --pps 0.01`);
      await ada.evaluate(watchMoves);
      await startRound(ada);
      const moves = [];
      for (const end = Date.now() + 1000 * seconds; Date.now() < end; ) {
        if (moves.length % PRESSES_PER_PIECE === PRESSES_PER_PIECE - 1) await ada.keyboard.press("Space");
        await ada.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => resolve(window.nextMove()))));
        // A key may come at any point in a frame.
        await sleep(20 + 34 * Math.random());
        await ada.keyboard.press(moves.length % 2 ? "ArrowLeft" : "ArrowRight");
        moves.push(await ada.evaluate(() => window.moved));
      }
      const drawn = moves.filter(Boolean);
      console.log(`keys at ${roundTripMs} ms: of ${moves.length}, ${drawn.filter(({ frames }) => frames === 1).length} are drawn in the next frame`,
        `and ${moves.length - drawn.length} never; ${spread(drawn.map(({ ms }) => ms))}`);
    });
  }
}
