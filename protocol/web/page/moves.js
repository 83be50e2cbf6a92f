// The list of moves.

import { button, html, part, redraw } from "./dom.js";
import { isRoll } from "./game.js";

/** @type {Record<string, string>} */
const glyphs = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {string[]} steps
 * @param {import("./types.js").Frame[]} frames
 * @param {number} at
 * @param {(at: number) => void} go
 * @param {import("./types.js").ReviewedTurn[]} reviewed
 */
export function showMoves(steps, frames, at, go, reviewed = []) {
  const marks = new Map(reviewed.map((turn) => [turn.first_step + turn.steps.length, turn.mark]));
  /** @type {HTMLElement[]} */
  const rows = [];
  let turn = html("span");
  steps.forEach((step, i) => {
    const { side, number } = frames[i];
    if (i === 0 || side !== frames[i - 1].side) {
      if (i === 0 || side === "white") rows.push(html("li", {}, html("span", { class: "number" }, `${number}.`)));
      turn = rows[rows.length - 1].appendChild(html("span", { class: side }));
    }
    const mark = marks.get(i + 1) ?? "";
    const text = (frames[i + 1].notation ?? "").replace(/[[\]]/g, "") + (glyphs[mark] ?? "");
    const style = `${isRoll(step) ? "roll" : ""} ${mark}`;
    turn.append(button({ class: style, tabindex: i + 1 === at ? 0 : -1, "aria-current": String(i + 1 === at) }, () => go(i + 1), text));
  });
  redraw(list, ...rows);
  if (list.contains(document.activeElement)) current()?.focus({ preventScroll: true });
  centre();
}

const list = part("moves");

/** @type {() => HTMLElement | null} */
const current = () => list.querySelector('[aria-current="true"]');

/** Unlike scrollIntoView, this leaves the page itself where it is. */
function centre() {
  list.scrollTop = (current()?.offsetTop ?? 0) - list.clientHeight / 2;
}

new ResizeObserver(centre).observe(list);
