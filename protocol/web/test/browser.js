// Tests that each get a tab of a real browser, and a server at a new address, for which the browser has stored nothing.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";

import { Site } from "./site.js";
import { allowSkippedPauses, Tab } from "./tab.js";

/** @import {BrowserContext, Page} from "puppeteer-core" */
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

const chromiumFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-component-update",
  "--force-prefers-reduced-motion", // drawing an animation without a GPU is slow; Firefox still runs them
  // These start processes that no test uses, and that cost more than the page does.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** @type {(brand: Brand, executablePath: string) => Promise<BrowserContext>} a private window, which stores in memory */
async function launch(brand, executablePath) {
  const browser = await puppeteer.launch({
    executablePath,
    timeout: 120_000,
    networkEnabled: false,
    ...(brand === "firefox" ? { browser: "firefox" } : { args: chromiumFlags }),
  });
  const context = await browser.createBrowserContext();
  await context.newPage(); // keeps the window open between tests
  return context;
}

/** @type {Partial<Record<Brand, Promise<BrowserContext>>>} */
const windows = {};
after(() => Promise.all(Object.values(windows).map(async (context) => (await context).browser().close())));

/** @type {Set<string>} */
const usedAddresses = new Set();

/** @type {(newServer: () => Site, flags: string[]) => Promise<Site>} */
async function startAtNewAddress(newServer, flags) {
  const site = await newServer().start(...flags);
  if (usedAddresses.has(site.url)) return startAtNewAddress(newServer, flags).finally(() => site.stop());
  usedAddresses.add(site.url);
  return site;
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

/** Has the server search by nodes where the page asks for a time, so that no answer depends on the machine. */
function limitByNodes() {
  const { fetch } = window;
  /** @type {Record<string, number | undefined>} */
  const limits = { "api/analyse": 20_000, "api/choose": 2000 };
  /** @type {{route: string, request: object}[]} as the page made them */
  const requests = [];
  Object.assign(window, { requests });
  window.fetch = (url, init) => {
    if (typeof init?.body !== "string") return fetch(url, init);
    const [request, nodes] = [JSON.parse(init.body), limits[String(url)]];
    requests.push({ route: String(url).replace("api/", ""), request });
    return fetch(url, nodes ? { ...init, body: JSON.stringify({ ...request, movetime: undefined, nodes }) } : init);
  };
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
    const context = await (windows[brand] ??= launch(brand, path));
    const site = await startAtNewAddress(newServer, flags);
    /** @type {Page[]} */
    const pages = [];
    t.after(() => Promise.all(pages.map((page) => page.isClosed() || page.close())).finally(() => site.stop()));
    /** @type {string[]} */
    const errors = [];
    const open = async (hash = "") => {
      const page = await context.newPage();
      pages.push(page);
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
      for (const script of [hurry, limitByNodes, allowSkippedPauses, prepare])
        if (script) await page.evaluateOnNewDocument(script);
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
