// The one panel that can cover a room's page. The client decides which it is.

import { roomName } from "../address.js";
import { byId, dialog, make, write } from "../dom.js";
import { waitForInput } from "../input/gamepad.js";
import { takeKeyboardBack } from "../input/keyboard.js";
import { listReplays, practiceButton } from "../replay/files.js";
import { roomButton } from "./header.js";
import { help } from "./help.js";
import { invite } from "./invite.js";
import { optionsSheet } from "./options.js";
import { personItem } from "./people.js";
import { replaysSheet } from "./replays.js";
import { scoresheet } from "./scoresheet.js";
import { settingsSheet } from "./settings.js";
import { standings } from "./standings.js";
import { tournamentParts } from "./tournament.js";

/** @typedef {import("../client.js").RoomView} RoomView */
/** @typedef {import("../visit.js").Visit} Visit */
/** What the page itself knows about the open sheet. @typedef {import("../keys/sheet.js").KeysState & import("./replays.js").ReplaysState & import("../tournament/sheets.js").TournamentState} SheetState */

/** @type {SheetState} */
let state = {};
/** @type {typeof import("../keys/sheet.js").keysSheet | undefined} */
let keysSheet;

/** @param {Visit} visit */
export function setUpSheet(visit) {
  const close = () => visit.act((room) => room.close_sheet());
  byId("close-sheet").onclick = close;
  // The browser closes a dialog by itself for a phone's back gesture. That event comes late, so it may be stale.
  dialog("sheet").onclose = () => dialog("sheet").open || close();
}

/** @param {RoomView} view @param {Visit} visit */
export function showSheet(view, visit) {
  const [element, { sheet }] = [dialog("sheet"), view];
  const isNew = element.dataset.kind !== (sheet?.kind ?? "");
  element.dataset.kind = sheet?.kind ?? "";
  write("close-sheet", sheet?.kind === "match" || sheet?.kind === "score" ? "Back" : "Close");
  const change = (/** @type {SheetState} */ changed) => {
    if (view.sheet?.kind !== sheet?.kind) return;
    state = changed;
    showSheet(view, visit);
  };
  if (isNew) state = {};
  // The elements of one sheet must not pass for those of the next.
  if (isNew) write("sheet-body");
  if (sheet) {
    const [title, ...body] = content(sheet, view, visit, change);
    write("sheet-title", title);
    write("sheet-body", ...body);
  }
  if (!isNew) return;
  takeKeyboardBack(false);
  waitForInput(null);
  if (!sheet) return element.close();
  if (!element.open) element.showModal();
  // The title takes the focus, so that a stray Enter chooses nothing.
  byId("sheet-title").focus();
  byId("sheet-body").scrollTop = 0;
  if (sheet.kind === "keys" && !keysSheet) loadKeysSheet().then(change);
  if (sheet.kind === "replays") listReplays(roomName).then((replays) => change({ replays }), ({ message }) => change({ problem: message }));
}

/** @returns {Promise<SheetState>} */
async function loadKeysSheet() {
  try {
    const module = await import("../keys/sheet.js");
    await module.load();
    keysSheet = module.keysSheet;
    return {};
  } catch {
    return { warning: "This did not load. Check the connection, and reload the page." };
  }
}

/**
 * @param {import("../client.js").SheetView} sheet @param {RoomView} view @param {Visit} visit @param {(state: SheetState) => void} change
 * @returns {[title: string, ...import("../dom.js").Child[]]}
 */
function content(sheet, view, visit, change) {
  const buttons = (/** @type {string[]} */ labels, className = "row") => make("div", className, ...labels.map((label) => roomButton(label, visit)));
  switch (sheet.kind) {
    case "menu": return ["Menu", make("div", "stack", ...sheet.buttons.map((label) => roomButton(label, visit)), !view.header.is_in_play && practiceButton())];
    case "choices": return [sheet.title, ...sheet.groups.flatMap(([name, labels]) => (labels.length ? [name && make("p", "quiet", name), buttons(labels)] : []))];
    case "players": return ["Players", make("ul", "people", ...sheet.people.map((person) => personItem(person, visit))), sheet.unnamed > 0 && `and ${sheet.unnamed} more watching`];
    case "options": return ["Options", ...optionsSheet(sheet.form, visit)];
    case "last_round": return ["Last round", ...scoresheet(sheet.scores), buttons(sheet.buttons)];
    case "question": return ["Are you sure?", make("p", "warning", sheet.text), buttons(sheet.buttons, "row answers")];
    case "bracket": case "match": case "score": return [sheet.view.title, ...tournamentParts(() => change(state))?.tournamentSheet(sheet, view, visit, state) ?? []];
    case "help": return ["Help", ...help(sheet)];
    case "standings": return ["Standings", make("div", "panels", ...standings(view.tables, view.rivals, view.champions))];
    case "invite": return [roomName, make("div", "invite", ...invite())];
    case "keys": return ["Keys", ...keysSheet?.(state, change) ?? [state.warning]];
    case "settings": return ["Settings", ...settingsSheet()];
    case "replays": return ["Replays", ...replaysSheet(state)];
  }
}
