// Analysing: going through a game, trying other steps, and asking the engine.

import * as api from "./api.js";
import { enable, find, onClick, part } from "./dom.js";
import { clearFindings, showFindings } from "./findings.js";
import { branch } from "./game.js";
import { showMoves } from "./moves.js";
import { showReview, verdict } from "./review.js";
import { persist, store } from "./store.js";
import { invite, showFrame, shown } from "./table.js";
import { Task, wait } from "./task.js";

/** @typedef {import("./types.js").Game} Game */

const [usualTime, longTime] = [1000, 15_000];
const listedChoices = 12;
/** Whoever runs through a game needs no search of each step. */
const restBeforeSearch = 80;

const task = new Task();
const reviewing = new Task();
const progress = find("review-progress", HTMLProgressElement);

export const analyse = {
  resume: () => go(store.study.at),

  leave() {
    task.cancel();
    stopReview();
  },

  /**
   * @param {Game} game
   * @param {boolean} own whether it is more than a copy of the game being played
   * @param {number} [at]
   */
  adopt(game, own, at = game.steps.length) {
    const { main, game: old, review } = store.study;
    stopReview();
    store.study = { game, at, own, review: JSON.stringify(main ?? old) === JSON.stringify(game) ? review : undefined };
  },

  review() {
    const game = store.study.main ?? store.study.game;
    [part("review").hidden, progress.hidden, progress.value] = [false, false, 0];
    part("review").scrollIntoView({ block: "nearest", behavior: "smooth" });
    reviewing.start(async (signal) => {
      const review = await api.review(game, signal, ({ done }) => (progress.value = done)).finally(() => (progress.hidden = !signal.aborted));
      store.study = { ...store.study, game, main: undefined, review };
      go(store.study.at);
      part("review").scrollIntoView({ block: "nearest", behavior: "smooth" });
    });
  },

  /** @param {number} direction 1 or -1 */
  goByTurn(direction) {
    const frames = shown?.view.frames ?? [];
    const starts = frames.flatMap((frame, i) => (i === 0 || i === frames.length - 1 || frame.side !== frames[i - 1].side ? [i] : []));
    go((direction > 0 ? starts.find((i) => i > store.study.at) : starts.findLast((i) => i < store.study.at)) ?? store.study.at);
  },
};

function stopReview() {
  reviewing.cancel();
  progress.hidden = true;
}

/**
 * @param {number} wanted
 * @param {number} movetime
 */
function go(wanted, movetime = usualTime) {
  const { study } = store;
  const at = Math.max(0, Math.min(wanted, study.game.steps.length));
  const moving = at === study.at + 1;
  study.at = at;
  persist();
  document.body.dataset.due = "";
  showControls(study);
  task.start(async (signal) => {
    const { game } = study;
    const view = await api.view(game, at, signal);
    const review = study.main ? undefined : study.review?.review;
    const position = branch(game, at);
    showMoves(game.steps, view.frames, at, go, review?.turns);
    if (movetime === usualTime) clearFindings(view.frames[at].phase === "over" ? "The game is over" : "Thinking…");
    await showFrame({ game, at, view }, signal, moving);
    if (review) part("comment").append(" ", verdict(review, at));
    invite(take, { typing: true, roll: () => task.start(async (signal) => take(await api.roll(position, signal))) });
    await wait(restBeforeSearch, signal);
    await api.analyse(position, movetime, listedChoices, signal, (analysis) => showFindings(analysis, game.variant, take));
    enable("deeper", view.frames[at].phase !== "over");
  });
}

/** @param {import("./store.js").Study} study */
function showControls({ game, at, main, review }) {
  enable("deeper", false);
  for (const id of ["go-first", "go-back"]) enable(id, at > 0);
  for (const id of ["go-on", "go-last"]) enable(id, at < game.steps.length);
  enable("save-review", Boolean(review));
  part("back-to-game").hidden = !main;
  part("review").hidden = !review && progress.hidden;
  part("review-body").replaceChildren();
  if (review) showReview(review, main ? -1 : at, returnTo);
}

/**
 * Follows the game if the steps are its own, and else branches off.
 * @param {string[]} steps
 */
function take(steps) {
  const { study } = store;
  if (!steps.every((step, i) => study.game.steps[study.at + i] === step)) {
    if (study.at < study.game.steps.length || study.review) study.main ??= study.game;
    [study.game, study.own] = [branch(study.game, study.at, steps), true];
  }
  go(study.at + steps.length);
}

/** @param {number} at in the main game */
function returnTo(at) {
  const { study } = store;
  [study.game, study.main] = [study.main ?? study.game, undefined];
  go(at);
}

onClick("back-to-game", () => returnTo(store.study.game.steps.findIndex((step, i) => step !== store.study.main?.steps[i])));
onClick("go-first", () => go(0));
onClick("go-back", () => go(store.study.at - 1));
onClick("go-on", () => go(store.study.at + 1));
onClick("go-last", () => go(Infinity));
onClick("deeper", () => go(store.study.at, longTime));
