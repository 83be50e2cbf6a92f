// Talking to the server, which knows the rules and keeps nothing.

/** @typedef {import("./types.js").Game} Game */

/**
 * Returns the last message of the answer, and passes each to a listener.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @param {(message: any) => void} [listener]
 * @returns {Promise<any>}
 */
async function call(route, request, signal, listener) {
  const response = await fetch(`api/${route}`, { method: "POST", body: JSON.stringify(request), signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is alea serve still running? Your game is safe.");
  });
  if (!response.body || response.headers.get("Content-Type") !== "application/json") throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, last] = ["", undefined];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      signal?.throwIfAborted();
      if (message.error) throw new Error(message.error);
      last = message;
      listener?.(message);
    }
  }
  signal?.throwIfAborted();
  return last;
}

/** @type {() => Promise<import("./types.js").About>} */
export const about = () => call("about", {});

/** @type {(game: Game, at: number, signal?: AbortSignal) => Promise<import("./types.js").View>} */
export const view = (game, at, signal) => call("view", { game, at }, signal);

/** @type {(game: Game, signal?: AbortSignal) => Promise<string[]>} */
export const roll = async (game, signal) => (await call("roll", { game }, signal)).steps;

/** @type {(game: Game, text: string, signal?: AbortSignal) => Promise<string[]>} */
export const read = async (game, text, signal) => (await call("read", { game, text }, signal)).steps;

/** @typedef {{movetime: number, level: number, seed: number, clock?: {left: number[], increment: number}}} Effort */

/** @type {(game: Game, effort: Effort, signal: AbortSignal) => Promise<string[]>} */
export const choose = async (game, effort, signal) => (await call("choose", { game, ...effort }, signal)).steps;

/** @typedef {import("./types.js").Analysis} Analysis */

/** @type {(game: Game, movetime: number, choices: number, signal: AbortSignal, listener?: (so: Analysis) => void) => Promise<Analysis>} */
export const analyse = (game, movetime, choices, signal, listener) => call("analyse", { game, movetime, choices }, signal, listener);

/** @type {(game: Game, signal: AbortSignal, listener: (so: {done: number}) => void) => Promise<import("./types.js").ReviewAnswer>} */
export const review = (game, signal, listener) => call("review", { game }, signal, listener);

/** @type {(variant: string, base64: string) => Promise<{games: {game?: Game, error?: string}[], more: boolean}>} */
export const load = (variant, base64) => call("load", { variant, file: base64 });

/** @type {(game: Game) => Promise<string>} */
export const save = async (game) => (await call("save", { game })).pgn;
