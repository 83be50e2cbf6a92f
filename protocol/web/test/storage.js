// For tests of what the browser stores.

import { readFile } from "node:fs/promises";

/** @import {Tab} from "./tab.js" */

/** @param {string} name */
export const sample = (name) => readFile(new URL(`../testdata/${name}`, import.meta.url), "utf8");

/** @type {(tab: Tab, stores: Record<string, object[]>) => Promise<void>} writes past the page, as an earlier one did */
export function store(tab, stores) {
  return tab.page.evaluate(
    (all) =>
      new Promise((resolve) => {
        const request = indexedDB.open("alea");
        request.onsuccess = () => {
          const transaction = request.result.transaction(Object.keys(all), "readwrite");
          for (const [name, values] of Object.entries(all))
            values.forEach((value) => transaction.objectStore(name).put(value));
          transaction.oncomplete = () => resolve(request.result.close());
        };
      }),
    stores,
  );
}

/** A tab that hears nothing of the others, as one does that the browser has frozen. */
export function deafen() {
  BroadcastChannel.prototype.postMessage = () => {};
  Object.defineProperty(document, "hidden", { value: false });
  addEventListener("visibilitychange", (event) => event.stopImmediatePropagation(), { capture: true });
}

/** @type {(tab: Tab, text: string, notice: string | RegExp) => Promise<void>} */
export async function importText(tab, text, notice) {
  await tab.click("#tab-library", "#import");
  await tab.set('#load-dialog [name="text"]', text);
  await tab.click("#load");
  await tab.says("#notices", notice);
}
