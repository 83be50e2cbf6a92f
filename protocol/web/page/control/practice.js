// Practice: a puzzle is a game that is not stored, and the choice made at its end is judged.

import * as api from "../engine/api.js";
import { afterAttempt, forget, queueOf } from "../model/cards.js";
import { newRecord, firstSteps } from "../model/game.js";
import { pathTo } from "../model/tree.js";
import { sides, turnNumber } from "../model/words.js";
import { coaching, noteCoaching } from "../store/coaching.js";
import { loadGame } from "../store/sync.js";
import { goTo } from "./cursor.js";
import { show } from "./games.js";
import { nameOf, readGames, reviewGame, reviewOf, sidesOf, toReview } from "./reviews.js";
import { changed, state, update } from "./state.js";
import { Task } from "./task.js";

/** @import {Puzzle} from "../model/cards.js" */
/** @import {Node} from "../model/tree.js" */
/** @import {OwnGame} from "./reviews.js" */
/** @import {Verdict} from "../types.js" */

/**
 * @typedef {object} Exercise
 * @property {Puzzle} puzzle
 * @property {Node} start
 * @property {boolean} isReturn whether it has been tried on an earlier occasion
 * @property {boolean} [isCounted] only the first attempt counts
 * @property {Verdict & {isSolved: boolean}} [verdict]
 * @property {boolean} [isRevealed]
 */

export const practice = {
  variant: "",
  /** @type {Map<string, {name: string, puzzles: Puzzle[]}>} the player's own mistakes, by their rules */
  own: new Map(),
  /** @type {Puzzle[]} all of the variant's */
  puzzles: [],
  /** @type {Exercise | undefined} */
  exercise: undefined,
  /** What is being waited for. */
  waiting: "",
  /** @type {number | undefined} the share of a review that is done */
  reviewing: undefined,
};

/** So many of the latest games are reviewed unasked. */
const freshGames = 3;
/** In one's own game another choice may do as well: one that a review would call good. */
const goodEnough = 0.02;

const [entering, loading, judging] = [new Task(), new Task(), new Task()];
/** @type {Map<string, Puzzle[]>} those that the server has given, by their rules */
const sets = new Map();

/** Whether the library has changed since the mistakes were gathered. */
let isStale = false;
/** The fingerprint of the games that they were gathered from. */
let gathered = "";

export const noteLibraryChange = () => void (isStale = true);

/** @returns {Promise<OwnGame[]>} whoever played against "You" is not the user, and where no side has a name either may be */
function readOwnGames() {
  const { ownNames } = coaching();
  return readGames((summary) => {
    if (!summary.white && !summary.black) return sides;
    const yours = sidesOf("You")(summary);
    return yours.length > 0 ? yours : [...new Set(ownNames.flatMap((name) => sidesOf(name)(summary)))];
  });
}

/** @type {(game: OwnGame) => Puzzle[]} the costliest first */
function mistakesIn(game) {
  const { record, summary } = game;
  const turns = (reviewOf(game)?.review.turns ?? []).filter(
    ({ side, mark, roll_unknown }) =>
      game.sides.includes(side) && ["mistake", "blunder"].includes(mark) && !roll_unknown,
  );
  return turns
    .sort((a, b) => b.cost - a.cost)
    .flatMap(({ decision, number, side }) =>
      !decision
        ? []
        : {
            id: `${record.id} ${decision.step} ${decision.played.turn}`,
            scoresheet: firstSteps(record.scoresheet, decision.step),
            answer: decision.best.turn,
            san: decision.best.san,
            own: {
              source: `${nameOf(summary, "white")} – ${nameOf(summary, "black")}, ${summary.date}`,
              played: `${turnNumber({ number, side })} ${decision.played.san}`,
            },
          },
    );
}

/** @type {(games: OwnGame[]) => string} it changes with their mistakes, and when one of the latest is played on */
const fingerprintOf = (games) =>
  String(
    [
      ...games.flatMap(mistakesIn).map(({ id }) => id),
      ...games
        .slice(0, freshGames)
        .filter((game) => !reviewOf(game))
        .map(({ record }) => `${record.id} ${record.scoresheet.steps.length}`),
    ].sort(),
  );

/** @type {(signal: AbortSignal, reviews: boolean) => Promise<void>} */
async function gatherMistakes(signal, reviews) {
  isStale = false;
  const games = await readOwnGames();
  for (const game of await toReview(games.slice(0, reviews ? freshGames : 0), signal)) {
    await reviewGame(game, signal, (done) => {
      practice.reviewing = done;
      changed();
    });
  }
  signal.throwIfAborted();
  gathered = fingerprintOf(games);
  practice.own = new Map();
  for (const game of games) {
    const [{ variant }, puzzles] = [game.record.scoresheet, mistakesIn(game)];
    if (puzzles.length > 0)
      practice.own.set(variant, {
        name: game.summary.name,
        puzzles: [...(practice.own.get(variant)?.puzzles ?? []), ...puzzles],
      });
  }
}

/** @param {string} variant */
export const leftOfOwn = (variant) => queueOf(coaching(), practice.own.get(variant)?.puzzles ?? [], Date.now()).length;

/** @type {(variant: string, signal: AbortSignal) => Promise<Puzzle[]>} a house game's set grows whenever it runs out */
async function setOf(variant, signal) {
  const known = sets.get(variant) ?? [];
  if (known.some(({ id }) => !coaching().cards[id])) return known;
  const { puzzles } = await api.call("puzzles", { variant, seed: coaching().tried }, signal);
  const more = puzzles.map(({ fen, steps, turn, san }) => ({
    id: `${variant} ${fen} ${steps}`,
    scoresheet: { variant, fen, steps },
    answer: turn,
    san,
  }));
  sets.set(variant, [...known, ...more.filter(({ id }) => !known.some((puzzle) => puzzle.id === id))]);
  return sets.get(variant) ?? [];
}

/** @param {string} waiting */
function waitFor(waiting) {
  Object.assign(practice, { waiting, exercise: undefined, reviewing: undefined });
  update({ exerciseAt: undefined });
}

/** @param {AbortSignal} signal */
async function pose(signal) {
  waitFor("Looking for a puzzle…");
  if (isStale) await gatherMistakes(signal, false);
  const own = practice.own.get(practice.variant)?.puzzles ?? [];
  practice.puzzles = [...own, ...(await setOf(practice.variant, signal))];
  for (const puzzle of queueOf(coaching(), practice.puzzles, Date.now())) {
    const { game, faults } = await loadGame(newRecord(puzzle.scoresheet, "analysis"), signal);
    if (faults.length > 0) continue;
    practice.exercise = { puzzle, start: game.end, isReturn: puzzle.id in coaching().cards };
    show(game, "practice", { flipped: game.end.position.side === "black" });
    update({ exerciseAt: game.end });
    return;
  }
}

/** @param {(signal: AbortSignal) => Promise<void>} work */
function load(work) {
  void loading.start(async (signal) => {
    try {
      await work(signal);
    } finally {
      if (!signal.aborted) Object.assign(practice, { waiting: "", reviewing: undefined });
      changed();
    }
  }, nextPuzzle);
}

/** @param {boolean} reviews */
function begin(reviews) {
  waitFor("Looking for your mistakes…");
  load(async (signal) => {
    await gatherMistakes(signal, reviews);
    if (leftOfOwn(practice.variant) === 0)
      practice.variant = [...practice.own.keys()].find(leftOfOwn) ?? practice.variant;
    await pose(signal);
  });
}

/** A puzzle that is passed over counts as missed, and so returns. */
export function nextPuzzle() {
  if (practice.reviewing !== undefined) return begin(false);
  count(false);
  load(pose);
}

/** @param {string} variant */
export function practise(variant) {
  practice.variant = variant;
  load(pose);
}

export function beginAgain() {
  noteCoaching(forget(coaching(), practice.puzzles));
  load(pose);
}

/** @param {boolean} isSolved */
function count(isSolved) {
  const { exercise } = practice;
  if (!exercise || exercise.isCounted) return;
  exercise.isCounted = true;
  noteCoaching(afterAttempt(coaching(), exercise.puzzle.id, isSolved, Date.now()));
}

/** @param {boolean} [isRevealed] whether the answer is shown */
export function tryAgain(isRevealed = false) {
  const { exercise } = practice;
  if (!exercise) return;
  if (isRevealed) count(false);
  Object.assign(exercise, { verdict: undefined, isRevealed });
  goTo(exercise.start);
}

/** @returns {Node | false} the cursor, if a whole choice leads there from the puzzle */
function attempt() {
  const { cursor, goal, exerciseAt, mode } = state;
  return (
    mode === "practice" &&
    !goal &&
    Boolean(exerciseAt) &&
    cursor !== exerciseAt &&
    pathTo(cursor).some((node) => node.parent === exerciseAt) &&
    !(cursor.position.phase === "act" && cursor.position.side === exerciseAt?.position.side) &&
    cursor
  );
}

/** @type {(exercise: Exercise, node: Node, signal: AbortSignal) => Promise<void>} */
async function judge(exercise, node, signal) {
  const { puzzle, start } = exercise;
  const turn = pathTo(node)
    .slice(pathTo(start).length)
    .map(({ step }) => step)
    .join();
  const verdict = await api.call("judge", { game: puzzle.scoresheet, turn, answer: puzzle.answer }, signal);
  exercise.verdict = {
    ...verdict,
    isSolved: verdict.is_answer || (Boolean(puzzle.own) && verdict.played.loss < goodEnough),
  };
  count(exercise.verdict.isSolved);
  changed();
}

export function keepPractising() {
  entering.keepAt(state.mode === "practice", async (_, signal) => {
    signal.addEventListener("abort", () => loading.cancel());
    const isBack = practice.exercise?.start === state.game.end;
    if (isBack) tryAgain();
    if (isBack && fingerprintOf(await readOwnGames()) === gathered) return;
    signal.throwIfAborted();
    practice.variant = state.game.rules.variant;
    begin(true);
  });
  judging.keepAt(attempt(), async (node, signal) => practice.exercise && judge(practice.exercise, node, signal));
}
