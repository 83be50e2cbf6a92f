// The npm package, once its worker has failed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";

import { built } from "./files.js";

test("the worker that replaces a failed one has the weights that were given", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "alea-test-"));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync("tar", ["-xzf", join(built, "alea.tgz")], { cwd: folder });
  /** @type {typeof import("../npm/index.d.ts")} */
  const { createEngine } = await import(pathToFileURL(join(folder, "package/node.js")).href);
  const posts = t.mock.method(Worker.prototype, "postMessage").mock;
  const worker = () => /** @type {Worker} */ (posts.calls.at(-1)?.this);
  /** @type {string[]} */
  const warnings = [];
  const engine = await createEngine({ onWarning: (text) => warnings.push(text) });
  t.after(() => engine.close());
  const game = { variant: 'kitchen = { base = "classic", free_doubles = false }', steps: ["roll:12"] };
  const value = async () => (await engine.choose(game, { depth: 1 })).ev;

  const borrowed = await value();
  await engine.useWeights(
    game.variant,
    readFileSync(new URL("../../../../eval/testdata/v2-house.classical", import.meta.url)),
  );
  const own = await value();
  assert.notEqual(own, borrowed);

  const [search, first] = [engine.choose(game, { infinite: true }), worker()];
  first.emit("error", new Error("out of memory"));
  await assert.rejects(search, { code: "unavailable" });
  assert.equal(await value(), own);
  assert.notEqual(worker(), first);
  assert.equal(warnings.length, 1);
});
