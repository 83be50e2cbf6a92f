import { parentPort } from "node:worker_threads";

import { serve } from "./host/serve.js";
import { load } from "./node-files.js";

parentPort?.on(
  "message",
  serve(load, (reply) => parentPort?.postMessage(reply)),
);
