// What a reload must not lose. Each tab has its own copy, and a new tab begins with the latest of any.

import { newGame } from "./game.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Side} Side */

/**
 * A game being played.
 * @typedef {object} Sitting
 * @property {Game} game
 * @property {Side[]} people the sides that the engine does not play
 * @property {number} level
 * @property {number} seed of the engine's errors
 * @property {string} dice "auto", "click" or "typed"
 * @property {{white: number, black: number, increment: number}} [clock] in milliseconds
 * @property {string} ending why the game has a result that the board did not bring
 * @property {boolean} paused
 */

/**
 * A game being analysed.
 * @typedef {object} Study
 * @property {Game} game
 * @property {number} at
 * @property {Game} [main] the game that this one branched off from
 * @property {import("./types.js").ReviewAnswer} [review] of the main game
 * @property {boolean} own whether it is more than a copy of the game being played
 */

/**
 * @typedef {object} Store
 * @property {"play" | "analyse"} mode
 * @property {boolean} flipped
 * @property {Record<string, string>} settings by the names of their fields
 * @property {Record<string, string>} choices for the last new game, likewise
 * @property {Sitting} [sitting]
 * @property {Study} study
 */

// The key holds the version of the format.
const key = "alea.1";

/** @returns {Partial<Store>} */
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "{}");
  } catch {
    return {}; // the browser may forbid storage
  }
}

/** @type {Store} */
export const store = {
  mode: "play",
  flipped: false,
  settings: { theme: "auto", pace: "650", thinking: "400" },
  choices: { variant: "dice", players: "white", clock: "", dice: "auto", level: "8" },
  study: { game: newGame("dice"), at: 0, own: false },
  ...recall(),
};

export function persist() {
  try {
    const text = JSON.stringify(store);
    sessionStorage.setItem(key, text);
    localStorage.setItem(key, text);
  } catch {
    // The page works on without storage.
  }
}

/** The milliseconds for which a step is shown. */
export const pace = () => Number(store.settings.pace);
