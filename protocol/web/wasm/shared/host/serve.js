// The worker's end of connection.js.

import { startProgram } from "./program.js";

/** @typedef {{id: number, route: string, body: string} | {id: number, route?: undefined}} Order a request, or word to stop it */
/** @typedef {{file: string, loaded: number, size: number, failure?: string}} Download */
/** @typedef {{kind: "more" | "last" | "error", id: number, text: string} | {kind: "download", download: Download} | {kind: "warning", text: string} | {kind: "ended", text: string}} Reply */

/**
 * Starts the engine, and returns what takes orders for it.
 * @param {import("./program.js").Load} load
 * @param {(reply: Reply) => void} post
 * @returns {(order: Order) => void}
 */
export function serve(load, post) {
  /** @param {unknown} reason */
  const end = (reason) => post({ kind: "ended", text: reason instanceof Error ? reason.message : String(reason) });
  const started = startProgram(load, { exit: (code) => end(`it ended with status ${code}`) }).then((host) => {
    host.reply = (id, kind, text) => post({ kind, id, text });
    return host;
  });
  return (order) =>
    void started
      .then((host) =>
        order.route === undefined ? host.stop?.(order.id) : host.call?.(order.id, order.route, order.body),
      )
      .catch(end);
}
