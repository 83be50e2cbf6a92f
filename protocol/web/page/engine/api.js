// Asking the server, which knows the rules and keeps nothing. A request with a signal outlasts an
// outage: it is repeated until it is answered or aborted.

import { Unreachable } from "./failures.js";
import { send } from "./transport.js";

/** @import {Answer, Request, Reviewed, Scoresheet, Wire} from "../types.js" */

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
export async function call(route, request, signal, listener) {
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

/** @type {(game: Scoresheet, signal: AbortSignal, listener: (so: {done: number}) => void) => Promise<Reviewed>} as much of the answer as is stored */
export async function review(game, signal, listener) {
  const { review, turning_points, record, reviewer } = await call("review", { game }, signal, listener);
  return /** @type {Reviewed} */ ({ review, turning_points, record, reviewer }); // the last message has them all
}
