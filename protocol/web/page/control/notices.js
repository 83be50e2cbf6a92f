// Messages to the player that stand apart from the game.

import { Refusal, Unreachable } from "../engine/failures.js";
import { sentence } from "../model/words.js";

/** @typedef {{text: string, details?: string[], isError?: boolean, action?: {label: string, run: () => unknown}}} Notice */

/** @type {Map<string, Notice>} one for each topic */
export const notices = new Map();

export const noticeBoard = { onChange: () => {} };

/** @type {(topic: string, notice: Notice | undefined) => void} */
export function notify(topic, notice) {
  if (notice) notices.set(topic, notice);
  else if (!notices.delete(topic)) return;
  noticeBoard.onChange();
}

/** @type {(error: unknown) => string} a fault of the page's own goes to the console */
export function explain(error) {
  if (error instanceof Refusal || error instanceof Unreachable) return sentence(error.message);
  console.error(error);
  return "Something went wrong in the page. Reload it to go on.";
}

/** @type {(error: unknown, retry?: () => unknown) => void} */
export function notifyFailure(error, retry) {
  notify("failure", { text: explain(error), isError: true, action: retry && { label: "Try again", run: retry } });
}
