// The turn at the cursor: its dice, what has happened, what is due, and the ways to do it.

import { goTo } from "../control/cursor.js";
import { currentHint, wantsHint } from "../control/hint.js";
import { drivesGame, hurryEngine, setPaused } from "../control/play.js";
import { state, update } from "../control/state.js";
import { isInvited, makeSteps, makeTyped, mayRoll, mayType, roll } from "../control/steps.js";
import { due } from "../model/session.js";
import { recentSteps } from "../model/tree.js";
import { capital, outcomeText } from "../model/words.js";
import { drawDice } from "./dice.js";
import { button, changeDetector, enable, find, html, part, put } from "./dom.js";
import { pressNamed } from "./keys.js";

/** @import {Node} from "../model/tree.js" */

const typed = find("typed", HTMLInputElement);

part("entry").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typed.value.trim();
  typed.value = "";
  if (!text) return roll();
  if (pressNamed(text) || (await makeTyped(text)) || typed.value) return;
  typed.value = text;
  typed.select();
});
typed.addEventListener("input", () => state.entryError && update({ entryError: "" }));

/** Whether Play shows the position in which the game stands. */
const isLive = () => state.mode === "play" && (state.cursor === state.game.end || Boolean(state.goal));

const isElsewhere = () => isLive() && Boolean(due(state.game)) && !drivesGame();

function promptText() {
  const { game, cursor, mode, thinking } = state;
  const hint = currentHint();
  if (mode === "play" && !game.session) return "Start a new game.";
  if (cursor.notes.outcome) return outcomeText(cursor.notes.outcome);
  if (!isLive() || game.result) return cursor.position.prompt;
  if (game.session?.paused) return "The game is paused.";
  if (wantsHint()) return hint ? `Hint: ${hint.text}` : "Looking for a hint…";
  if (isElsewhere()) return `${cursor.position.prompt} Another tab has the game.`;
  return thinking ? `${capital(cursor.position.side)} is thinking…` : cursor.position.prompt;
}

/** @returns {HTMLElement[]} */
function actionButtons() {
  const { game, cursor, mode, thinking, goal } = state;
  /** @type {(id: string, label: string, action: () => unknown, style?: string) => HTMLElement} no click meant for one node reaches the next */
  const offer = (id, label, action, style = "primary") =>
    button({ class: style, "data-action": id, "data-key": `${cursor.serial} ${id}` }, action, label);
  if (mode === "play" && !isLive()) return [offer("return", "Back to the game", () => goTo(game.end))];
  if (mode === "play" && !due(game) && !goal) {
    return [
      offer("new", "New game", () => part("new-game").click()),
      ...(game.session ? [offer("review", "Review", () => part("start-review").click(), "")] : []),
    ];
  }
  if (mode === "play" && game.session?.paused) return [offer("resume", "Resume", () => setPaused(false))];
  if (mode === "play" && thinking) return [offer("hurry", "Move now", hurryEngine, "")];
  return [
    ...(isElsewhere() ? [offer("here", "Play here", () => setPaused(false))] : []),
    ...(mayRoll() ? [offer("roll", "Roll", roll)] : []),
    ...(isInvited()
      ? cursor.position.actions
          .filter((a) => !a.to)
          .map((a) => offer(a.token, a.label.replace(" the ", " "), () => makeSteps(cursor, [a.token])))
      : []),
  ];
}

/** @returns {HTMLElement[]} a paragraph for each turn */
function story() {
  const { cursor } = state;
  // The dice themselves show a plain roll that is still to be played.
  const told = recentSteps(cursor).filter(
    (node) => node !== cursor || !node.isRoll || node.position.effect || node.position.result || node.notes.assumed,
  );
  return [...new Set(told.map((node) => node.mover))].map((side) =>
    html(
      "p",
      {},
      ...told
        .filter((node) => node.mover === side)
        .map(({ position }) => html("span", { class: position.effect && "effect" }, `${position.story} `)),
    ),
  );
}

/** @type {Node | undefined} */
let announced;
const promptChanged = changeDetector();

/** @param {string} prompt tells a screen reader of each step once, and of what is due when the game stands still */
function announce(prompt) {
  const { cursor, game, mode, goal, busy } = state;
  const recent = recentSteps(cursor);
  const news =
    cursor === announced
      ? []
      : recent.slice(announced ? recent.indexOf(announced) + 1 : 0).map(({ position }) => position.story);
  const standsStill =
    !goal && !busy && (mode !== "play" || !["dice", "engine"].includes(due(game) ?? "") || game.session?.paused);
  if (standsStill && promptChanged(prompt, cursor)) news.push(prompt);
  announced = cursor;
  const log = part("announcer");
  if (news.length > 0) log.append(html("p", {}, news.join(" ")));
  if (log.childElementCount > 20) log.firstElementChild?.remove();
}

function placeholder() {
  if (!mayType()) return "";
  if (state.cursor.position.phase === "act") return "Type a move";
  return `Type a roll: ${"256".slice(0, state.game.rules.thrown)}`;
}

const cursorMoved = changeDetector();

export function drawTurn() {
  const { game, cursor, entryError, mode } = state;
  const prompt = promptText();
  const lastRoll = recentSteps(cursor).findLast((node) => node.isRoll);
  const dice = lastRoll?.notes.assumed ? [] : cursor.position.dice;
  put("dice", ...drawDice(dice, game.rules, cursor.serial, cursor.isRoll ? cursor.step.length - "roll:".length : 0));
  put("prompt", prompt);
  put("story", ...story());
  put("actions", ...actionButtons());
  put("entry-error", entryError);
  typed.placeholder = placeholder();
  enable("entry-button", mayType());
  if (cursorMoved(cursor)) part("story").scrollTop = part("story").scrollHeight;
  if (mode !== "library") announce(prompt);
}
