// Playing at the end of a game's main line: whose step it is, making one, and going back.

import { add, demote, lineFrom, promote, remove, subtree } from "./tree.js";

/** @import {Game} from "./game.js" */
/** @import {Node} from "./tree.js" */
/** @import {Frame, Outcome, Side} from "../types.js" */

/** @type {(game: Game) => "person" | "dice" | "engine" | undefined} who makes the next step, if the game goes on */
export function due({ sitting, result, end }) {
  if (!sitting || result) return undefined;
  const isPerson = sitting.people.includes(end.frame.side);
  if (end.frame.phase === "act") return isPerson ? "person" : "engine";
  return sitting.dice === "typed" || (isPerson && sitting.dice === "click") ? "person" : "dice";
}

/** @type {(game: Game) => Node | undefined} the step that Redo makes */
export const undoneStep = (game) => (game.result ? undefined : game.end.branches.find((node) => node.notes.undone));

/** @type {(node: Node) => boolean} whether undone steps are more than a slip */
function isWorthKeeping(node) {
  return subtree(node).some(
    (each) => each.comment || each.notes.glyphs || each.branches.length > 0 || each.mover !== node.mover,
  );
}

/** @param {Node} node joins the main line as its end, and what follows it waits for Redo */
function lengthen(node) {
  const { next } = node;
  const wasUndone = node.notes.undone;
  delete node.notes.undone;
  promote(node);
  if (!next) return;
  demote(next);
  if (wasUndone) next.notes.undone = true;
}

/**
 * Makes a step that the server has found legal, and gives the increment if it ends a turn.
 * @type {(game: Game, step: string, frame: Frame) => Node}
 */
export function makeStep(game, step, frame) {
  const { end, sitting } = game;
  const undone = undoneStep(game);
  if (undone && undone.step !== step) {
    delete undone.notes.undone;
    if (!isWorthKeeping(undone)) remove(undone);
  }
  const node = add(end, step, frame, false);
  lengthen(node);
  const clock = sitting?.clock;
  if (clock) {
    if (frame.side !== end.frame.side) clock[end.frame.side] += clock.increment;
    node.notes.clock = [Math.round(clock.white), Math.round(clock.black)];
  }
  return node;
}

/** @type {(game: Game, loser: Side, reason: Outcome["reason"]) => void} */
export function concede(game, loser, reason) {
  game.end.notes.outcome = { result: loser === "white" ? "0-1" : "1-0", reason };
}

/** @param {Game} game gets the clocks that it had when its last step was made */
export function restoreClocks({ sitting, end }) {
  if (!sitting?.clock) return;
  if (end.notes.clock) [sitting.clock.white, sitting.clock.black] = end.notes.clock;
  // Games of the first release have no past clocks, so after a flag they go on untimed.
  if (sitting.clock.white === 0 || sitting.clock.black === 0) sitting.clock = undefined;
}

/** @param {Game} game */
function settle(game) {
  restoreClocks(game);
  // Or else the engine or the dice would at once make again what was undone.
  if (game.sitting) game.sitting.paused = due(game) === "dice" || due(game) === "engine";
}

/** @type {(game: Game, node: Node) => void} */
export function rewind(game, node) {
  delete game.end.notes.outcome;
  while (game.end !== node) {
    const { end } = game;
    const later = undoneStep(game);
    if (later) {
      delete later.notes.undone;
      promote(later);
    }
    demote(end);
    end.notes.undone = true;
  }
  settle(game);
}

/** @type {(game: Game) => Node | undefined} where Undo leads: a resignation or a flag counts as a step */
export const undoTarget = ({ end }) => (end.notes.outcome ? end : end.parent);

/** @param {Game} game */
export function redo(game) {
  const node = undoneStep(game);
  if (!node) return;
  lengthen(node);
  settle(game);
}

/** @type {(node: Node) => Node[]} the actions in a row by one player that end in a node */
export function choiceTo(node) {
  const choice = [];
  for (let at = node; at.parent && !at.isRoll && at.mover === node.mover; at = at.parent) choice.unshift(at);
  return choice;
}

/**
 * Returns the node before a person's last decision: a resignation, the choice over which the flag
 * fell, or the last one that was not forced.
 * @type {(game: Game) => Node | undefined}
 */
export function takeBackTarget({ sitting, root, end }) {
  const people = sitting?.people ?? [];
  if (end.notes.outcome?.reason === "resignation") return end;
  if (end.notes.outcome && people.includes(end.frame.side))
    return (end.mover === end.frame.side && choiceTo(end)[0]?.parent) || end;
  const last = lineFrom(root.next).findLast(
    ({ isRoll, mover, frame }) => !isRoll && !frame.forced && mover && people.includes(mover),
  );
  return last && choiceTo(last)[0].parent;
}
