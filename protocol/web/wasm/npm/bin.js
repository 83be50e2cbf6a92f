#!/usr/bin/env node
// The command alea, which speaks the protocol on standard input and output.

import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";

import { load } from "./node-files.js";

/** @typedef {(fd: number, buffer: Uint8Array, offset: number, length: number, position: number | null, done: (error: Error | null, count?: number) => void) => void} Transfer */

// Go would use the standard descriptors as files. But a read that waits keeps Node from exiting, and a full pipe fails a write.
const input = process.stdin[Symbol.asyncIterator]();
let unread = Buffer.alloc(0);

/** @param {Uint8Array} buffer */
async function readInput(buffer) {
  if (unread.length === 0) unread = (await input.next()).value ?? unread;
  const count = unread.copy(buffer);
  unread = unread.subarray(count);
  return count;
}

/** @type {Transfer} */
function read(fd, buffer, offset, length, position, done) {
  if (fd !== 0) return fs.read(fd, buffer, offset, length, position, done);
  readInput(buffer.subarray(offset, offset + length)).then((count) => done(null, count), done);
}

/** @type {Transfer} */
function write(fd, buffer, offset, length, position, done) {
  if (fd !== 1) return fs.write(fd, buffer, offset, length, position, done);
  process.stdout.write(buffer.subarray(offset, offset + length), (error) => error || done(null, length));
}

process.stdout.on("error", () => process.exit(1)); // no one listens any more

/** @type {typeof load} the command is a program of its own, and not among the files that a bundler would take */
const loadCommand = async (name) =>
  name === "engine.wasm" ? gunzipSync(fs.readFileSync(new URL("command.wasm.gzip", import.meta.url))) : load(name);

/** @type {typeof load} to go on without a network would be to play worse in silence */
const loadOrExit = (name) =>
  loadCommand(name).catch((error) => {
    console.error(`alea: the package is damaged: ${error.message}`);
    process.exit(1);
  });

// Go's support file looks for these as it loads.
Object.assign(globalThis, { fs: { ...fs, read, write }, path });
const { startProgram } = await import("./host/program.js");
// Go has only a few kilobytes for the environment.
const env = Object.fromEntries(
  Object.entries(process.env).flatMap(([name, value = ""]) => (name.startsWith("ALEA_") ? [[name, value]] : [])),
);
await startProgram(loadOrExit, { argv: ["alea", ...process.argv.slice(2)], env, exit: process.exit });
