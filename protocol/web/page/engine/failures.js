// The two ways in which a request fails.

/** A request that cannot be met, with a reason for the player. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {Partial<import("../types.js").Wire["Error"]>} [details] if it was the server that refused
   */
  constructor(message, { code, field, reason } = {}) {
    super(message);
    this.code = code;
    this.field = field;
    this.reason = reason;
  }
}

/** A request that may be met later. */
export class Unreachable extends Error {}

/** @type {<T>(answer: Promise<T>) => Promise<T | undefined>} gives nothing in place of a Refusal */
export const unlessRefused = (answer) =>
  answer.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  });
