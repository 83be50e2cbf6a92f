// Shows a frame of a game, in either mode, and takes the user's steps in it.

import * as api from "./api.js";
import { board } from "./board.js";
import { showDice } from "./dice.js";
import { button, capital, enable, find, html, part } from "./dom.js";
import { branch, isRoll, other, tag } from "./game.js";
import { games } from "./rules.js";
import { pace, store } from "./store.js";
import { messageOf, wait } from "./task.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").View} View */
/** @typedef {{game: Game, at: number, view: View}} Shown */

const typed = find("typed", HTMLInputElement);

/** @type {Shown | undefined} */
export let shown;

/** @type {(steps: string[]) => void} */
let take = () => {};

board.onAction = (token) => take([token]);

part("entry").addEventListener("submit", async (event) => {
  event.preventDefault();
  const asked = shown;
  if (!asked || !typed.value.trim() || typed.readOnly) return;
  try {
    const steps = await api.read(branch(asked.game, asked.at), typed.value);
    if (asked !== shown) return;
    typed.value = "";
    take(steps);
  } catch (error) {
    part("entry-error").textContent = messageOf(error);
  }
});

/**
 * Shows a frame, in which the user can do nothing yet.
 * @param {Shown} next
 * @param {AbortSignal} signal
 * @param {boolean} [moving] whether to play out the step that led here
 */
export async function showFrame(next, signal, moving = false) {
  const { game, at, view } = (shown = next);
  const frame = view.frames[at];
  const step = game.steps[at - 1] ?? "";
  take = () => {};
  document.body.dataset.due = "";
  part("game-name").textContent = games[game.variant].name;
  part("story").textContent = frame.story ?? "";
  part("prompt").textContent = view.prompt;
  part("comment").textContent = game.comments[at] ?? "";
  part("entry-error").textContent = "";
  part("actions").replaceChildren();
  [typed.readOnly, typed.placeholder] = [true, ""];
  enable("entry-button", false);
  showSeats(game, frame);
  showDice(frame.dice, view, moving && isRoll(step) ? step.length - "roll:".length : 0);
  for (const passing of moving ? (frame.via ?? []) : []) {
    board.show({ board: passing, changed: frame.changed }, store.flipped);
    await wait(pace() * 0.6, signal);
  }
  showBoard([]);
}

/** @param {import("./types.js").Action[]} actions */
function showBoard(actions) {
  if (!shown) return;
  const { frames, marked, danger } = shown.view;
  board.show({ ...frames[shown.at], marked, danger, actions }, store.flipped);
}

/**
 * @param {Game} game
 * @param {import("./types.js").Frame} frame
 */
function showSeats(game, frame) {
  const bottom = store.flipped ? "black" : "white";
  for (const [id, side] of /** @type {const} */ ([["seat-top", other(bottom)], ["seat-bottom", bottom]])) {
    part(id).className = `seat ${frame.side === side && frame.phase !== "over" ? "active" : ""}`;
    part(id).replaceChildren(
      html("span", { class: `chip ${side}` }),
      html("span", { class: "name" }, tag(game, side) || capital(side)),
      html("span", { class: "time", id: `time-${side}`, hidden: "" }),
    );
  }
}

/**
 * Lets the user make the next step in the frame that is shown.
 * @param {(steps: string[]) => void} onSteps
 * @param {{roll?: () => void, typing: boolean}} ways to throw the dice
 */
export function invite(onSteps, ways) {
  if (!shown) return;
  const { actions, frames, thrown } = shown.view;
  const { phase } = frames[shown.at];
  take = (steps) => {
    take = () => {};
    document.body.dataset.due = "";
    onSteps(steps);
  };
  showBoard(actions);
  const buttons = actions.filter((a) => !a.to).map((a) => button({ class: "primary", "data-token": a.token }, () => take([a.token]), a.label));
  if (phase === "roll" && ways.roll) buttons.push(button({ class: "primary", id: "roll", title: "Roll (R)" }, ways.roll, "Roll"));
  part("actions").replaceChildren(...buttons);
  typed.readOnly = phase === "over" || (phase === "roll" && !ways.typing);
  if (!typed.readOnly) typed.placeholder = phase === "act" ? "Or type a move: Nf3" : `Type a roll: ${"256".slice(0, thrown)}`;
  if (phase === "roll" && !ways.roll) typed.focus({ preventScroll: true });
  enable("entry-button", !typed.readOnly);
  document.body.dataset.due = phase;
}
