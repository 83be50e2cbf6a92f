// The dice on the table.

import { html, svg } from "./dom.js";

/** The places of each face's pips, in a grid of three by three. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {number} face 0 for a die not yet thrown
 * @param {number} faces
 * @returns {SVGSVGElement}
 */
function drawDie(face, faces) {
  const number = { x: 36, y: 47, "font-size": 32, "font-weight": 600, "text-anchor": "middle" };
  /** @param {number} place */
  const pip = (place) => svg("circle", { cx: 19 + (place % 3) * 17, cy: 19 + Math.floor(place / 3) * 17, r: 6 });
  const shapes =
    faces > 6
      ? [svg("path", { class: "body", d: "M36 3L69 36L36 69L3 36z" }), svg("text", number, String(face || ""))]
      : [svg("rect", { class: "body", x: 3, y: 3, width: 66, height: 66, rx: 13 }), ...pips[face].map(pip)];
  return svg("svg", { viewBox: "0 0 72 72", "aria-hidden": "true" }, ...shapes);
}

/**
 * @param {import("../types.js").Die[]} dice
 * @param {import("../types.js").Rules} rules
 * @param {number} throwId tells one throw from the next, so that each tumbles once
 * @param {number} tumbling how many of the last that throw brought
 * @returns {HTMLElement[]}
 */
export function drawDice(dice, { thrown, faces }, throwId, tumbling) {
  const shown = dice.map(({ face, name, state }, i) => {
    const isNew = i >= dice.length - tumbling;
    const attributes = {
      class: `die ${state} ${isNew ? "rolling" : ""}`,
      role: "img",
      "aria-label": `${face}, ${name}, ${state}`,
      "data-key": isNew && throwId,
    };
    return html("div", attributes, drawDie(face, faces), html("span", {}, name));
  });
  while (shown.length < thrown) shown.push(html("div", { class: "die blank" }, drawDie(0, faces)));
  return shown;
}
