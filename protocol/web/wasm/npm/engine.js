// The package's calls, which index.d.ts describes and the Go program in cmd/npm answers.

import { Connection } from "./host/connection.js";

/** @import {Engine, EngineOptions, Position} from "./index.d.ts" */

/** @type {(game: Position, more?: string[]) => Position} leaves out what only follows from a game */
function positionOf(game, more = []) {
  if (typeof game !== "object" || game === null || "then" in game)
    throw new TypeError("a game must be an object such as { variant, start, steps }, and no promise of one");
  const { variant, start, steps = [] } = game;
  if (!Array.isArray(steps)) throw new TypeError("steps must be an array of strings");
  if ("fen" in game && start === undefined) throw new TypeError("the FEN that a game begins with is called start");
  return { variant, start, steps: [...steps, ...more] };
}

/** @param {object} options would lose in JSON a number that is not finite */
function finite(options) {
  const wrong = Object.entries(options).find(([, value]) => typeof value === "number" && !Number.isFinite(value));
  if (wrong) throw new TypeError(`${wrong[0]} cannot be ${wrong[1]}; a search without a limit takes infinite: true`);
  return options;
}

/** @type {(spawn: import("./host/connection.js").Spawn, options?: EngineOptions) => Promise<Engine>} */
export async function connect(spawn, { onDownload } = {}) {
  const connection = new Connection(spawn);
  if (onDownload) connection.onDownload = onDownload;
  let isClosed = false;
  /** @type {Connection["call"]} */
  const call = (...request) =>
    isClosed ? Promise.reject(new Error("the engine is closed")) : connection.call(...request);
  const variants = await call("variants", {});
  return {
    variants,
    play: async (game, ...steps) => call("play", { game: positionOf(game, steps) }),
    roll: async (game) => call("roll", { game: positionOf(game) }),
    legalSteps: async (game) => call("legalSteps", { game: positionOf(game) }),
    choose: async (game, { signal, ...options } = {}) =>
      call("choose", { game: positionOf(game), options: finite(options) }, signal),
    analyse: async (game, { signal, onUpdate, ...options } = {}) =>
      call("analyse", { game: positionOf(game), options: finite(options) }, signal, onUpdate),
    cancel: () => connection.stopAll(),
    close() {
      isClosed = true;
      return connection.end(new Error("the engine is closed"));
    },
  };
}
