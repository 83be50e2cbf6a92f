// The package in a browser. Bundlers know this way to name a worker.

import { connect } from "./engine.js";
import { webThread } from "./host/connection.js";

/** @type {typeof import("./index.d.ts").createEngine} */
export const createEngine = (options) =>
  connect(
    (receive) => webThread(new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" }), receive),
    options,
  );
