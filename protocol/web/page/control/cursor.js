// Moving through the tree, at once or a step at a time.

import { endOf, pathTo, turnTo } from "../model/tree.js";
import { pace } from "../store/preferences.js";
import { state, update } from "./state.js";
import { Task, wait } from "./task.js";

/** @import {Node} from "../model/tree.js" */

const playing = new Task();

/** @param {Node | undefined} node */
export function goTo(node) {
  if (!node) return;
  playing.cancel();
  update({ cursor: node, goal: undefined, passing: undefined, preview: undefined, entryError: "" });
}

/**
 * Shows the steps from the cursor to a later node, each for long enough to be seen.
 * @param {Node} goal
 * @param {number} pause between them
 */
export function playOut(goal, pause = pace()) {
  const steps = pathTo(goal).slice(pathTo(state.cursor).length);
  if (pace() === 0 || steps[0]?.parent !== state.cursor) return goTo(goal);
  void playing.start(async (signal) => {
    for (const node of steps) {
      update({ cursor: node, goal, preview: undefined, entryError: "" });
      for (const passing of node.position.via ?? []) {
        update({ passing });
        await wait(pace() * 0.6, signal);
      }
      update({ passing: undefined });
      if (node !== goal) await wait(pause, signal);
    }
    update({ goal: undefined });
  });
}

/** Play keeps to the main line. */
export const nextNode = () => (state.mode === "play" ? state.cursor.next : state.cursor.children[0]);

export const stepBack = () => goTo(state.cursor.parent);

export function stepOn() {
  const next = nextNode();
  if (next) playOut(next);
}

export const goToStart = () => goTo(state.game.root);

export const goToEnd = () => goTo(endOf(state.cursor));

export const turnBack = () => goTo(turnTo(state.cursor)[0]?.parent);

export function turnOn() {
  let node = nextNode();
  while (node?.next && node.next.mover === node.mover) node = node.next;
  goTo(node);
}

/** @param {number} direction 1 or -1, among the other steps that were tried in place of the last */
export function switchVariation(direction) {
  const siblings = state.cursor.parent?.children ?? [];
  if (state.mode === "analyse") goTo(siblings[siblings.indexOf(state.cursor) + direction]);
}
