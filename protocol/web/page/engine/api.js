// Asking the server, which knows the rules and keeps nothing. A request with a signal outlasts an
// outage: it is repeated until it is answered or aborted.

import { send, Unreachable } from "./transport.js";

/** @import {About, Analysis, Answer, CubeDecision, Loaded, Progress, Request, Review, Reviewed, Reviewer, Rules, Scoresheet, StudyReport, GameTotals, Verdict, Wire} from "../types.js" */

const [firstRetry, slowestRetry] = [500, 4000];

/** @type {Map<object, string>} why each request that is being repeated failed */
const waiting = new Map();

export const connection = {
  /** Why the server cannot be reached, or nothing. */
  get outage() {
    return [...waiting.values()][0] ?? "";
  },
  onChange: () => {},
};

/**
 * Returns the last message of the answer, and passes each to a listener.
 * @template {keyof Wire["Routes"]} Route
 * @param {Route} route
 * @param {Request<Route>} request
 * @param {AbortSignal} [signal]
 * @param {(message: Answer<Route>) => void} [listener]
 * @returns {Promise<Answer<Route>>}
 */
async function call(route, request, signal, listener) {
  const stopWaiting = () => waiting.delete(request) && connection.onChange();
  /** @type {Answer<Route> | undefined} */
  let last;
  for (let pause = firstRetry; ; pause = Math.min(2 * pause, slowestRetry)) {
    try {
      await send(route, request, signal, (message) => {
        stopWaiting();
        last = message;
        listener?.(message);
      });
      return /** @type {Answer<Route>} */ (last);
    } catch (error) {
      if (!signal || !(error instanceof Unreachable)) {
        stopWaiting();
        throw error;
      }
      waiting.set(request, error.message);
      connection.onChange();
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}

/** @type {(signal: AbortSignal) => Promise<About>} */
export const about = (signal) => call("about", {}, signal);

/** @type {(variant: string) => Promise<Rules>} */
export const rules = (variant) => call("rules", { variant });

/** @type {(game: Scoresheet, signal?: AbortSignal, skip?: number) => Promise<Answer<"replay">>} without the positions of the first steps to skip */
export const replay = (game, signal, skip = 0) => call("replay", { game, skip }, signal);

/** @typedef {Answer<"roll"> & Partial<Answer<"choose">>} Steps */

/** @type {(game: Scoresheet, signal: AbortSignal) => Promise<Steps>} */
export const roll = (game, signal) => call("roll", { game }, signal);

/** @type {(game: Scoresheet, text: string, signal?: AbortSignal) => Promise<Steps>} */
export const read = (game, text, signal) => call("read", { game, text }, signal);

/** @typedef {Omit<Request<"choose">, "game">} Effort */

/** @type {(game: Scoresheet, effort: Effort, signal: AbortSignal) => Promise<Steps>} */
export const choose = (game, effort, signal) => call("choose", { game, ...effort }, signal);

/** @type {(game: Scoresheet, movetime: number, choices: number, signal: AbortSignal, listener?: (so: Analysis) => void) => Promise<Analysis>} */
export const analyse = (game, movetime, choices, signal, listener) =>
  call("analyse", { game, movetime, choices }, signal, listener);

/** @type {(game: Scoresheet, signal: AbortSignal, listener: (so: {done: number}) => void) => Promise<Reviewed>} as much of the answer as is stored */
export async function review(game, signal, listener) {
  const { review, turning_points, record, reviewer } = await call("review", { game }, signal, listener);
  return /** @type {Reviewed} */ ({ review, turning_points, record, reviewer }); // the last message has them all
}

/** @type {(variant: string, signal: AbortSignal) => Promise<Reviewer>} */
export const reviewer = (variant, signal) => call("reviewer", { variant }, signal);

/** @type {(game: Scoresheet, owner: CubeDecision["owner"], movetime: number, signal: AbortSignal, listener: (so: CubeDecision) => void) => Promise<CubeDecision>} */
export const cube = (game, owner, movetime, signal, listener) =>
  call("cube", { game, owner, movetime }, signal, listener);

/** @type {(variants: string[], time: number, seed: number, signal: AbortSignal, listener: (so: StudyReport) => void) => Promise<StudyReport>} */
export const study = (variants, time, seed, signal, listener) =>
  call("study", { variants, time, seed }, signal, listener);

/** @type {(game: Scoresheet, choice: {turn: string, answer?: string}, signal: AbortSignal) => Promise<Verdict>} against the answer, or else the best */
export const judge = (game, choice, signal) => call("judge", { game, ...choice }, signal);

/** @type {(player: string, records: GameTotals[], signal: AbortSignal) => Promise<Progress>} */
export const summary = (player, records, signal) => call("summary", { player, records }, signal);

/** @type {(variant: string, seed: number, signal: AbortSignal) => Promise<Answer<"puzzles">>} the seed matters only in a house game */
export const puzzles = (variant, seed, signal) => call("puzzles", { variant, seed }, signal);

/** @type {(variant: string, base64: string) => Promise<Loaded[]>} */
export async function importFile(variant, base64) {
  /** @type {Loaded[]} */
  const all = [];
  await call("import", { variant, file: base64 }, undefined, ({ games }) =>
    all.push(.../** @type {Loaded[]} */ (games)),
  );
  return all;
}

/** @type {(games: Scoresheet[]) => Promise<Answer<"export">>} */
export const exportGames = (games) => call("export", { games });

/** @type {(game: Scoresheet, review?: Review) => Promise<string>} */
export const save = async (game, review) => (await call("save", { game, review })).pgn;
