// Playing a game: whose step it is, and what a player may do beside it.

import * as api from "./api.js";
import { board } from "./board.js";
import { runClock, showClock } from "./clock.js";
import { ask, capital, enable, onClick, part } from "./dom.js";
import { branch, isRoll, newGame, other } from "./game.js";
import { showMoves } from "./moves.js";
import { pace, persist, store } from "./store.js";
import { invite, showFrame, shown } from "./table.js";
import { Task, wait } from "./task.js";

/** @typedef {import("./store.js").Sitting} Sitting */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Side} Side */

const longestSearch = 60_000;
const hintTime = 500;

const task = new Task();
const hinting = new Task();

export const play = {
  /** @type {(at: number) => void} */
  onStepChosen: () => {},

  /** @param {string[]} steps to make first */
  resume(steps = []) {
    hinting.cancel();
    task.start((signal) => run(steps, signal), () => play.resume());
  },

  leave() {
    task.cancel();
    hinting.cancel();
  },
};

/**
 * Goes on until a person is needed, or the game is over.
 * @param {string[]} steps
 * @param {AbortSignal} signal
 */
async function run(steps, signal) {
  const sitting = store.sitting;
  if (!sitting) return showEmptyTable(signal);
  let view = steps.length > 0 ? await make(sitting, steps, signal) : await show(sitting, signal);
  for (;;) {
    const { side, phase } = view.frames[view.frames.length - 1];
    const byPerson = sitting.people.includes(side);
    const onFlag = () => lose(sitting, side, "has run out of time");
    if (phase === "over" || sitting.game.result || sitting.paused) {
      document.body.dataset.due = sitting.paused ? "paused" : "over";
      return;
    }
    if (phase === "roll" ? sitting.dice === "typed" || (byPerson && sitting.dice === "click") : byPerson) {
      if (byPerson) runClock(sitting.clock, side, signal, onFlag);
      const roll = () => task.start(async (signal) => run(await api.roll(sitting.game, signal), signal), () => play.resume());
      return invite(play.resume, sitting.dice === "typed" ? { typing: true } : { typing: false, roll });
    }
    if (sitting.game.steps.length > 0) await wait(pace(), signal);
    if (phase === "roll") {
      view = await make(sitting, await api.roll(sitting.game, signal), signal);
    } else {
      const stopClock = runClock(sitting.clock, side, signal, onFlag);
      view = await make(sitting, await api.choose(sitting.game, effort(sitting), signal).finally(stopClock), signal);
    }
  }
}

/** @param {AbortSignal} signal */
async function showEmptyTable(signal) {
  const game = newGame(store.choices.variant);
  const view = await api.view(game, 0, signal);
  await showFrame({ game, at: 0, view }, signal);
  showMoves([], view.frames, 0, play.onStepChosen);
  part("prompt").textContent = "Start a new game.";
  for (const id of ["undo", "take-back", "hint", "pause", "resign"]) enable(id, false);
}

/** @type {(sitting: Sitting) => api.Effort} */
function effort({ level, seed, clock }) {
  return clock
    ? { level, seed, movetime: longestSearch, clock: { left: [clock.white, clock.black], increment: clock.increment } }
    : { level, seed, movetime: Number(store.settings.thinking) };
}

/**
 * Makes steps one at a time, so that each can be seen.
 * @param {Sitting} sitting
 * @param {string[]} steps
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
async function make(sitting, [step, ...later], signal) {
  sitting.game = branch(sitting.game, sitting.game.steps.length, [step]);
  const view = await show(sitting, signal, true);
  if (later.length === 0) return view;
  await wait(pace(), signal);
  return make(sitting, later, signal);
}

/**
 * @param {Sitting} sitting
 * @param {AbortSignal} signal
 * @param {boolean} moving whether the last step is new
 * @returns {Promise<View>}
 */
async function show(sitting, signal, moving = false) {
  const { game, clock, people } = sitting;
  const at = game.steps.length;
  persist();
  const view = await api.view(game, at, signal);
  const { side, phase } = view.frames[at];
  if (moving && clock && view.frames[at - 1].side !== side) clock[other(side)] += clock.increment;
  const drawn = showFrame({ game, at, view }, signal, moving);
  const goesOn = phase !== "over" && !game.result;
  showClock(clock);
  showMoves(game.steps, view.frames, at, play.onStepChosen);
  if (game.result || (sitting.paused && goesOn)) part("prompt").textContent = game.result ? sitting.ending : "The game is paused.";
  enable("undo", goesOn && at > 0 && people.includes(side) && view.frames[at - 1].side === side && !isRoll(game.steps[at - 1]));
  enable("take-back", lastDecision(sitting, view) >= 0);
  enable("hint", goesOn && phase === "act" && people.includes(side));
  enable("resign", goesOn && people.length > 0);
  enable("pause", goesOn);
  part("pause").textContent = sitting.paused ? "Resume" : "Pause";
  await drawn;
  return view;
}

/**
 * Returns the number of steps before a person's last choice in an earlier turn, or -1. Its dice stay as they fell.
 * @param {Sitting} sitting
 * @param {View} view
 * @returns {number}
 */
function lastDecision({ people, game }, { frames }) {
  let now = frames.length - 1;
  while (now > 0 && frames[now - 1].side === frames[now].side && frames[now].phase !== "over") now--;
  return frames.findLastIndex((frame, i) => i < now && frame.phase === "act" && people.includes(frame.side)
    && (i === 0 || isRoll(game.steps[i - 1]) || frames[i - 1].side !== frame.side));
}

/** @type {(sitting: Sitting, side: Side, how: string) => void} */
function lose(sitting, side, how) {
  sitting.game = { ...sitting.game, result: side === "white" ? "0-1" : "1-0" };
  [sitting.ending, sitting.paused] = [`${capital(side)} ${how}. ${capital(other(side))} wins.`, false];
  play.resume();
}

/** @type {(id: string, action: (sitting: Sitting, view: View) => unknown) => void} */
const control = (id, action) => onClick(id, () => store.sitting && shown && action(store.sitting, shown.view));

/** @type {(sitting: Sitting, length: number) => void} */
function rewind(sitting, length) {
  task.cancel();
  sitting.game = branch(sitting.game, length);
  if (sitting.clock && sitting.clock.white * sitting.clock.black === 0) sitting.clock = undefined; // after a flag, the game goes on untimed
  for (const id of ["undo", "take-back"]) enable(id, false);
  play.resume();
}

control("undo", (sitting, view) => rewind(sitting, view.frames.length - 2));
control("take-back", (sitting, view) => rewind(sitting, lastDecision(sitting, view)));

control("pause", (sitting) => {
  sitting.paused = !sitting.paused;
  play.resume();
});

control("resign", async (sitting, { frames }) => {
  const side = sitting.people.length === 1 ? sitting.people[0] : frames[frames.length - 1].side;
  part("resign-title").textContent = `Does ${capital(side)} resign?`;
  if (await ask("resign-dialog") && document.body.dataset.due !== "over") lose(sitting, side, "resigns");
});

control("hint", ({ game }) => hinting.start(async (signal) => {
  const [best] = (await api.analyse(game, hintTime, 1, signal)).choices ?? [];
  board.pieces.point([{ steps: best.turn.split(","), best: true }]);
  part("prompt").textContent = `Hint: ${best.san}`;
}));
