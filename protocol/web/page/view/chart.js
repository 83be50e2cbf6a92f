// White's expected score through a reviewed game, with a dot for each error.

import { errorGlyphs, percent, plain, turnNumber } from "../model/words.js";
import { html, svg } from "./dom.js";

/** @import {Review, ReviewedTurn} from "../types.js" */

/** @type {(turn: ReviewedTurn) => number} */
const whiteScore = ({ side, ev }) => (side === "white" ? ev : 1 - ev);

/**
 * @param {Review} review
 * @param {number} current the index of the turn at the cursor, or -1
 * @param {(turn: ReviewedTurn) => void} go
 */
export function drawChart({ start, turns }, current, go) {
  const count = turns.length;
  const curve = [
    [0, start],
    ...turns.map((turn, i) => [i + 0.5, whiteScore(turn)]),
    [count, whiteScore(turns[count - 1])],
  ]
    .map(([x, y]) => `${x},${1 - y}`)
    .join(" ");
  const area = svg(
    "svg",
    { viewBox: `0 0 ${count} 1`, preserveAspectRatio: "none" },
    svg("polygon", { points: `0,1 ${curve} ${count},1` }),
    svg("path", { d: `M0 .5H${count}` }),
  );
  const columns = turns.map((turn, i) => {
    const glyph = errorGlyphs[turn.mark];
    const title = `${turnNumber(turn)} ${plain(turn.decision?.played.san ?? "")}: White ${percent(whiteScore(turn))}`;
    return html(
      "div",
      { title, class: i === current && "current", "data-turn": i, onclick: () => go(turn) },
      glyph !== undefined && html("i", { class: `glyph-${glyph}`, style: `bottom: ${percent(whiteScore(turn))}` }),
    );
  });
  // The keys reach every turn through the move list, and the turning points are buttons.
  const label = `White's expected score by turn, from ${percent(start)} to ${percent(whiteScore(turns[count - 1]))}`;
  return html(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    area,
    html("div", { class: "columns" }, ...columns),
  );
}
