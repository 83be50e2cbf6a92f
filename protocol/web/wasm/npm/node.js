// The package in Node.

import { existsSync } from "node:fs";
import { Worker } from "node:worker_threads";

import { connect } from "./engine.js";

/** @type {import("./host/connection.js").Spawn} */
function spawn(receive) {
  // The parent's flags, such as --input-type, are not meant for this script.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", receive).on("error", (error) => receive({ kind: "ended", text: error.message }));
  return {
    post: (order) => worker.postMessage(order),
    end: () => worker.terminate(),
    // An idle engine does not keep the process alive.
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
  };
}

/** @type {typeof import("./index.d.ts").createEngine} */
export async function createEngine(options) {
  // A bundle in CommonJS has no address at all.
  if (!import.meta.url || !existsSync(new URL("./node-worker.js", import.meta.url))) {
    throw new Error(
      "@alea-chess/alea cannot find its files from within a bundle: give esbuild --external:@alea-chess/alea, or list the package in Next.js's serverExternalPackages",
    );
  }
  return connect(spawn, options);
}
