// What the engine makes of a position: the ranked choices, or the heat map of rolls, and the gauge.

import { board } from "./board.js";
import { button, capital, html, part, percent, points, redraw } from "./dom.js";

/** @typedef {import("./types.js").Analysis} Analysis */
/** @typedef {import("./types.js").Line} Line */
/** @typedef {(steps: string[]) => void} Take */

/** @type {(line: Line) => string[]} */
const stepsOf = (line) => line.pv.slice(0, line.turn.split(",").length);

/** @param {number} score White's */
export function showGauge(score) {
  const gauge = part("gauge");
  gauge.ariaValueNow = String(Math.round(100 * score));
  gauge.title = `White's expected score: ${percent(score)}`;
  gauge.querySelector("div")?.style.setProperty("height", percent(score));
}

/** @param {string} title */
export function clearFindings(title) {
  part("findings-title").textContent = title;
  part("effort").textContent = "";
  part("findings-body").replaceChildren();
}

/**
 * @param {Analysis} analysis
 * @param {string} variant
 * @param {Take} take
 */
export function showFindings(analysis, variant, take) {
  const { side, ev, depth, choices, rolls } = analysis;
  showGauge(side === "white" ? ev : 1 - ev);
  if (!choices && !rolls) return;
  part("findings-title").textContent = `${choices ? "Choices" : "Rolls"}: ${percent(ev)} for ${capital(side)}`;
  part("effort").textContent = `depth ${depth}`;
  // Arrows for several turns of several moves could not be told apart.
  const arrows = (choices ?? []).slice(0, 3).map((choice, i) => ({ steps: stepsOf(choice), best: i === 0 })).filter((a) => a.best || a.steps.length === 1);
  board.pieces.point(arrows);

  /** @type {(node: HTMLElement, line: Line) => HTMLElement} */
  const previewing = (node, line) => {
    for (const event of ["pointerenter", "focusin"]) node.addEventListener(event, () => board.pieces.point([{ steps: stepsOf(line), best: true }]));
    for (const event of ["pointerleave", "focusout"]) node.addEventListener(event, () => board.pieces.point(arrows));
    return node;
  };
  redraw(part("findings-body"), choices ? choiceTable(choices, variant, take, previewing) : heatMap(rolls ?? [], ev, take, previewing));
}

/** @typedef {(node: HTMLElement, line: Line) => HTMLElement} Previewing */

/** @type {(choices: import("./types.js").Choice[], variant: string, take: Take, previewing: Previewing) => HTMLElement} */
function choiceTable(choices, variant, take, previewing) {
  const headings = ["choice", "score", "loss", variant === "superperm" ? "mated" : "king falls"];
  const rows = choices.map((choice) => {
    const cells = [html("button", {}, choice.san), percent(choice.ev), choice.loss < 0.0005 ? "" : points(-choice.loss), choice.king_risk > 0 ? percent(choice.king_risk) : "–"];
    const row = html("tr", { title: `${choice.san} ${choice.line}` }, ...cells.map((cell) => html("td", {}, cell)));
    row.addEventListener("click", () => take(stepsOf(choice)));
    return previewing(row, choice);
  });
  return html("table", {}, html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", {}, text)))), html("tbody", {}, ...rows));
}

/** @type {(rolls: import("./types.js").Roll[], mean: number, take: Take, previewing: Previewing) => HTMLElement} */
function heatMap(rolls, mean, take, previewing) {
  const few = rolls.length <= 8;
  const reach = Math.max(0.02, ...rolls.map((roll) => Math.abs(roll.ev - mean)));
  const cells = rolls.map((roll) => {
    const luck = roll.ev - mean;
    const title = `${roll.roll}: chance ${percent(roll.prob)}, ${roll.san || "the game ends"}, score ${percent(roll.ev)}, luck ${points(luck)}`;
    const cell = button(
      { class: luck < 0 ? "cold" : "warm", title, "aria-label": title, "data-roll": roll.roll },
      () => take([`roll:${roll.roll}`]),
      html("b", {}, roll.roll), few ? html("small", {}, roll.san) : "", html("small", {}, few ? percent(roll.ev) : (100 * roll.ev).toFixed(1)),
    );
    // The root spreads the colours over the ordinary rolls, when one takes the king.
    cell.style.setProperty("--heat", percent(0.75 * Math.sqrt(Math.abs(luck) / reach)));
    return previewing(cell, roll);
  });
  return html("div", { class: few ? "heat few" : "heat" }, ...cells);
}
