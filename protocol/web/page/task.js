// Work that the user's next move may cut short.

import { part } from "./dom.js";

export class Task {
  #controller = new AbortController();

  /** The signal of the work under way. */
  get signal() {
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /**
   * Begins some work in place of the last, and shows a failure with a way to try again.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {() => void} [retry]
   */
  start(work, retry = () => this.start(work)) {
    this.cancel();
    const { signal } = this;
    part("failure").hidden = true;
    work(signal).catch((error) => {
      if (signal.aborted) return;
      part("failure-text").textContent = messageOf(error);
      part("failure").hidden = false;
      part("retry").onclick = retry;
    });
  }
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function wait(milliseconds, signal) {
  if (milliseconds > 0) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
