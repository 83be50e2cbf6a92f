// The keyboard. Whatever can begin a roll or a move goes to the field for them, wherever the focus
// is, so no such key is a shortcut.

import { switchVariation, turnBack, turnOn } from "../control/cursor.js";
import { state } from "../control/state.js";
import { mayRoll, roll } from "../control/steps.js";
import { find, part } from "./dom.js";

/** @type {Record<string, string | undefined>} the button that each key presses */
const shortcuts = {
  u: "undo",
  y: "redo",
  t: "take-back",
  "?": "hint",
  x: "flip",
  ArrowLeft: "go-back",
  ArrowRight: "go-on",
  Home: "go-first",
  End: "go-last",
};
const beginsStep = /^[a-hknopqrs0-9-]$/i;

const typed = find("typed", HTMLInputElement);

/** @type {Element | undefined} */
let lastFocused;
/** Space presses a button that the keys have reached, but not one that was merely clicked. */
let isFocusedByKey = false;
addEventListener("focusin", ({ target }) => {
  lastFocused = target instanceof Element ? target : undefined;
  isFocusedByKey = Boolean(lastFocused?.matches(":focus-visible"));
});

/** @type {(id: string | undefined) => boolean} */
function press(id) {
  const target = id ? document.getElementById(id) : null;
  if (target?.checkVisibility()) target.click();
  return Boolean(target?.checkVisibility());
}

/** @type {(text: string) => boolean} presses the button whose name has been typed, if there is one */
export function pressNamed(text) {
  const id = text.toLowerCase().replace(/\s+/, "-");
  if (id !== "roll") return Object.values(shortcuts).includes(id) && press(id);
  roll();
  return true;
}

/** @type {(event: KeyboardEvent, target: Element) => boolean} whether the key has done something */
function command({ key, shiftKey, ctrlKey, metaKey }, target) {
  if (ctrlKey || metaKey)
    return ["z", "y"].includes(key.toLowerCase()) && press(key.toLowerCase() === "z" && !shiftKey ? "undo" : "redo");
  if (key === " " && mayRoll() && !(target.matches("button") && isFocusedByKey)) roll();
  else if (key === "ArrowUp") (shiftKey ? switchVariation : turnBack)(-1);
  else if (key === "ArrowDown") (shiftKey ? switchVariation : turnOn)(1);
  else if (key === "r" && mayRoll() && state.mode === "play" && target !== typed) roll();
  else return press(shortcuts[key] ?? shortcuts[key.toLowerCase()]);
  return true;
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { target, key, altKey, ctrlKey, metaKey } = event;
  if (!(target instanceof Element) || altKey || !typed.checkVisibility() || document.querySelector("dialog[open]"))
    return;
  // In the empty field, letters are text and the other keys are commands.
  if (target === typed && (typed.value || (/^[a-z]$/i.test(key) && !ctrlKey && !metaKey))) return;
  if (command(event, target)) event.preventDefault();
  else if (beginsStep.test(key) && !ctrlKey && !metaKey) typed.focus({ preventScroll: true });
}

/** When the focused element has gone, the focus moves to where the next action is, and not to the top of the page. */
export function keepFocus() {
  if (!lastFocused || lastFocused.checkVisibility() || document.querySelector("dialog[open]")) return;
  part(state.setup ? "editor-title" : state.mode === "library" ? "library-title" : "turn").focus({
    preventScroll: true,
  });
}
