// A tournament's sheets: the bracket, one match, and the score that a referee sets.

import { byId, make } from "../dom.js";
import { roomButton } from "../panels/header.js";
import { showSheet } from "../panels/sheet.js";
import { button, toned } from "../widgets.js";
import { bracketView, startAt } from "./bracket.js";

/** @typedef {import("../client.js").TournamentSheetView} SheetView */
/** @typedef {import("../client.js").RoomView} RoomView */
/** @typedef {import("../visit.js").Visit} Visit */
/**
 * @typedef {object} TournamentState What lasts for as long as one sheet is open.
 * @property {boolean} [hasStarted] Whether the bracket has been brought to its first match.
 * @property {string[]} [labels] All the buttons that a match has had.
 */

/** Draws the open bracket again. @type {(() => void) | undefined} */
let redraw;

addEventListener("resize", () => redraw?.());

/** @param {{ kind: string, view: SheetView }} sheet @param {RoomView} view @param {Visit} visit @param {TournamentState} state */
export function tournamentSheet({ kind, view: sheet }, view, visit, state) {
  redraw = () => showSheet(view, visit);
  const body = kind === "bracket" ? bracketSheet(sheet, view, visit, state) : kind === "match" ? matchSheet(sheet, visit, state) : scoreSheet(sheet, visit);
  return [...body, make("p", { className: `notice ${sheet.notice?.tone}`, role: "status" }, sheet.notice?.text)];
}

/** @param {SheetView} sheet */
const lines = (sheet) => make("p", {}, ...sheet.lines.flatMap((line) => [toned(line), " "]));

/** @param {SheetView} sheet @param {RoomView} view @param {Visit} visit @param {TournamentState} state */
function bracketSheet(sheet, { bracket, tournament_bar }, visit, state) {
  if (!bracket) return [];
  // By then the sheet is on the screen.
  if (!state.hasStarted) queueMicrotask(() => byId("sheet-body").querySelectorAll(".bracket").forEach((each) => startAt(each, sheet.cursor)));
  state.hasStarted = true;
  const ready = tournament_bar?.is_called && button("Ready", () => visit.act((room) => room.toggle_ready()), "main");
  return [
    make("div", { key: "steps", className: "steps", hidden: sheet.lines.length === 0 }, lines(sheet), ready),
    ...bracketView(bracket, (id) => visit.act((room) => room.open_match(id)), () => redraw?.()),
  ];
}

/** A match goes on under its sheet. So that no button moves, new ones come last and old ones stay, disabled. @param {SheetView} sheet @param {Visit} visit @param {TournamentState} state */
function matchSheet(sheet, visit, state) {
  state.labels = [...new Set([...state.labels ?? [], ...sheet.buttons])];
  const choice = (/** @type {string} */ label) =>
    make("button", { key: label, type: "button", disabled: !sheet.buttons.includes(label), onclick: () => visit.act((room) => room.click(label)) }, label);
  return [make("div", "summary", lines(sheet)), make("div", "stack", ...state.labels.map(choice))];
}

/** @param {SheetView} sheet @param {Visit} visit */
function scoreSheet({ score, buttons }, visit) {
  const step = (/** @type {number} */ side, /** @type {number} */ by) => make("button", {
    type: "button", ariaLabel: `One ${by > 0 ? "more" : "less"} for ${score[side][0]}`, onclick: () => visit.act((room) => room.step_score(side === 1, by)),
  }, by > 0 ? "+" : "−");
  return [
    ...score.map(([name, rounds], side) => make("div", "score", make("span", "name strong", name), step(side, -1), make("b", {}, rounds), step(side, 1))),
    ...buttons.map((label) => roomButton(label, visit, "main")),
  ];
}
