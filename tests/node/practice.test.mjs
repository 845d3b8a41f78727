// Practice on the page, the board in the Keys sheet, and the import of settings.

import assert from "node:assert/strict";
import fumen from "tetris-fumen";
import { buttonIn, chooseInMenu } from "./controls.mjs";
import { LAPTOP, layoutFaults, PHONE, SIDEWAYS_PHONE, SMALL_PHONE } from "./layout.mjs";
import { isRunning, moves, press, retype, shows, sit } from "./page.mjs";
import { scenario } from "./scenario.mjs";
import { eventually } from "./waiting.mjs";

const click = (page, label) => buttonIn(page, "viewer", label).click();
const field = (page, label) => page.locator("#viewer").getByLabel(label, { exact: true });

async function type(page, label, text) {
  await retype(field(page, label), text);
  await press(page, "Enter");
}

/** The stack's rows from the top, as the community's package reads the board's fumen. */
async function stack(page) {
  await click(page, "The board as a fumen");
  const [{ field: cells }] = fumen.decoder.decode(await field(page, "The board's fumen").inputValue());
  return cells.str({ garbage: false }).split("\n").filter(Boolean);
}

async function openFromHome(rig, options) {
  const ada = await rig.open(`${await rig.serve()}/`, options);
  await ada.getByRole("button", { name: "Practice" }).click();
  await shows(ada, "viewer", "Any move starts");
  return ada;
}

scenario("practice takes a fumen and a queue, shows a fault, and undoes it", async (rig) => {
  const ada = await openFromHome(rig);
  await type(ada, "Fumen", "v115@vh");
  await shows(ada, "viewer", "This fumen is damaged");
  assert.deepEqual(await layoutFaults(ada, [LAPTOP], "practice with a problem"), []);
  await type(ada, "Fumen", fumen.encoder.encode([{ field: fumen.Field.create("____XXXXX_") }]));
  await type(ada, "Queue", "io");
  await press(ada, "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space");
  await shows(ada, "viewer", "Fault: 3 presses. Best: left wall, drop · U takes it again");
  assert.deepEqual(await stack(ada), ["IIIIXXXXX_"]);
  await press(ada, "u");
  assert.deepEqual(await stack(ada), ["____XXXXX_"]);
  await press(ada, "o", "n", "Space");
  await eventually(async () => (await stack(ada)).length === 7);
}, { inFirefox: true });

scenario("a countdown takes the screen back from practice, which keeps its board", async (rig) => {
  const link = `${await rig.serve()}/r/main`;
  const ada = await rig.open(link);
  await sit(ada, "ada");
  await press(ada, "Enter");
  await chooseInMenu(ada, "Practice");
  await type(ada, "Queue", "o");
  await press(ada, "s", "Space");
  await shows(ada, "viewer", "1 piece");
  rig.run(`bot ${link} --level 1 --pps 0.01`);
  await eventually(() => isRunning(ada));
  await press(ada, "ArrowLeft");
  await eventually(() => moves(ada).length > 0);
  assert.deepEqual([moves(ada), await ada.locator("#viewer").count()], [["left"], 0]);
  await chooseInMenu(ada, "Concede this round");
  await ada.locator("#lobby").waitFor();
  await chooseInMenu(ada, "Practice");
  assert.deepEqual(await stack(ada), ["OO________", "OO________"]);
});

scenario("practice fits a phone, and is played with its buttons", async (rig) => {
  const sizes = [SMALL_PHONE, SIDEWAYS_PHONE, PHONE];
  const ada = await openFromHome(rig, { viewport: PHONE, isMobile: true, hasTouch: true });
  for (const label of ["Left", "Right", "Hard drop"]) await buttonIn(ada, "viewer", label).tap();
  await shows(ada, "viewer", "Fault: 2 presses. Best: drop");
  const faults = await layoutFaults(ada, sizes, "practice");
  await buttonIn(ada, "viewer", "Undo").tap();
  await buttonIn(ada, "viewer", "Set up").tap();
  assert.deepEqual(await stack(ada), []);
  assert.deepEqual([...faults, ...await layoutFaults(ada, [...sizes, LAPTOP], "practice setup")], []);
});

scenario("Keys takes a file from TETR.IO, and has a board to try it on", async (rig) => {
  const ada = await rig.open(`${await rig.serve()}/r/main`);
  const pick = async (buffer) => {
    const [chooser] = await Promise.all([ada.waitForEvent("filechooser"), buttonIn(ada, "sheet", "Import from TETR.IO").click()]);
    await chooser.setFiles({ name: "config.ttc", mimeType: "application/octet-stream", buffer });
  };
  await chooseInMenu(ada, "Keys");
  await pick(Buffer.from("[handling]"));
  await shows(ada, "sheet", "Nothing is imported: it is not JSON");
  const settings = { controls: { style: "custom", custom: { moveLeft: ["KEYJ", "BUTTON_14"], rotateCCW: ["CONTROLLEFT"] } }, handling: { das: 5.5, irs: "tap" } };
  await pick(Buffer.from(`\ufeff${JSON.stringify(settings)}`, "utf16le"));
  await shows(ada, "sheet", /DAS: 5.5 f \(91.7 ms\).*"BUTTON_14" cannot be bound/);
  assert.deepEqual(await layoutFaults(ada, [LAPTOP], "keys after an import"), []);

  await shows(ada, "sheet", "Click the board");
  await ada.getByRole("application").click();
  await press(ada, "j", "ArrowRight", "Space");
  await shows(ada, "sheet", "Fault: 2 presses. Best: drop");
  await press(ada, "Escape");
  await shows(ada, "sheet", "Click the board");
  await ada.reload();
  await chooseInMenu(ada, "Keys");
  assert.deepEqual(await Promise.all([/^DAS/, /^IRS/].map((label) => ada.getByLabel(label).inputValue())), ["91.7 ms", "tap"]);
}, { inFirefox: true });
