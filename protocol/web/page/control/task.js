// Work that the user's next move may cut short.

import { notifyFailure } from "./notices.js";

export class Task {
  #controller = new AbortController();
  /** @type {unknown} */
  #subject;
  #onFailure;

  /** @param {typeof notifyFailure} onFailure */
  constructor(onFailure = notifyFailure) {
    this.#onFailure = onFailure;
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#subject = undefined;
  }

  /**
   * Begins some work in place of the last, and shows a failure.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {() => void} [retry]
   */
  async start(work, retry) {
    this.cancel();
    const { signal } = this.#controller;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.#onFailure(error, retry);
    }
  }

  /**
   * Has the work done once for a subject, for as long as that is the one passed; without one it stops.
   * @template T
   * @param {T | undefined | false} subject
   * @param {(subject: T, signal: AbortSignal) => Promise<unknown>} work
   */
  keepAt(subject, work) {
    if ((subject || undefined) === this.#subject) return;
    if (!subject) return this.cancel();
    const begin = () => {
      void this.start(
        (signal) => work(subject, signal),
        () => this.#subject === subject && begin(),
      );
      this.#subject = subject;
    };
    begin();
  }
}

/** @type {(milliseconds: number, signal: AbortSignal) => Promise<void>} */
export async function wait(milliseconds, signal) {
  if (milliseconds > 0) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
