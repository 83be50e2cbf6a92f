// How a request reaches the rules and the engine in the static site, where this file replaces the page's own.

import { Connection, EngineFailure, webThread } from "../host/connection.js";
import { Refusal, Unreachable } from "./failures.js";

export const engine = new Connection((receive) =>
  webThread(new Worker(new URL("worker.js", import.meta.url), { type: "module" }), receive),
);

/** @type {(variant: string, signal?: AbortSignal) => Promise<void>} fetches a game's network, if it can be had */
export const prepare = (variant, signal) => engine.call("prepare", { game: { variant } }, signal);

/**
 * Passes each message of the answer to a listener.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal | undefined} signal
 * @param {(message: any) => void} listener
 */
export async function send(route, request, signal, listener) {
  let last;
  try {
    // No clock runs before the roll, so the wait for the network costs no one time.
    if (route === "roll" || route === "read") await prepare(Reflect.get(request, "game").variant, signal);
    last = await engine.call(route, request, signal, listener);
  } catch (error) {
    signal?.throwIfAborted();
    const { message } = /** @type {Error} */ (error);
    throw error instanceof EngineFailure
      ? new Unreachable(`${message[0].toUpperCase()}${message.slice(1)}.`)
      : new Refusal(message, /** @type {object} */ (error));
  }
  listener(last);
}
