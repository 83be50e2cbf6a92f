// The clocks of a game being played. They stand while steps are shown, and while the page is away.

import { persist } from "./store.js";

/** @typedef {import("./types.js").Side} Side */
/** @typedef {NonNullable<import("./store.js").Sitting["clock"]>} Clock */

/** @param {Clock | undefined} clock */
export function showClock(clock) {
  for (const side of /** @type {Side[]} */ (["white", "black"])) {
    const node = document.getElementById(`time-${side}`);
    if (!node || !clock) continue;
    const seconds = Math.ceil(clock[side] / 1000);
    node.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    node.hidden = false;
    node.classList.toggle("low", seconds <= 10);
  }
}

/**
 * Runs a side's clock until the signal, or until the returned function is called.
 * @param {Clock | undefined} clock
 * @param {Side} side
 * @param {AbortSignal} signal
 * @param {() => void} onFlag
 * @returns {() => void}
 */
export function runClock(clock, side, signal, onFlag) {
  if (!clock) return () => {};
  let last = performance.now();
  const charge = () => {
    const now = performance.now();
    [clock[side], last] = [Math.max(0, clock[side] - (now - last)), now];
    showClock(clock);
  };
  const timer = setInterval(() => {
    charge();
    if (clock[side] === 0) onFlag();
  }, 100);
  const leave = () => {
    charge();
    persist();
  };
  const stop = () => {
    clearInterval(timer);
    removeEventListener("pagehide", leave);
    signal.removeEventListener("abort", stop);
    charge();
  };
  addEventListener("pagehide", leave);
  signal.addEventListener("abort", stop);
  return stop;
}
