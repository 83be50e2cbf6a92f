// Tests that each get a server and an empty profile of a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";

import { Site } from "./site.js";
import { Tab } from "./tab.js";

/** @import {Browser} from "puppeteer-core" */
/** @typedef {"chromium" | "firefox"} Brand */

/** @type {Record<Brand, string[]>} */
const programs = { chromium: ["chromium"], firefox: ["firefox-esr", "firefox"] };

/** @type {(program: string) => string[]} */
function locate(program) {
  try {
    return [execFileSync("which", [program], { encoding: "utf8" }).trim()];
  } catch {
    return [];
  }
}

/** @type {Map<Brand, Promise<Browser>>} */
const launched = new Map();
after(() => Promise.all([...launched.values()].map(async (browser) => (await browser).close())));

/** @type {(brand: Brand, executablePath: string) => Promise<Browser>} */
function launch(brand, executablePath) {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const browser =
    launched.get(brand) ??
    puppeteer.launch({
      executablePath,
      timeout: 120_000,
      ...(brand === "firefox" ? { browser: "firefox" } : { args }),
    });
  launched.set(brand, browser);
  return browser;
}

/**
 * @typedef {object} Options
 * @property {Brand} [brand]
 * @property {() => Site} [newServer] by default alea serve
 * @property {string[]} [flags] for alea serve
 * @property {import("puppeteer-core").Viewport} [viewport]
 * @property {() => void} [prepare] runs in each page before its own scripts
 */

/** Takes the pauses out of the game, unless a test has stored other settings. */
function hurry() {
  if (location.protocol === "http:" && !localStorage["alea.1"])
    localStorage["alea.2"] ??= JSON.stringify({ settings: { pace: "0", thinking: "20" } });
}

/**
 * Declares a test, which gets a tab on the page as a first visit finds it. An error in the page's console fails it.
 * @param {string} name
 * @param {Options} options
 * @param {(tab: Tab) => Promise<void>} body
 */
export function inBrowser(
  name,
  { brand = "chromium", newServer = () => new Site(), flags = [], viewport = { width: 1280, height: 800 }, prepare },
  body,
) {
  const [path] = programs[brand].flatMap(locate);
  test(name, { skip: !path && !process.env.CI && `${brand} is not installed`, timeout: 400_000 }, async (t) => {
    assert.ok(path, `${brand} is not installed`);
    const context = await (await launch(brand, path)).createBrowserContext();
    const site = await newServer().start(...flags);
    t.after(() => context.close().finally(() => site.stop()));
    /** @type {string[]} */
    const errors = [];
    const open = async (hash = "") => {
      const page = await context.newPage();
      page.on("pageerror", (error) =>
        errors.push(error instanceof Error ? (error.stack ?? error.message) : String(error)),
      );
      // The browser itself reports requests that the server refuses or misses.
      page.on(
        "console",
        (message) =>
          message.type() === "error" &&
          !message.text().startsWith("Failed to load resource") &&
          errors.push(message.text()),
      );
      await page.setViewport(viewport);
      for (const script of [hurry, prepare]) if (script) await page.evaluateOnNewDocument(script);
      await page.goto(site.url + hash, { timeout: 120_000 });
      return new Tab(page, site, open).ready();
    };
    try {
      await body(await open());
    } finally {
      for (const error of errors) t.diagnostic(error);
    }
    assert.deepEqual(errors, []);
  });
}
