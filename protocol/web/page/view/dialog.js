// Dialogs. The clocks stand while one is open.

import { changed } from "../control/state.js";
import { find } from "./dom.js";

/** @type {Map<string, (value: string) => void>} who waits for each dialog to close */
const waiting = new Map();

/** @type {(id: string) => Promise<string>} shows a dialog, and gives the value of the button that closed it */
export function ask(id) {
  const dialog = find(id, HTMLDialogElement);
  // A busy browser tells of a closing so late that the dialog can be open again.
  waiting.get(id)?.(dialog.returnValue);
  dialog.onclose = () => {
    if (dialog.open) return;
    changed();
    waiting.get(id)?.(dialog.returnValue);
  };
  dialog.returnValue = "";
  dialog.showModal();
  changed();
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** @type {(id: string, value?: string) => void} */
export const close = (id, value) => find(id, HTMLDialogElement).close(value);
