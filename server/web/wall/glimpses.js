// Several matches side by side, each with its names, its score and its boards.

import { byId, fill, make } from "../dom.js";
import { Stage } from "../draw/stage.js";
import { toned } from "../widgets.js";

const MAX_GLIMPSES = 4;

const frames = Array.from({ length: MAX_GLIMPSES }, () => {
  const [caption, boards] = [make("div", "caption"), make("div", "boards")];
  return { caption, stage: new Stage(boards, () => {}), element: make("section", { className: "glimpse", hidden: true }, caption, boards) };
});

byId("glimpses").append(...frames.map(({ element }) => element));

/** @param {import("../client.js").MatchCard[]} matches */
export function showGlimpses(matches) {
  byId("glimpses").className = `of-${matches.length}`;
  frames.forEach(({ element, caption }, index) => {
    element.hidden = index >= matches.length;
    if (element.hidden) return;
    const { round, state, sides: [[one, oneScore], [other, otherScore]] } = matches[index];
    fill(caption, toned(one, "name"), make("b", {}, `${oneScore}–${otherScore}`), toned(other, "name"),
      make("small", "quiet", round, state.text && state.text !== "playing" && make("span", state.tone, ` · ${state.text}`)));
  });
}

/** @param {(import("../client.js").BoardChanges | undefined)[]} changes */
export function drawGlimpses(changes) {
  changes.forEach((each, index) => frames[index].stage.draw(each && { ...each, layout: { ...each.layout, is_own: false } }));
}
