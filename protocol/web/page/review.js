// The review of a game: its chart and the players' totals.

import { button, html, part, percent, points } from "./dom.js";

/** @typedef {import("./types.js").Review} Review */

/**
 * @param {import("./types.js").ReviewAnswer} answer
 * @param {number} at
 * @param {(at: number) => void} go
 */
export function showReview({ review, chart }, at, go) {
  const picture = new DOMParser().parseFromString(chart, "image/svg+xml").documentElement;
  const turns = [...picture.querySelectorAll("[data-step]")];
  turns.forEach((node, i) => {
    const turn = review.turns[i];
    node.classList.toggle("current", at >= turn.first_step && at < turn.first_step + turn.steps.length);
    node.addEventListener("click", () => go(turn.decision?.step ?? turn.first_step));
  });
  const headings = ["player", "luck", "errors", "per choice"].map((text) => html("th", {}, text));
  const totals = html("table", {}, html("tr", {}, ...headings, html("th", { class: "words" }, "worst moments")), ...[review.white, review.black].map((player) => html(
    "tr", {},
    ...[player.name, points(player.luck), points(-player.cost), (100 * player.error_rate).toFixed(2)].map((text) => html("td", {}, text)),
    html("td", { class: "words" }, ...player.worst.map((i) => moment(review.turns[i], go))),
  )));
  part("review-body").replaceChildren(picture, html("div", {}, totals, html("p", {}, account(review)),
    html("p", { class: "muted" }, "Luck and errors are in hundredths of a game. Click a turn in the chart to see it.")));
}

/** @type {(turn: import("./types.js").ReviewedTurn, go: (at: number) => void) => HTMLElement} */
const moment = ({ number, side, mark, decision, first_step }, go) =>
  button({ class: mark, title: mark }, () => go(decision?.step ?? first_step), `${number}${side === "white" ? "." : "…"} ${decision?.played.san}`);

/** @type {(review: Review) => string} */
function account({ start, end, remainder, conceded, white, black }) {
  const rest = conceded === 0 ? "" : `, ${points(conceded)} conceded`;
  return `White began at ${percent(start)} and ended at ${percent(end)}: ${points(white.luck - black.luck)} by luck, `
    + `${points(black.cost - white.cost)} by errors, ${points(remainder)} by the search's depth${rest}.`;
}

/**
 * Says what the review holds of the choice that is due after some steps.
 * @type {(review: Review, at: number) => string}
 */
export function verdict(review, at) {
  const turn = review.turns.find((t) => t.decision?.step === at);
  if (!turn?.decision) return "";
  const cost = turn.cost < 0.0005 ? "" : ` (${points(-turn.cost)}); ${turn.decision.best.san} was better`;
  return `Luck ${points(turn.luck)}. Played ${turn.decision.played.san}: ${turn.mark}${cost}.`;
}
