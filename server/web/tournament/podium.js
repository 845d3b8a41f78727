// Who came where in a tournament.

import { make } from "../dom.js";

const STEPS = 3;

/** @param {[place: string, name: string][]} places The best comes first. */
export function podium(places) {
  const placed = (/** @type {number} */ step) => places.filter(([place]) => parseInt(place) === step);
  const steps = [2, 1, 3].map(placed).filter((sharers) => sharers.length > 0);
  const others = places.filter(([place]) => parseInt(place) > STEPS);
  return [
    steps.length > 0 && make("div", "podium", ...steps.map((sharers) => make("div", `step p${parseInt(sharers[0][0])}`,
      ...sharers.map(([, name]) => make("b", {}, make("bdi", {}, name))), make("p", {}, sharers[0][0])))),
    others.length > 0 && make("ul", "places paged", ...others.map(([place, name]) => make("li", {}, make("span", "place", place), make("span", "name", name)))),
  ];
}
