// Games as lists of steps.

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Side} Side */

/** @type {(variant: string, fen?: string, steps?: string[]) => Game} */
export const newGame = (variant, fen = "", steps = []) => ({ variant, fen, steps, tags: [], comments: {}, result: "" });

/**
 * Returns a game's first steps, and then some others.
 * @param {Game} game
 * @param {number} length
 * @param {string[]} more
 * @returns {Game}
 */
export function branch(game, length, more = []) {
  const comments = Object.fromEntries(Object.entries(game.comments).filter(([at]) => Number(at) <= length));
  return { ...game, steps: [...game.steps.slice(0, length), ...more], comments, result: "" };
}

/** @type {(step: string) => boolean} */
export const isRoll = (step) => step.startsWith("roll:");

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "white" ? "black" : "white");

/** @type {(game: Game, name: string) => string} */
export function tag(game, name) {
  const value = game.tags.find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1] ?? "";
  return value.startsWith("?") ? "" : value;
}

/** @type {(game: Game) => string} */
export function linkTo({ variant, fen, steps }) {
  const query = new URLSearchParams({ variant, ...(fen && { fen }), ...(steps.length > 0 && { steps: steps.join(",") }) });
  return `${location.origin}${location.pathname}#${query.toString().replace(/%(2C|2F|3A)/g, decodeURIComponent)}`;
}

/** @type {(hash: string) => Game | undefined} */
export function fromLink(hash) {
  const query = new URLSearchParams(hash.slice(1));
  const variant = query.get("variant");
  return variant ? newGame(variant.toLowerCase(), query.get("fen") ?? "", query.get("steps")?.split(/[ ,]+/).filter(Boolean)) : undefined;
}
